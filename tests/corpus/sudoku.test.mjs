import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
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

test('easy: the deterministic solver agrees', async () => {
  const puzzles = records('easy.txt');
  for (const [index, result] of (await solveAll(puzzles, '&algorithm=deterministic')).entries())
    assertSolves(puzzles[index][0], result.solution);
});

for (const layout of ['three-face-4']) {
  test(`${layout}: its puzzle is proved unique`, async () => {
    const { puzzle, solution } = JSON.parse(read(`layouts/${layout}.json`));
    const reply = await daemon.ok('/v1/sudoku/solve', { puzzle, layout });
    assert.deepEqual([reply.status, reply.solution], ['unique', solution]);
  });
}
