// How long after `time_ms` a best move arrives, as a client on the same machine sees it.
// Usage: node tools/morris_punctuality.mjs [CALLS] [TIME_MS] [THREADS]
import { request } from 'node:http';
import { startDaemon } from './common/daemon.mjs';

const [calls = 300, timeMs = 100, threads = 1] = process.argv.slice(2).map(Number);
const daemon = await startDaemon();

/** Not fetch(), whose own work would be much of the delay.
 * @param {string} method @param {string} path @param {string} [body] @returns {Promise<string>} */
function call(method, path, body) {
  return new Promise((resolve, reject) => {
    const sent = request(daemon.url + path, { method, headers: { connection: 'keep-alive' } }, (response) => {
      let text = '';
      response.on('data', (chunk) => (text += chunk));
      response.on('end', () => (response.statusCode === 200 ? resolve(text) : reject(new Error(text))));
    });
    sent.on('error', reject).end(body);
  });
}

/** @param {string} title @param {number[]} delays */
function report(title, delays) {
  delays.sort((a, b) => a - b);
  const [median, p99, worst] = [0.5, 0.99, 1].map((share) => delays[Math.ceil(share * calls) - 1].toFixed(2));
  console.log(`${title} late by: median ${median} ms, 99th percentile ${p99} ms, worst ${worst} ms`);
}

// The client's own first requests are slow. The daemon's first search is measured.
for (let i = 0; i < 50; i++) await call('GET', '/healthz');

// The daemon plays itself. Only calls that used their whole time count: a proved result returns early.
const replyDelays = [];
const searchDelays = [];
/** @type {string[]} */
let moves = [];
for (let seed = 0; replyDelays.length < calls; seed++) {
  const query = JSON.stringify({ moves, time_ms: timeMs, threads, seed });
  const started = performance.now();
  const text = await call('POST', '/v1/morris/best-move', query);
  const delay = performance.now() - started - timeMs;
  const { move, stats } = JSON.parse(text);
  if (delay >= 0) {
    replyDelays.push(delay);
    searchDelays.push(stats.time_us / 1000 - timeMs);
  }
  moves = move && moves.length < 60 ? [...moves, move] : [];
}
await daemon.stop();

console.log(`${calls} calls of ${timeMs} ms; the first was late by ${replyDelays[0].toFixed(2)} ms`);
report('search', searchDelays);
report('reply', replyDelays);
