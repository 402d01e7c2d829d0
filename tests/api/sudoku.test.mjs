import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useDaemon } from './support/daemon.mjs';

const daemon = useDaemon();
const SOLVE = '/v1/sudoku/solve';
const BATCH = '/v1/sudoku/batch';

const PUZZLE = '53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79';
const SOLUTION = '534678912672195348198342567859761423426853791713924856961537284287419635345286179';
const CUBE = '..2......2.8..1....1.8....7......673....3..6..4.';
const CUBE_SOLUTION = '872431564238561725417863147263858673412535862741';
const EMPTY = '.'.repeat(81);
const CLASHING = '11'.padEnd(81, '.');

test('solves a puzzle and proves it unique', async () => {
  const reply = await daemon.ok(SOLVE, { puzzle: PUZZLE });
  assert.deepEqual(
    [reply.status, reply.solution, reply.count, reply.layout, reply.stats.guesses],
    ['unique', SOLUTION, 1, 'classic-9', 0],
  );
});

test('every algorithm solves the cube', async () => {
  const statuses = { fast: 'unique', Deterministic: 'solved', nondeterministic: 'solved' };
  for (const [algorithm, status] of Object.entries(statuses)) {
    const request = { puzzle: CUBE, layout: 'Three-Face-4', algorithm, seed: 7, nodes: 1e9 };
    const reply = await daemon.ok(SOLVE, request);
    assert.deepEqual([reply.status, reply.solution, reply.seed], [status, CUBE_SOLUTION, 7]);
  }
});

test('deterministic finds the first grid of all', async () => {
  const reply = await daemon.ok(SOLVE, { puzzle: EMPTY, algorithm: 'deterministic' });
  assert.equal(
    reply.solution,
    '123456789456789123789123456214365897365897214897214365531642978642978531978531642',
  );
});

test('counts and lists solutions', async () => {
  const reply = await daemon.ok(SOLVE, { puzzle: EMPTY, count_to: 500, list: 3 });
  assert.deepEqual([reply.status, reply.count], ['multiple', 500]);
  assert.equal(new Set(reply.solutions).size, 3);
  assert.equal(reply.solutions[0], reply.solution);
  assert.equal((await daemon.ok(SOLVE, { puzzle: EMPTY, list: 5 })).solutions.length, 5);
});

test('names clashing givens', async () => {
  const reply = await daemon.ok(SOLVE, { puzzle: CLASHING });
  assert.deepEqual([reply.status, reply.solution], ['unsolvable', null]);
  assert.deepEqual(reply.conflicts, [
    { cell: 0, symbol: '1' },
    { cell: 1, symbol: '1' },
  ]);
});

test('a spent budget is a timeout', async () => {
  const counted = await daemon.ok(SOLVE, { puzzle: PUZZLE, algorithm: 'deterministic', nodes: 10 });
  assert.deepEqual([counted.status, counted.stats.nodes], ['timeout', 10]);
  const timed = await daemon.ok(SOLVE, { puzzle: EMPTY, count_to: 1e9, time_ms: 20 });
  assert.equal(timed.status, 'timeout');
});

test('reads rows, and every kind of blank', async () => {
  const rows = PUZZLE.match(/.{9}/g) ?? [];
  const forms = [
    ...[...'0_*-'].map((blank) => PUZZLE.replaceAll('.', blank)),
    rows,
    rows.join('\r\n'),
    rows.map((row) => [...row]),
    rows.map((row) => [...row].map((cell) => Number(cell) || 0)),
    rows.map((row) => [...row].map((cell) => Number(cell) || null)),
  ];
  for (const puzzle of forms) assert.equal((await daemon.ok(SOLVE, { puzzle })).solution, SOLUTION);
});

test('says what is wrong with a request', async () => {
  /** @type {[object, string, RegExp][]} */
  const cases = [
    [{}, '/puzzle', /puzzle/],
    [{ puzzle: 5 }, '/puzzle', /string or an array/],
    [{ puzzle: PUZZLE.slice(1) }, '/puzzle', /80 cells.*81/],
    [{ puzzle: PUZZLE, layout: 'three-face-4' }, '/puzzle', /81 cells.*48/],
    [{ puzzle: PUZZLE.replace('7', '$') }, '/puzzle', /Cell 4 is '\$'/],
    [{ puzzle: CUBE.replace('2', '9'), layout: 'three-face-4' }, '/puzzle', /Cell 2 .* 1 to 8/],
    [{ puzzle: [[1], [2.5]] }, '/puzzle/1', /A cell must be/],
    [{ puzzle: PUZZLE, layout: 'round' }, '/layout', /classic/],
    [{ puzzle: PUZZLE, algorithm: 'quick' }, '/algorithm', /fast/],
    [{ puzzle: PUZZLE, count_to: 0 }, '/count_to', /1/],
    [{ puzzle: PUZZLE, countto: 2 }, '/countto', /count_to/],
  ];
  for (const [body, pointer, detail] of cases) await daemon.refused(SOLVE, body, { pointer, detail });
});

test('a batch answers each puzzle in order, the bad ones too', async () => {
  const file = ['# four puzzles', PUZZLE, PUZZLE.slice(1), '', EMPTY, CLASHING].join('\n');
  const { results } = await daemon.ok(`${BATCH}?threads=2`, file);
  assert.deepEqual(
    results.map((/** @type {any} */ result) => [result.status, result.line]),
    [['unique', 2], ['invalid', 3], ['multiple', 5], ['unsolvable', 6]],
  );
  assert.equal(results[0].solution, SOLUTION);
  assert.match(results[1].detail, /80 cells.*81/);
  assert.equal(results[3].conflicts.length, 2);
});

// Peter Norvig's: plain search finds its contradiction again under millions of guesses.
test('a hidden contradiction is found within a few thousand guesses', async () => {
  const puzzle = '.....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........';
  assert.equal((await daemon.ok(SOLVE, { puzzle, nodes: 5000 })).status, 'unsolvable');
  const { results } = await daemon.ok(`${BATCH}?nodes=5000`, `${puzzle}\n${PUZZLE}\n`.repeat(20));
  assert.ok(results.every(({ status }, index) => status === (index % 2 ? 'unique' : 'unsolvable')));
});

test('a batch takes its options from the query string', async () => {
  const { results } = await daemon.ok(`${BATCH}?layout=three-face-4&algorithm=deterministic`, CUBE);
  assert.deepEqual([results[0].status, results[0].solution], ['solved', CUBE_SOLUTION]);
  await daemon.refused(`${BATCH}?count_to=many`, PUZZLE, { detail: /count_to/ });
});

test('a batch must hold from 1 to 100,000 puzzles', async () => {
  await daemon.refused(BATCH, '\n', { code: 'no_puzzles' });
  await daemon.refused(BATCH, `${SOLUTION}\n`.repeat(100001), {
    status: 413,
    code: 'too_many_puzzles',
    line: 100001,
  });
});
