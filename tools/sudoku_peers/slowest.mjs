// Times /v1/sudoku/solve on each puzzle of some files, with uniqueness proved or disproved.
//
//   node tools/sudoku_peers/slowest.mjs FILE...
//
// A FILE has a puzzle at the start of each line, or is JSON with a layout's `name` and a `puzzle`.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { startDaemon } from '../common/daemon.mjs';

/** @param {string} file */
function requestsOf(file) {
  const text = readFileSync(file, 'utf8');
  if (!file.endsWith('.json')) return [...text.matchAll(/^[.\w]+/gm)].map(([puzzle]) => ({ puzzle }));
  const { name, puzzle } = JSON.parse(text);
  return [{ puzzle, layout: name }];
}

const daemon = await startDaemon();
const table = [];
for (const file of process.argv.slice(2)) {
  const times = [];
  for (const request of requestsOf(file)) {
    const body = JSON.stringify({ ...request, time_ms: 10000 });
    const response = await fetch(`${daemon.url}/v1/sudoku/solve`, { method: 'POST', body });
    const reply = JSON.parse(await response.text());
    if (!response.ok) throw new Error(`${file}: ${reply.detail}`);
    times.push(reply.status === 'timeout' ? Infinity : reply.stats.time_us / 1000);
  }
  table.push({ file: basename(file), puzzles: times.length, 'slowest ms': Math.max(...times) });
}
console.table(table);
await daemon.stop();
