// How long after `time_ms` a best move arrives, as a client on the same machine sees it.
// Usage: node tools/morris_punctuality.mjs [CALLS] [TIME_MS] [THREADS]
import { startDaemon } from './common/daemon.mjs';

const [calls = 300, timeMs = 100, threads = 1] = process.argv.slice(2).map(Number);
const daemon = await startDaemon();

/** @param {object} query @returns {Promise<{move: string | null}>} */
async function bestMove(query) {
  const response = await fetch(`${daemon.url}/v1/morris/best-move`, { method: 'POST', body: JSON.stringify(query) });
  if (!response.ok) throw new Error(await response.text());
  return /** @type {{move: string | null}} */ (await response.json());
}

// The client's own first requests are slow.
for (let i = 0; i < 50; i++) await (await fetch(`${daemon.url}/healthz`)).text();

// The daemon plays itself. Only calls that used their whole time count: a proved result returns early.
const delays = [];
/** @type {string[]} */
let moves = [];
for (let seed = 0; delays.length < calls; seed++) {
  const started = performance.now();
  const { move } = await bestMove({ moves, time_ms: timeMs, threads, seed });
  const delay = performance.now() - started - timeMs;
  if (delay >= 0) delays.push(delay);
  moves = move && moves.length < 60 ? [...moves, move] : [];
}
await daemon.stop();

delays.sort((a, b) => a - b);
const [median, p99, worst] = [0.5, 0.99, 1].map((share) => delays[Math.ceil(share * calls) - 1].toFixed(2));
console.log(`${calls} calls of ${timeMs} ms, late by: median ${median} ms, 99th percentile ${p99} ms, worst ${worst} ms`);
