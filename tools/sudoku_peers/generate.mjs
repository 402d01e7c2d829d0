// Measures /v1/sudoku/generate beside qqwing: 9x9 puzzles a second, on one thread.
//
//   node tools/sudoku_peers/generate.mjs
import { execFileSync } from 'node:child_process';
import { startDaemon } from '../common/daemon.mjs';

const ROUNDS = 5;
const QQWING_COUNT = 100;
const OUR_COUNT = 2000;

const daemon = await startDaemon();

/** @param {string} symmetry */
function qqwingRate(symmetry) {
  const started = performance.now();
  execFileSync('qqwing', ['--generate', String(QQWING_COUNT), '--one-line', '--symmetry', symmetry]);
  return (QQWING_COUNT * 1000) / (performance.now() - started);
}

/** Over the whole request. @param {string} symmetry @param {number} seed */
async function ourRate(symmetry, seed) {
  const body = JSON.stringify({ symmetry, seed, count: OUR_COUNT, time_ms: 10000 });
  const started = performance.now();
  const response = await fetch(`${daemon.url}/v1/sudoku/generate`, { method: 'POST', body });
  const { puzzles } = JSON.parse(await response.text());
  return (puzzles.length * 1000) / (performance.now() - started);
}

/** @param {number[]} values */
const median = (values) => Math.round(values.sort((a, b) => a - b)[values.length >> 1]);

const table = [];
for (const [symmetry, theirName] of [['none', 'none'], ['rotational', 'rotate180']]) {
  const theirs = [];
  const ours = [];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.push(qqwingRate(theirName));
    ours.push(await ourRate(symmetry, round));
  }
  table.push({ symmetry, qqwing: median(theirs), Siasat: median(ours) });
}
console.table(table);
await daemon.stop();
