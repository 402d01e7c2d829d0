// Times stored maps through HTTP on loopback: node tools/map_bench/measure.mjs
import { setTimeout as sleep } from 'node:timers/promises';

import { startDaemon } from '../common/daemon.mjs';

const daemon = await startDaemon();

/** @param {string} method @param {string} path @param {string} [body] */
async function send(method, path, body) {
  const reply = await fetch(`${daemon.url}/v1/maps/bench${path}`, { method, body });
  const bytes = Buffer.from(await reply.arrayBuffer());
  if (!reply.ok) throw new Error(bytes.toString());
  return bytes;
}

/** The median, in milliseconds. @param {number} runs @param {(run: number) => Promise<unknown>} work */
async function timed(runs, work) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return Number(times.sort((a, b) => a - b)[runs >> 1].toPrecision(2));
}

/** Rooms of 15 by 15 with a door in each wall. @param {number} side @param {string} floor */
function rooms(side, floor) {
  const lines = [`${floor.repeat(3)}#`, `${floor.repeat(3)}.`, '#######.########'].map((unit) => unit.repeat(side / 16));
  return Array.from({ length: side }, (_, y) => lines[y % 16 === 15 ? 2 : Number(y % 16 === 7)]);
}

/** @param {number} side @param {string} floor */
async function measure(side, floor) {
  const body = JSON.stringify({ grid: rooms(side, floor) });
  const put = await timed(3, () => send('PUT', '', body));
  const patch = await timed(21, (run) => send('PATCH', '', `{"changes": [{"at": [${run}, 0], "cost": "wall"}]}`));
  while (JSON.parse(String(await send('GET', '?grid=false'))).preparation === 'pending') await sleep(20);
  const get = await timed(3, () => send('GET', ''));
  const range = JSON.stringify({ goals: [[100, 100]], max_cost: 20, outward: true, crop: true });
  const chasers = Array.from({ length: 100 }, (_, i) => [64 + 8 * (i % 10), 64 + 8 * Math.floor(i / 10)]);
  const chase = JSON.stringify({ chasers, target: [100, 100] });
  return {
    map: `${side}, ${/\d/.test(floor) ? 'weighted' : 'one cost'}`,
    put,
    patch,
    get,
    range: await timed(21, () => send('POST', '/field', range)),
    chase: await timed(21, () => send('POST', '/chase', chase)),
    field: side > 2048 ? null : await timed(5, () => send('POST', '/field', '{"goals": [[100, 100]]}')),
  };
}

console.table([await measure(512, '.....'), await measure(4096, '.....'), await measure(4096, '..3.5')]);
await daemon.stop();
