import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertProblem, eventually, useDaemon } from './support/daemon.mjs';

const daemon = useDaemon();

test('health, readiness and the API reference', async () => {
  assert.equal((await daemon.get('/healthz')).body.status, 'ok');
  assert.equal((await daemon.get('/readyz')).body.status, 'ready');
  assert.equal((await daemon.get('/openapi.yaml')).body, readFileSync('openapi.yaml', 'utf8'));
  const head = await daemon.send('HEAD', '/healthz');
  assert.deepEqual([head.status, head.body], [200, '']);
});

test('a wrong path or method says what would be right', async () => {
  assertProblem(await daemon.get('/healtz'), { status: 404, code: 'no_such_route', detail: /\/healthz/ });
  const reply = await daemon.post('/healthz', {});
  assertProblem(reply, { status: 405, detail: /takes GET/ });
  assert.equal(reply.headers.get('allow'), 'GET, HEAD');
});

test('each request is one JSON line of the log, under its id', async () => {
  const reply = await daemon.get('/nowhere"\\?secret=1', { headers: { 'X-Request-Id': 'trace-1' } });
  assert.equal(reply.headers.get('x-request-id'), 'trace-1');
  await eventually(() => daemon.log.some((line) => line.includes('trace-1')));
  const lines = daemon.log.map((line) => JSON.parse(line)).filter((line) => line.id === 'trace-1');
  assert.equal(lines.length, 1);
  assert.deepEqual([lines[0].method, lines[0].status, lines[0].code], ['GET', 404, 'no_such_route']);
  assert.doesNotMatch(lines[0].path, /secret/);

  const odd = await daemon.get('/healthz', { headers: { 'X-Request-Id': '"><script>' } });
  assert.match(odd.headers.get('x-request-id'), /^[0-9a-f]{16}$/);
});
