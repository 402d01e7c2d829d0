// Limits and framing: what happens before any handler runs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, startDaemon, useDaemon } from './support/daemon.mjs';
import { operations } from './support/openapi.mjs';
import { exchangeRaw, openSocket, rawPost } from './support/sockets.mjs';

const daemon = useDaemon();
const POST = 'POST /v1/morris/position HTTP/1.1\r\n';
const CHUNKS = '2\r\n{}\r\n0\r\n\r\n';

test('ambiguous framing is refused, and what follows it is not read as a request', async () => {
  for (const request of [
    `${POST}Host: a\r\nContent-Length: 2\r\nContent-Length: 40\r\n\r\n{}`,
    `${POST}Host: a\r\nContent-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n${CHUNKS}`,
    `${POST}Host: a\r\nTransfer-Encoding: gzip, chunked\r\n\r\n${CHUNKS}`,
    `${POST}Host: a\r\nTransfer-Encoding : chunked\r\n\r\n${CHUNKS}`,
    `${POST}Host: a\r\nContent-Length: +2\r\n\r\n{}`,
    `${POST}Content-Length: 2\r\n\r\n{}`,
    `${POST}Host: a\r\nHost: b\r\nContent-Length: 2\r\n\r\n{}`,
    `POST /v1/morris/position HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n${CHUNKS}`,
    'GET /healthz%00/more HTTP/1.1\r\nHost: a\r\n\r\n',
    'GET /v1%2Fgames HTTP/1.1\r\nHost: a\r\n\r\n',
  ]) {
    const replies = await exchangeRaw(daemon, `${request}GET /readyz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n`);
    // libmicrohttpd 1.0 refuses an unknown transfer coding itself, with a 501.
    assert.match(replies, request.includes('gzip') ? /^HTTP\/1.1 (400|501) / : /^HTTP\/1.[01] 400 /, request);
    assert.doesNotMatch(replies, /"ready"/, request);
  }
});

test('chunked and pipelined requests are answered in order', async () => {
  const replies = await exchangeRaw(
    daemon,
    `${POST}Host: a\r\nTransfer-Encoding: chunked\r\n\r\n${CHUNKS}${rawPost('/v1/nowhere', {})}GET /readyz HTTP/1.0\r\n\r\n`,
  );
  assert.deepEqual(replies.match(/(?<=HTTP\/1.[01] )\d+/g), ['200', '404', '200']);
});

test('a body over the limit gets a 413 that names the limit, however it is sent', async () => {
  const large = ' '.repeat(3 << 20);
  assertProblem(await daemon.post('/v1/morris/position', large), { status: 413, detail: /limit of \d+ bytes/ });
  const chunked = `Transfer-Encoding: chunked\r\nConnection: close\r\n\r\n${large.length.toString(16)}\r\n${large}\r\n0\r\n\r\n`;
  assert.match(await exchangeRaw(daemon, `${POST}Host: a\r\n${chunked}`), /^HTTP\/1.1 413 /);
  for (const headers of ['Content-Length: 9000000\r\nExpect: 100-continue', 'Content-Length: 99999999999']) {
    assert.match(await exchangeRaw(daemon, `${POST}Host: a\r\n${headers}\r\n\r\n`), /^HTTP\/1.1 413 /);
  }
  await daemon.refused('/v1/morris/position', '{}', { status: 415, headers: { 'Content-Encoding': 'gzip' } });
});

test('large headers get a 431 that names the limit, before anything is done', async () => {
  const create = (size) => daemon.post('/v1/games', { game: 'morris', seats: [{}, {}] }, { headers: { Cookie: `a=${'b'.repeat(size)}` } });
  for (const size of [7900, 11800]) assert.equal((await create(size)).status, 201);
  assertProblem(await create(12500), { status: 431, detail: /12288 bytes/ });
  assert.equal((await daemon.get('/v1/games')).body.items.length, 2);
});

test('a request that trickles in gets a 408, and an idle connection is closed', async (context) => {
  const strict = await startDaemon(context, ['--request-timeout-ms', '300']);
  const [slow, idle] = [await openSocket(strict), await openSocket(strict)];
  slow.write(`${POST}Host: a\r\nContent-Length: 5000\r\n\r\n`);
  const drip = setInterval(() => slow.write(' '), 50);
  const reply = await slow.whenClosed.finally(() => clearInterval(drip));
  assert.match(reply, /^HTTP\/1.1 408 .*within 300 ms \(--request-timeout-ms\)/s);
  assert.equal(await idle.whenClosed, '');
});

test('every route that takes a body refuses a bad one with its cause, and the daemon goes on', async () => {
  const bodies = ['{"a": ', '[]', '{"no_such_field": 1}', '['.repeat(100), Buffer.from([0, 255, 254, 1])];
  for (const { method, path } of operations.filter(({ requestBody }) => requestBody)) {
    for (const body of bodies) {
      const reply = await daemon.send(method, path.replace('{id}', 'none'), { body });
      // A batch of puzzles is a file, whose bad entries are reported one by one.
      if (reply.body.results?.every(({ status }) => status === 'invalid')) continue;
      assert.ok([400, 404, 422].includes(reply.status), `${method} ${path}: ${reply.status} for ${body}`);
      assert.ok(reply.body.code && reply.body.detail.length > 10);
    }
  }
  await daemon.refused('/v1/morris/position?depth=3', {}, { code: 'unknown_field', detail: /JSON body/ });
});

test('--no-store answers queries and says where the rest belongs', async (context) => {
  const replica = await startDaemon(context, ['--no-store'], { data: daemon.data });
  assert.equal((await replica.ok('/v1/morris/position', {})).legal_moves.length, 24);
  await replica.refused('/v1/games', {}, { status: 404, code: 'no_store' });
});
