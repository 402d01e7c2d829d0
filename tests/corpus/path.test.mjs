// The optimal lengths of Nathan Sturtevant's Moving AI benchmarks, on grids sent inline.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';

import { meetsLength, readMap, readScenarios } from '../../tools/path_peer/movingai.mjs';
import { corpusPath } from '../api/support/corpus.mjs';
import { useDaemon } from '../api/support/daemon.mjs';

const daemon = useDaemon();
const folder = corpusPath('maps/movingai');
const legend = { G: 1, S: 1, default: 'wall' };

/** @param {string[]} grid @param {ReturnType<typeof readScenarios>} scenarios @param {string} algorithm */
async function assertLengths(grid, scenarios, algorithm) {
  for (let first = 0; first < scenarios.length; first += 1000) {
    const part = scenarios.slice(first, first + 1000);
    const queries = part.map(({ start, goal }) => ({ start, goal }));
    const options = { diagonal: 'no_corners', algorithm, shape: 'none', threads: 2, time_ms: 10000 };
    const { results } = await daemon.ok('/v1/path/batch', { grid, legend, queries, ...options });
    for (const [i, scenario] of part.entries()) {
      assert.ok(meetsLength(results[i].cost, scenario), JSON.stringify([scenario, results[i]]));
    }
  }
}

for (const name of readdirSync(folder).filter((file) => file.endsWith('.map'))) {
  test(`${name}: every scenario under auto, and a sample under astar and dijkstra`, async () => {
    const grid = readMap(`${folder}/${name}`);
    const scenarios = readScenarios(`${folder}/${name}.scen`);
    const sample = scenarios.filter((_, i) => i % Math.ceil(scenarios.length / 8) === 5);
    await assertLengths(grid, scenarios, 'auto');
    await assertLengths(grid, sample, 'astar');
    await assertLengths(grid, sample, 'dijkstra');
  });
}
