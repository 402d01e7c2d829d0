// One seat at a refereed game. The daemon knows the rules; the playground only picks from legal_moves.
import { select, words } from './dom.js';

/**
 * @typedef {object} GameState
 * @property {string} id
 * @property {string} game
 * @property {{name: string}[]} seats
 * @property {number | null} seat
 * @property {number} ply
 * @property {number[]} to_move
 * @property {any} view
 * @property {string[]} legal_moves
 * @property {number} [choose]
 * @property {{ply: number, seat: number, move: string | null}[]} moves
 * @property {{winners: number[], scores: number[], reason: string} | null} result
 */

export class Seat {
  /** @param {import('./api.js').Api} api @param {string} token @param {GameState} state */
  constructor(api, token, state) {
    this.api = api;
    this.token = token;
    this.state = state;
    this.path = `v1/games/${state.id}`;
  }

  /** Creates a game with one person in it. @param {import('./api.js').Api} api @param {object} options */
  static async take(api, options) {
    const created = await api.post('v1/games', { ...options, tags: ['playground'] });
    const seat = new Seat(api, created.seat_tokens.find(Boolean), created);
    await seat.#settle(await api.get(seat.path, { token: seat.token, quiet: true }));
    return seat;
  }

  /** On a busy daemon the bots may still be thinking. @param {GameState} state */
  async #settle(state) {
    while (!state.result && !state.legal_moves.length) {
      state = await this.api.get(`${this.path}?after=${state.ply}`, { token: this.token, quiet: true });
    }
    this.state = state;
  }

  /** @param {string} move */
  async play(move) {
    await this.#settle(await this.api.post(`${this.path}/moves`, { ply: this.state.ply, move }, { token: this.token }));
  }

  /** @param {object} options @param {boolean} [quiet] */
  hint(options, quiet) {
    return this.api.post(`${this.path}/hint`, options, { token: this.token, quiet });
  }
}

/** @param {Pick<GameState, 'result' | 'seats'>} state */
export function resultText({ result, seats }) {
  if (!result) return 'Playing';
  const winners = result.winners.map((seat) => seats[seat].name).join(' and ');
  return `${winners ? `${winners} won` : 'Nobody won'}: ${words(result.reason)}.`;
}

/** @param {string} chosen */
export function levelSelect(chosen) {
  const levels = Array.from({ length: 10 }, (_, i) => String(i + 1));
  return select([...levels, 'best'], chosen);
}

/** @param {HTMLSelectElement} level */
export const botAt = ({ value }) => (value === 'best' ? {} : { level: Number(value) });
