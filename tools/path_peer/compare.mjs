// Measures the path engine beside its peers on a folder of Moving AI maps, and prints a table.
//
//   compare.mjs stored|unprepared FOLDER WARTHOG_JPS    Warthog's `warthog-jps` program
//   compare.mjs astar FOLDER WARTHOG                    Warthog's `warthog` program
//   compare.mjs four|weighted FOLDER                    against our own A*
//   compare.mjs http FOLDER PATHFINDING_JS              the folder of the npm package
//
// Both sides answer the same scenarios, in turn, and each keeps the best of its runs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

import { startDaemon } from '../common/daemon.mjs';
import { meetsLength, readMap, readScenarios } from './movingai.mjs';

/** @typedef {import('./movingai.mjs').Scenario} Scenario */
/** @typedef {{map: string, grid: string[], scenarios: Scenario[], file: string}} Workload */
/** @typedef {Record<string, number>} Figures `ours` and `peer` are mean µs a query. */

const RUNS = Number(process.env.RUNS ?? 3);
const [mode, folder, peer] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'siasat-paths-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** At most `count` scenarios, spread evenly over the file. @param {string} map @param {number} count */
function workloadOf(map, count) {
  const grid = readMap(map);
  const all = readScenarios(`${map}.scen`);
  const stride = Math.ceil(all.length / count);
  const scenarios = all.filter((_, i) => i % stride === Math.floor(stride / 2));
  const lines = scenarios.map(({ start, goal, length }) =>
    [0, 'map', grid[0].length, grid.length, ...start, ...goal, length].join('\t'),
  );
  const file = join(scratch, `${count}.scen`);
  writeFileSync(file, `version 1\n${lines.join('\n')}\n`);
  return { map, grid, scenarios, file };
}

/** @param {string} program @param {string[]} args */
const outputOf = (program, args) =>
  execFileSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 28, stdio: 'pipe' });

/** @param {Workload} workload @param {string[]} args @returns {Figures} */
const engine = ({ map, file }, ...args) =>
  JSON.parse(outputOf('build/tools/path_bench', [map, file, ...args]));

/** Warthog's own timer, which stops before it builds the path. @param {Workload} workload @param {string} algorithm */
function warthog({ map, file }, algorithm) {
  const output = outputOf(peer, ['--alg', algorithm, '--scen', file, '--map', map]);
  const [header, ...rows] = output.trim().split('\n').map((line) => line.split('\t'));
  const column = header.indexOf('nanos');
  return rows.reduce((sum, row) => sum + Number(row[column]), 0) / rows.length / 1000;
}

/** @param {Workload} workload @param {string} ourMode @param {string[]} algorithms */
function againstWarthog(workload, ourMode, algorithms) {
  const { us, met, prepare_ms, prepared_mb } = engine(workload, ourMode, 'no_corners');
  assert.equal(met, workload.scenarios.length, 'every path must be optimal');
  const best = Math.min(...algorithms.map((algorithm) => warthog(workload, algorithm)));
  return { ours: us, peer: best, ...(ourMode === 'stored' && { prepare_ms, prepared_mb }) };
}

/** @param {Workload} workload @param {string[]} args */
function againstOwnAstar(workload, ...args) {
  const { us, cost, prepare_ms, prepared_mb } = engine(workload, 'stored', ...args);
  const astar = engine(workload, 'astar', ...args);
  assert.ok(Math.abs(cost - astar.cost) < 1e-3, 'both must find the same costs');
  return { ours: us, peer: astar.us, prepare_ms, prepared_mb };
}

/** Its search alone: the copy of the grid that each search uses up is not timed. @param {Workload} workload */
function pathfindingJs({ grid, scenarios }) {
  const library = createRequire(import.meta.url)(resolve(peer));
  const walls = grid.map((row) => [...row].map((cell) => Number(!'.GS'.includes(cell))));
  const finder = new library.JumpPointFinder({
    diagonalMovement: library.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: library.Heuristic.octile,
  });
  let ms = 0;
  for (const { start, goal } of scenarios) {
    const copy = new library.Grid(walls);
    const before = performance.now();
    finder.findPath(...start, ...goal, copy);
    ms += performance.now() - before;
  }
  return (ms * 1000) / scenarios.length;
}

const daemon = mode === 'http' ? await startDaemon() : undefined;

/** From sending the batch to having parsed its reply. @param {Workload} workload */
async function batchOverHttp({ map, grid }) {
  const url = daemon?.url;
  /** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
  const call = async (method, path, body) =>
    (await fetch(`${url}/v1/maps/bench${path}`, { method, body: JSON.stringify(body) })).json();
  await call('PUT', '?diagonal=no_corners', { grid, legend: { G: 1, S: 1, default: 'wall' } });
  while (!(await call('GET', '')).prepared) await new Promise((done) => setTimeout(done, 50));

  const { scenarios } = workloadOf(map, 10000);
  const queries = scenarios.map(({ start, goal }) => ({ start, goal }));
  const before = performance.now();
  const { results } = await call('POST', '/batch', { queries, shape: 'turns', time_ms: 10000 });
  const ms = performance.now() - before;
  assert.ok(scenarios.every((scenario, i) => meetsLength(results[i].cost, scenario)));
  return (ms * 1000) / scenarios.length;
}

/** @type {Record<string, {sample: number, measure: (workload: Workload) => Figures | Promise<Figures>}>} */
const comparisons = {
  stored: { sample: 1000, measure: (load) => againstWarthog(load, 'stored', ['jps2', 'jps2+']) },
  unprepared: { sample: 1000, measure: (load) => againstWarthog(load, 'unprepared', ['jps2']) },
  astar: { sample: 80, measure: (load) => againstWarthog(load, 'astar', ['astar']) },
  four: { sample: 200, measure: (load) => againstOwnAstar(load, 'never') },
  weighted: { sample: 50, measure: (load) => againstOwnAstar(load, 'no_corners', 'weighted') },
  http: {
    sample: 20,
    measure: async (load) => ({ ours: await batchOverHttp(load), peer: pathfindingJs(load) }),
  },
};

assert.ok(mode in comparisons && folder, 'see the top of this file for its arguments');
/** @type {Record<string, Figures>} */
const table = {};
for (const name of readdirSync(folder).filter((file) => file.endsWith('.map'))) {
  const workload = workloadOf(join(folder, name), comparisons[mode].sample);
  /** @type {Figures} */
  const best = {};
  for (let run = 0; run < RUNS; run++) {
    for (const [key, value] of Object.entries(await comparisons[mode].measure(workload))) {
      best[key] = Math.min(best[key] ?? Infinity, Number(value.toPrecision(3)));
    }
  }
  table[name] = { ...best, ratio: Number((best.peer / best.ours).toPrecision(3)) };
}
await daemon?.stop();

const logs = Object.values(table).map(({ ratio }) => Math.log(ratio));
console.table(table);
console.log(`geometric mean: ${Math.exp(logs.reduce((a, b) => a + b) / logs.length).toFixed(2)}`);
