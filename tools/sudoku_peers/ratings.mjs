// Holds /v1/sudoku/rate against a file of lines "PUZZLE RATING" rated by Sudoku Explainer.
// Usage: node tools/sudoku_peers/ratings.mjs FILE [--differences]
import { readFileSync } from 'node:fs';
import { startDaemon } from '../common/daemon.mjs';

/** @param {number} rating */
const bandOf = (rating) => [1.6, 2.55, 4.05, 6.45].filter((limit) => rating > limit).length;

/** Tied values share the mean of their ranks. @param {number[]} values */
function ranksOf(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value)) / 2);
}

/** @param {number[]} first @param {number[]} second */
function spearman(first, second) {
  const mean = (first.length - 1) / 2;
  const [a, b] = [first, second].map((values) => ranksOf(values).map((rank) => rank - mean));
  /** @param {number[]} x @param {number[]} y */
  const dot = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

const [file, flag] = process.argv.slice(2);
const lines = readFileSync(file, 'utf8').matchAll(/^([.\d]{81})\s+([\d.]+)/gm);
const daemon = await startDaemon();
const rows = [];
for (const [, puzzle, reference] of lines) {
  const body = JSON.stringify({ puzzle, time_ms: 10000 });
  const response = await fetch(`${daemon.url}/v1/sudoku/rate`, { method: 'POST', body });
  const reply = JSON.parse(await response.text());
  if (reply.status !== 'rated') throw new Error(`${puzzle}: ${JSON.stringify(reply)}`);
  rows.push({ ours: reply.rating, theirs: Number(reference), ms: reply.stats.cpu_us / 1000 });
  if (flag && reply.rating !== Number(reference)) console.log(puzzle, reference, reply.rating);
}
await daemon.stop();

const percent = (/** @type {unknown[]} */ some) => `${((100 * some.length) / rows.length).toFixed(1)}%`;
const times = rows.map((row) => row.ms).sort((a, b) => a - b);
console.log(`puzzles           ${rows.length}
same difficulty   ${percent(rows.filter((row) => bandOf(row.ours) === bandOf(row.theirs)))}
same rating       ${percent(rows.filter((row) => row.ours === row.theirs))}
rank correlation  ${spearman(rows.map((row) => row.ours), rows.map((row) => row.theirs)).toFixed(4)}
CPU ms            median ${times[times.length >> 1]}, most ${times.at(-1)}`);
