// Generating, rating and hints.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useDaemon } from './support/daemon.mjs';

const daemon = useDaemon();
const GENERATE = '/v1/sudoku/generate';
const RATE = '/v1/sudoku/rate';
const HINT = '/v1/sudoku/hint';

const PUZZLE = '53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79';
const SOLUTION = '534678912672195348198342567859761423426853791713924856961537284287419635345286179';

const generate = (order) => daemon.ok(GENERATE, { seed: 1, time_ms: 10000, ...order });
const withCell = (grid, cell, symbol) => grid.slice(0, cell) + symbol + grid.slice(cell + 1);
const patternOf = (puzzle) => [...puzzle].map((cell) => cell !== '.');

test('a seed gives the same puzzles whatever the count and the threads', async () => {
  const { puzzles } = await generate({ count: 20 });
  assert.equal(new Set(puzzles.map((item) => item.solution)).size, 20);
  assert.deepEqual((await generate({ count: 20, threads: 2 })).puzzles, puzzles);
  assert.deepEqual((await generate({})).puzzles, puzzles.slice(0, 1));
  assert.notDeepEqual((await generate({ seed: 2 })).puzzles, puzzles.slice(0, 1));
  const drawn = await generate({ seed: null });
  assert.deepEqual((await generate({ seed: drawn.seed })).puzzles, drawn.puzzles);
});

for (const layout of ['classic-9', 'three-face-4']) {
  test(`${layout} comes in each difficulty, and its steps lead to the solution`, async () => {
    for (const difficulty of ['easy', 'medium', 'hard', 'expert', 'extreme']) {
      const [{ puzzle, solution, rating }] = (await generate({ layout, difficulty })).puzzles;
      const rated = await daemon.ok(RATE, { layout, puzzle, time_ms: 10000 });
      assert.deepEqual([rated.difficulty, rated.rating], [difficulty, rating]);
      assert.equal(Math.max(...rated.steps.map((step) => step.rating)), rating);
      const placements = rated.steps.flatMap((step) => step.placements);
      assert.equal(placements.reduce((grid, { cell, symbol }) => withCell(grid, cell, symbol), puzzle), solution);
    }
  });
}

test('clues are as many as asked, and symmetric', async () => {
  const [turned] = (await generate({ clues: 30, symmetry: 'rotational' })).puzzles;
  assert.equal(turned.puzzle.replaceAll('.', '').length, 30);
  assert.deepEqual(patternOf(turned.puzzle), patternOf(turned.puzzle).reverse());
  const [mirrored] = (await generate({ symmetry: 'mirror' })).puzzles;
  for (const row of mirrored.puzzle.match(/.{9}/g)) assert.deepEqual(patternOf(row), patternOf(row).reverse());
});

test('an order that cannot be met says why', async () => {
  const cases = [
    [{ layout: 'classic-4', difficulty: 'hard' }, 'not_found', /No hard puzzle .* which is easy/],
    [{ layout: 'classic-4', clues: 3 }, 'not_found', /fewest clues .* were 4/],
    [{ layout: 'classic-6', clues: 15, symmetry: 'mirror' }, 'not_found', /cannot have exactly 15/],
    [{ layout: { groups: [[0, 1], [1, 2], [2, 0]] } }, 'unsolvable', /No grid/],
    [{ clues: 17, time_ms: 30 }, 'timeout', /time_ms/],
  ];
  for (const [order, status, detail] of cases) {
    const reply = await generate(order);
    assert.deepEqual([reply.status, reply.puzzles], [status, []]);
    assert.match(reply.detail, detail);
  }
  await daemon.refused(GENERATE, { clues: 16 }, { pointer: '/clues', detail: /17/ });
  await daemon.refused(GENERATE, { difficulty: 'evil' }, { pointer: '/difficulty', detail: /extreme/ });
});

test('a hint names the cell and the reason', async () => {
  const last = await daemon.ok(HINT, { puzzle: PUZZLE, progress: withCell(SOLUTION, 2, '.') });
  assert.deepEqual(last.steps, [
    {
      technique: 'last_value',
      rating: 1,
      text: 'The last empty cell of row 1 is r1c3, and only 4 is missing there.',
      cells: [2],
      groups: [0],
      placements: [{ cell: 2, symbol: '4' }],
      eliminations: [],
    },
  ]);
  assert.equal((await daemon.ok(HINT, { puzzle: PUZZLE, progress: SOLUTION })).status, 'complete');
});

test('mistakes come before any step', async () => {
  const entriesAlone = withCell(withCell('.'.repeat(81), 2, '5'), 3, '2');
  const candidates = Array.from(PUZZLE, (_, cell) => ({ 5: '2, 4', 6: '149' })[cell] ?? null);
  const { status, mistakes, steps } = await daemon.ok(HINT, { puzzle: PUZZLE, progress: entriesAlone, candidates });
  assert.deepEqual([status, steps], ['mistakes', []]);
  assert.deepEqual(
    mistakes.map(({ cell, symbol, text }) => [cell, symbol, text]),
    [
      [2, '5', 'The 5 in r1c3 is wrong: it clashes with the 5 in r1c1.'],
      [3, '2', 'The 2 in r1c4 is wrong: the puzzle cannot be finished with it.'],
      [5, '8', 'Your notes for r1c6 leave out 8, which cannot be ruled out there.'],
    ],
  );
});

test('a hint runs up to a placement, and skips what the notes already show', async () => {
  const [{ puzzle, solution }] = (await generate({ difficulty: 'expert' })).puzzles;
  let progress = puzzle;
  let steps;
  while ((steps = (await daemon.ok(HINT, { puzzle, progress })).steps).length === 1)
    progress = withCell(progress, steps[0].placements[0].cell, steps[0].placements[0].symbol);
  assert.deepEqual(steps.map((step) => step.placements.length), [...steps.slice(1).fill(0), 1]);

  const candidates = Array.from(solution, () => '123456789');
  for (const { cell, symbol } of steps[0].eliminations) candidates[cell] = candidates[cell].replace(symbol, '');
  assert.deepEqual((await daemon.ok(HINT, { puzzle, progress, candidates })).steps, steps.slice(1));
});

test('a puzzle without exactly one solution gets neither hint nor rating', async () => {
  for (const route of [HINT, RATE]) {
    const open = await daemon.ok(route, { puzzle: '.'.repeat(81) });
    assert.deepEqual([open.status, open.reason, open.steps], ['not_unique', 'multiple', []]);
    const clashing = await daemon.ok(route, { puzzle: withCell(PUZZLE, 2, '5') });
    assert.deepEqual([clashing.reason, clashing.conflicts.map(({ cell }) => cell)], ['unsolvable', [0, 2]]);
  }
});

test('bad progress and notes are named', async () => {
  const cases = [
    [{ progress: withCell(PUZZLE, 0, '1') }, '/progress', /r1c1.*gives 5/],
    [{ progress: PUZZLE.slice(1) }, '/progress', /80 cells/],
    [{ candidates: ['12'] }, '/candidates', /81 cells/],
    [{ candidates: Array(81).fill('1A') }, '/candidates/0', /1 to 9/],
  ];
  for (const [more, pointer, detail] of cases) await daemon.refused(HINT, { puzzle: PUZZLE, ...more }, { pointer, detail });
});
