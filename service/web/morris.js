// Morris against a bot. A move is entered point by point, by narrowing down legal_moves.
import { box, duration, field, fill, note, panel, select, shortNumber, statusLine, table } from './dom.js';
import { botAt, levelSelect, resultText, Seat } from './game.js';
import { morrisBoard, pointsOf, stonesInHand } from './morris-board.js';

/** @typedef {{move: string, score: number, outcome: {result: string, plies: number | null} | null, pv: string[]}} Line */

/** @type {Record<string, string>} */
const FIRST_STEPS = { placing: 'place a stone', moving: 'pick a stone to move', flying: 'pick a stone to fly anywhere' };

/** @param {Line} line */
function scoreText({ score, outcome }) {
  if (outcome) return outcome.plies === null ? outcome.result : `${outcome.result} in ${outcome.plies}`;
  return `${score > 0 ? '+' : ''}${(score / 100).toFixed(2)}`;
}

/** @param {import('./api.js').Api} api */
export function morrisView(api) {
  /** @type {Seat | undefined} */
  let seat;
  /** @type {string[]} */
  let entered = [];
  const level = levelSelect('3');
  const side = select(['white', 'black']);
  const board = morrisBoard((point) => api.run(() => enter(point)));
  const [status, inHand, advice, actions] = [statusLine(), note(), box('plain'), box('row')];

  /** @param {string[]} points */
  const movesBeginning = (points) =>
    seat?.state.legal_moves.filter((move) => points.every((point, i) => pointsOf(move)[i] === point)) ?? [];

  /** @param {string} [hinted] */
  function draw(hinted) {
    if (!seat) return;
    const { view, moves, result } = seat.state;
    const possible = movesBeginning(entered);
    const next = possible.map((move) => pointsOf(move)[entered.length]);
    const taking = possible.length > 0 && possible.every((move, i) => move.endsWith(`x${next[i]}`));
    const last = pointsOf(moves.at(-1)?.move);
    board.show(view.position, { last, chosen: entered, [taking ? 'victim' : 'open']: next, hinted: pointsOf(hinted) });

    const step = taking ? 'a mill! Take a stone' : entered.length ? 'pick where it goes' : FIRST_STEPS[view.phase];
    status.textContent = result ? resultText(seat.state) : `You are ${view.to_move}: ${step}.`;
    inHand.textContent = `${stonesInHand(view.position)}${last.length ? ` Last move: ${moves.at(-1)?.move}.` : ''}`;
    const hasMoved = moves.some((move) => move.seat === seat?.state.seat);
    fill(
      actions,
      api.button('Hint', hint, { class: 'primary', disabled: Boolean(result) }),
      api.button('Undo', () => play('undo'), { disabled: Boolean(result) || !hasMoved }),
      api.button('Resign', () => play('resign'), { disabled: Boolean(result) }),
    );
  }

  /** @param {string} move */
  async function play(move) {
    entered = [];
    fill(advice);
    await seat?.play(move).finally(draw);
  }

  /** A point that does not continue the move starts another. @param {string} point */
  async function enter(point) {
    const again = entered.at(-1) === point;
    entered = again ? [] : ([[...entered, point], [point]].find((points) => movesBeginning(points).length) ?? []);
    const whole = movesBeginning(entered).find((move) => pointsOf(move).length === entered.length);
    if (whole) await play(whole);
    else draw();
  }

  async function hint() {
    if (!seat) return;
    const { move, lines, depth, stats } = await seat.hint({ multi_pv: 5 });
    const rows = lines.map((/** @type {Line} */ line) => [
      api.button(line.move, () => play(line.move), { class: 'small' }),
      scoreText(line),
      line.pv.slice(1, 4).join(' '),
    ]);
    const effort = `1.00 is a stone. Depth ${depth}, ${shortNumber(stats.nodes)} positions in ${duration(stats.time_us)}.`;
    fill(advice, table(['Move', '#Score', 'Then'], rows, 0), note(effort));
    entered = [];
    draw(move);
  }

  async function newGame() {
    const seats = [{ name: 'You' }, { name: `Bot (${level.value})`, bot: botAt(level) }];
    seat = await Seat.take(api, { game: 'morris', seats: side.value === 'white' ? seats : seats.reverse() });
    entered = [];
    fill(advice);
    draw();
  }

  api.run(newGame);
  return box(
    'split',
    panel('', status, board.element, inHand),
    box('stack', panel('Your move', actions, advice), panel('Opponent', box('row', field('Level', level), field('You play', side), api.button('New game', newGame)))),
  );
}
