// One stored game: step through its log, and review it once it has ended.
import { big2, hearts } from './card-games.js';
import { cardNames } from './card-table.js';
import { box, el, fill, note, panel, shortNumber, statusLine, table } from './dom.js';
import { resultText } from './game.js';
import { morrisBoard, pointsOf, stonesInHand } from './morris-board.js';
import { sudokuBoard } from './sudoku-board.js';

/** @typedef {import('./game.js').GameState} GameState */

const REVIEW_PAGE = 12;

/** Returns what draws any state of this game. @param {import('./api.js').Api} api @param {GameState} game
 * @returns {Promise<(state: GameState) => import('./dom.js').Child>} */
async function painterFor(api, { game, view }) {
  if (game === 'morris') {
    const board = morrisBoard();
    return (state) => {
      board.show(state.view.position, { last: pointsOf(state.moves.at(-1)?.move) });
      return [board.element, note(stonesInHand(state.view.position))];
    };
  }
  if (game === 'sudoku' && typeof view.layout !== 'string') return (state) => el('pre', {}, state.view.progress);
  if (game === 'sudoku') {
    const board = sudokuBoard(await api.get(`v1/sudoku/layouts/${view.layout}`, { quiet: true }));
    return (state) => {
      board.show(state.view.puzzle, state.view.progress, { chosen: [parseInt(state.moves.at(-1)?.move ?? '', 10)] });
      return board.element;
    };
  }
  return (state) => [
    (game === 'hearts' ? hearts : big2).drawTable(state),
    ...(state.view.hands ?? []).map((/** @type {string[]} */ hand, /** @type {number} */ seat) => hand.length > 0 && note(`${state.seats[seat].name} holds `, cardNames(hand))),
  ];
}

/** @param {import('./api.js').Api} api @param {string} id @param {Element} parent */
export async function replay(api, id, parent) {
  const path = `v1/games/${id}`;
  /** @type {GameState} */
  const game = await api.get(path);
  const paint = await painterFor(api, game);
  /** @type {Map<number, {best: string, cost: number}>} */
  const verdicts = new Map();
  let shownPly = game.ply;
  const [status, picture, moves, reviewNote] = [statusLine(), box('plain'), box('plain'), note()];
  const slider = el('input', { type: 'range', min: 0, max: game.ply, 'aria-label': 'Ply' });

  function drawMoves() {
    const rows = game.moves.map(({ ply, seat, move }) => {
      const verdict = verdicts.get(ply);
      const jump = api.button(String(ply + 1), () => seek(ply + 1), { class: 'small' });
      const played = [move ?? 'hidden', el('span', { class: 'byline' }, game.seats[seat].name)];
      return [jump, played, ...(verdicts.size ? [verdict?.cost ? verdict.best : '', verdict && shortNumber(verdict.cost)] : [])];
    });
    const scrolled = moves.firstElementChild?.scrollTop ?? 0;
    const list = table(['Ply', 'Move', ...(verdicts.size ? ['Better', '#Cost'] : [])], rows, shownPly - 1);
    fill(moves, list);
    const top = /** @type {HTMLElement | null} */ (list.querySelector('.current'))?.offsetTop ?? 0;
    list.scrollTop = top < scrolled + 40 || top > scrolled + list.clientHeight - 40 ? top - list.clientHeight / 2 : scrolled;
  }

  /** @param {GameState} state */
  function show(state) {
    shownPly = state.ply;
    slider.value = String(shownPly);
    status.textContent = `Ply ${shownPly} of ${game.ply}${state.result ? `. ${resultText(state)}` : ''}`;
    fill(picture, paint(state));
    drawMoves();
  }

  /** @param {number} ply */
  async function seek(ply) {
    if (ply >= 0 && ply <= game.ply && ply !== shownPly) show(await api.get(`${path}?ply=${ply}`));
  }

  /** A page at a time, each behind the visitor's own clicks. @param {string} cursor */
  async function review(cursor) {
    reviewButton.disabled = true;
    const page = await api.get(`${path}/review?limit=${REVIEW_PAGE}&time_ms=50${cursor && `&cursor=${cursor}`}`).catch((error) => {
      reviewButton.disabled = false;
      throw error;
    });
    for (const item of page.items) verdicts.set(item.ply, item);
    reviewNote.textContent = `${page.next ? 'Reviewing… ' : ''}Costs are in ${page.cost_unit}, from what that seat knew.`;
    drawMoves();
    if (page.next && moves.isConnected) api.run(() => review(page.next));
  }

  const reviewButton = api.button('Review', () => review(''), { class: 'primary', disabled: !game.result });
  if (!game.result) reviewNote.textContent = 'A game can be reviewed once it has ended.';
  slider.addEventListener('input', () => api.run(() => seek(slider.valueAsNumber)));
  const stepper = box('row centred', api.button('Back', () => seek(shownPly - 1)), slider, api.button('Forward', () => seek(shownPly + 1)));
  fill(parent, box('split', panel('', status, picture, stepper), panel('', box('row spread', el('h2', {}, 'Moves'), reviewButton), reviewNote, moves)));
  // Only a list that is on the page can scroll to its current move.
  show(game);
}
