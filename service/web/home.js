// The first page: one real request for each thing that the daemon does.
import { curlLine } from './api.js';
import { box, duration, el, note, panel, statusLine } from './dom.js';

/** @type {{view: string, title: string, text: string, path: string, body: object, answer: (reply: any) => string}[]} */
const samples = [
  {
    view: 'morris',
    title: "Nine Men's Morris",
    text: 'Best moves at ten levels, with scored alternatives and perfect endgames.',
    path: 'v1/morris/best-move',
    body: { moves: ['d6', 'f4', 'd2'] },
    answer: (reply) => `Black plays ${reply.move}, looking ${reply.depth} plies ahead.`,
  },
  {
    view: 'sudoku',
    title: 'Sudoku',
    text: 'Solve, generate, rate and explain puzzles on 17 flat and 3D layouts.',
    path: 'v1/sudoku/generate',
    body: { layout: 'three-face-4' },
    answer: ({ puzzles: [{ difficulty, puzzle }] }) => `A new cube, rated ${difficulty}: ${puzzle}`,
  },
  {
    view: 'paths',
    title: 'Paths',
    text: 'Cheapest paths, movement ranges, and hunters that follow a target.',
    path: 'v1/path/find',
    body: { grid: ['..#.', '..#.', '....'], start: [0, 0], goal: [3, 0] },
    answer: (reply) => `It costs ${reply.cost}: ${JSON.stringify(reply.path)}`,
  },
  {
    view: 'hearts',
    title: 'Hearts',
    text: 'Which cards to pass and to play, and why.',
    path: 'v1/hearts/play',
    body: { hand: '3S 4S QS KS AS 9D', trick: '5S 7H 2S', hearts_broken: true },
    answer: (reply) => `Play ${reply.card}. ${reply.reason}`,
  },
  {
    view: 'big2',
    title: 'Big Two',
    text: 'Advice for two to four players, under your house rules.',
    path: 'v1/big2/play',
    body: { hand: '3D 3C 7H 9S 9D KC 2S', table: '8C 8H', opponent_counts: [5, 9, 7] },
    answer: (reply) => `${reply.cards.length ? `Play ${reply.cards.join(' ')}` : 'Pass'}. ${reply.reason}`,
  },
  {
    view: 'logs',
    title: 'A referee',
    text: 'It knows the rules, plays the bots and keeps the log, so a front end only draws.',
    path: 'v1/games',
    body: { game: 'morris', seats: [{ bot: { level: 6 } }, { bot: { level: 2 } }] },
    answer: () => 'Two bots have begun a game. Find it under Logs.',
  },
];

/** @param {import('./api.js').Api} api */
export function homeView(api) {
  const tiles = samples.map(({ view, title, text, path, body, answer }) => {
    const result = statusLine();
    async function runSample() {
      const reply = await api.post(path, body);
      result.textContent = `${answer(reply)}${reply.stats ? ` (${duration(reply.stats.time_us)})` : ''}`;
    }
    const actions = box('row spread', api.button('Run', runSample, { class: 'primary' }), el('a', { href: `#${view}` }, view === 'logs' ? 'Open the logs' : `Try ${title}`));
    return panel(title, note(text), el('pre', {}, curlLine('POST', path, { body })), actions, result);
  });
  const reference = note('Every route and field is in ', el('a', { href: 'openapi.yaml' }, 'openapi.yaml'), '.');
  return box('stack', box('tiles', tiles), reference);
}
