// Measures /v1/sudoku/batch beside other solvers, with uniqueness proved.
//
//   node tools/sudoku_peers/compare.mjs [--tdoku PROGRAM]... [--schoku PROGRAM] [--rounds N] FILE...
//
// Each FILE has one 9x9 puzzle a line. The tdoku PROGRAM takes such a file, counts each puzzle's
// solutions up to 2, and prints the microseconds that the solving took. Of several builds, the fastest
// counts in each round.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { startDaemon } from '../common/daemon.mjs';

const MOST_PUZZLES = 100000;
/** A small file is repeated until it takes about this long. */
const RUN_US = 60000;

const { values: options, positionals: files } = parseArgs({
  options: { tdoku: { type: 'string', multiple: true }, schoku: { type: 'string' }, rounds: { type: 'string' } },
  allowPositionals: true,
});
const daemon = await startDaemon();

/**
 * The microseconds of the engine's work, and of the whole request up to the reply's last byte.
 * @param {Buffer} body
 * @param {number} threads
 */
async function batch(body, threads) {
  const url = `${daemon.url}/v1/sudoku/batch?time_ms=10000&threads=${threads}`;
  const started = performance.now();
  const [response] = await once(request(url, { method: 'POST' }).end(body), 'response');
  const chunks = [];
  for await (const chunk of response) chunks.push(chunk);
  const whole = (performance.now() - started) * 1000;
  // Parsing all of it would leave this process collecting garbage on a core that the next run needs.
  const reply = Buffer.concat(chunks);
  if (response.statusCode !== 200 || ['multiple', 'unsolvable', 'timeout', 'invalid'].some((status) => reply.includes(status)))
    throw new Error('not every puzzle was proved unique');
  const { time_us } = JSON.parse(reply.subarray(reply.lastIndexOf('{'), -1).toString());
  return { engine: time_us, whole };
}

/**
 * Schoku's faster time, with and without its search for sets.
 * @param {string} program
 * @param {string} path
 */
function timeSchoku(program, path) {
  const times = [[], ['-mN']].map((mode) => {
    const report = execFileSync(program, ['-t1', '-rM', '-y', ...mode, path, `${path}.out`]);
    return parseFloat(report.toString()) * 1000;
  });
  return Math.min(...times);
}

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/**
 * Thousands of puzzles a second. The contestants take turns, so that all meet the same machine.
 * @param {string} file
 */
async function measure(file) {
  const text = `${readFileSync(file, 'utf8').trim()}\n`;
  const count = text.split('\n').length - 1;
  const { engine } = await batch(Buffer.from(text), 1);
  const repeats = Math.min(Math.ceil(RUN_US / engine), Math.floor(MOST_PUZZLES / count));
  const body = Buffer.from(text.repeat(repeats));
  const path = join(daemon.folder, 'puzzles.txt');
  writeFileSync(path, body);

  /** @type {Record<string, number[]>} */
  const rates = {};
  /** @type {(name: string, microseconds: number) => unknown} */
  const note = (name, microseconds) => (rates[name] ??= []).push((count * repeats * 1000) / microseconds);
  for (let round = 0; round < Number(options.rounds ?? 7); round++) {
    if (options.tdoku) note('tdoku', Math.min(...options.tdoku.map((program) => Number(execFileSync(program, [path])))));
    if (options.schoku) note('Schoku', timeSchoku(options.schoku, path));
    for (const threads of [1, 2]) {
      const times = await batch(body, threads);
      note(`engine ${threads}`, times.engine);
      note(`HTTP ${threads}`, times.whole);
    }
  }
  return Object.fromEntries(Object.entries(rates).map(([name, list]) => [name, Number(median(list).toPrecision(3))]));
}

/** @type {Record<string, Record<string, number>>} */
const table = {};
for (const file of files) table[basename(file)] = await measure(file);
console.table(table);
await daemon.stop();
