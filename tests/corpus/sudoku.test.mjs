import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { corpusPath } from '../api/support/corpus.mjs';
import { useDaemon } from '../api/support/daemon.mjs';

const daemon = useDaemon();

/** @param {string} name */
const read = (name) => readFileSync(corpusPath(`sudoku/${name}`), 'utf8');

/**
 * The fields of each line that is not a comment.
 * @param {string} name
 */
const records = (name) =>
  read(name)
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split(/[: ]/));

/** @param {number} block */
function classicGroups(block) {
  const side = block * block;
  const range = [...Array(side).keys()];
  /** @type {(outer: number, inner: number) => number} */
  const inBlock = (outer, inner) =>
    (Math.floor(outer / block) * block + Math.floor(inner / block)) * side +
    (outer % block) * block +
    (inner % block);
  return range.flatMap((outer) => [
    range.map((inner) => outer * side + inner),
    range.map((inner) => inner * side + outer),
    range.map((inner) => inBlock(outer, inner)),
  ]);
}
const NINE_GROUPS = classicGroups(3);

/**
 * @param {string} puzzle
 * @param {string} solution
 * @param {number[][]} groups
 */
function assertSolves(puzzle, solution, groups = NINE_GROUPS) {
  assert.equal(solution.length, puzzle.length);
  assert.ok([...puzzle].every((given, cell) => given === '.' || given === solution[cell]), puzzle);
  for (const group of groups) {
    const symbols = new Set(group.map((cell) => parseInt(solution[cell], 36)));
    assert.ok(group.every((_, place) => symbols.has(place + 1)), puzzle);
  }
}

/**
 * @param {string[][]} puzzles
 * @param {string} options
 * @returns {Promise<any[]>}
 */
async function solveAll(puzzles, options = '') {
  const file = puzzles.map(([puzzle]) => puzzle).join('\n');
  const { results } = await daemon.ok(`/v1/sudoku/batch?time_ms=10000${options}`, file);
  assert.equal(results.length, puzzles.length);
  return results;
}

for (const set of ['easy', '17-clue', 'top1465', 'hardest-11plus', 'hardest-1106', 'graded']) {
  test(`${set}: every puzzle is solved and proved unique`, async () => {
    const puzzles = records(`${set}.txt`);
    for (const [index, result] of (await solveAll(puzzles, '&threads=2')).entries()) {
      assert.equal(result.status, 'unique');
      assertSolves(puzzles[index][0], result.solution);
    }
  });
}

test('counts: every count is met', async () => {
  const puzzles = records('counts.txt');
  assert.deepEqual(
    (await solveAll(puzzles, '&count_to=1000000')).map((result) => result.count),
    puzzles.map(([, count]) => Number(count)),
  );
});

test('slow-elsewhere: each is answered', async () => {
  for (const [puzzle, count] of records('slow-elsewhere.txt')) {
    const reply = await daemon.ok('/v1/sudoku/solve', { puzzle });
    assert.equal(reply.status, ['unsolvable', 'unique', 'multiple'][Number(count)]);
    if (reply.count) assertSolves(puzzle, reply.solution);
  }
});

for (const block of [4, 5]) {
  const name = `${block * block}x${block * block}.txt`;
  test(`${name}: every puzzle is solved`, async () => {
    const puzzles = records(name);
    for (const [index, result] of (await solveAll(puzzles)).entries()) {
      assert.equal(result.count, Number(puzzles[index][1]));
      assertSolves(puzzles[index][0], result.solution, classicGroups(block));
    }
  });
}

test('formats: every file is read as it is', async () => {
  const counts = {
    'formats/collection.sdm': 100,
    'formats/qqwing-compact.txt': 3,
    'formats/qqwing-readable.txt': 3,
    'formats/qqwing.csv': 5,
    'formats/sadman.sdk': 1,
    'formats/simple-sudoku.ss': 1,
    'formats/titled-grids.txt': 50,
    'graded.txt': 956,
    'counts.txt': 543,
    '16x16.txt': 6,
  };
  for (const [name, count] of Object.entries(counts)) {
    const file = read(name);
    const { results, layout } = await daemon.ok('/v1/sudoku/batch?time_ms=10000', file);
    // The same puzzles, by a plainer reading that suits just these files.
    const cells = layout === 'classic-9' ? 81 : 256;
    const plain = file
      .replace(/^(#|Grid|Puzzle).*/gm, '')
      .replace(/^([.\w]{81,})[,: ].*/gm, '$1')
      .replace(/[-|\s]/g, '')
      .match(new RegExp(`.{${cells}}`, 'g'));
    assert.equal(plain.length, count, name);
    const answers = (list) => list.map(({ status, solution }) => [status, solution]);
    assert.deepEqual(answers(results), answers(await solveAll(plain.map((puzzle) => [puzzle]))), name);
    if (count === 1)
      assert.equal((await daemon.ok('/v1/sudoku/solve', { puzzle: file })).solution, results[0].solution);
  }
});

test('easy: the deterministic solver agrees', async () => {
  const puzzles = records('easy.txt');
  for (const [index, result] of (await solveAll(puzzles, '&algorithm=deterministic')).entries())
    assertSolves(puzzles[index][0], result.solution);
});

for (const file of readdirSync(corpusPath('sudoku/layouts'))) {
  const layout = file.replace('.json', '');
  test(`${layout}: its puzzle is proved unique`, async () => {
    const { puzzle, solution } = JSON.parse(read(`layouts/${layout}.json`));
    const reply = await daemon.ok('/v1/sudoku/solve', { puzzle, layout });
    assert.deepEqual([reply.status, reply.solution], ['unique', solution]);
  });
}
