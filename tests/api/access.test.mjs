import assert from 'node:assert/strict';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertProblem, scratchFolder, startDaemon } from './support/daemon.mjs';
import { operations } from './support/openapi.mjs';
import { exchangeRaw } from './support/sockets.mjs';

const bearer = (key) => ({ headers: { Authorization: `Bearer ${key}` } });

function keyFile(content) {
  const path = join(scratchFolder(), 'key');
  writeFileSync(path, content);
  return path;
}

test('the admin key is made once, kept private, and named but not shown in the log', async (context) => {
  const daemon = await startDaemon(context, [], { openAdmin: false });
  const key = daemon.adminKey;
  assert.equal(statSync(join(daemon.data, 'admin-key')).mode & 0o077, 0);
  await daemon.restart();
  assert.equal((await daemon.get('/v1/games', bearer(key))).status, 200);
  for (const wrong of [key.slice(0, -1), `${key}0`, key + key]) {
    assertProblem(await daemon.get('/v1/games', bearer(wrong)), { status: 401, code: 'wrong_key' });
  }
  assert.equal((await daemon.post('/v1/morris/position', {})).status, 200);
  await daemon.stop();
  assert.ok(daemon.log.some((line) => line.includes(join(daemon.data, 'admin-key'))));
  assert.ok(!daemon.log.some((line) => line.includes(key.slice(0, 12))));
});

test('every route asks for the key that openapi.yaml says', async (context) => {
  const flags = ['--play-key-file', keyFile('\ufeffplay key\r\n'), '--admin-key-file', keyFile('admin-key')];
  const daemon = await startDaemon(context, flags, { openAdmin: false });
  for (const { method, path, security } of operations) {
    const outcomes = [];
    for (const options of [{}, bearer('play key'), bearer('admin-key')]) {
      const body = method.startsWith('P') ? '{' : undefined;
      const reply = await daemon.send(method, path.replace(/\{\w+\}/, 'x'), { ...options, body });
      outcomes.push(/key/.test(reply.body.code) ? reply.status : 'in');
    }
    const expected = !security ? [401, 'in', 'in'] : security.length ? [401, 403, 'in'] : ['in', 'in', 'in'];
    assert.deepEqual(outcomes, expected, `${method} ${path}`);
  }
});

test('--open-admin serves local callers only', async (context) => {
  const daemon = await startDaemon(context);
  const statusWith = async (headers) =>
    (await exchangeRaw(daemon, `GET /v1/games HTTP/1.1\r\n${headers}\r\nConnection: close\r\n\r\n`)).slice(9, 12);
  for (const local of ['Host: localhost:8080', 'Host: 127.0.0.1', 'Host: [::1]:1', 'Host: localhost:1\r\nOrigin: http://localhost:1']) {
    assert.equal(await statusWith(local), '200', local);
  }
  for (const foreign of [
    'Host: game.example',
    'Host: localhost.game.example',
    'Host: 127.0.0.1.game.example',
    'Host: localhost:1\r\nOrigin: http://game.example',
    'Host: localhost:1\r\nOrigin: null',
  ]) {
    assert.equal(await statusWith(foreign), '401', foreign);
  }
});

test('CORS covers preflights, errors and Seat-Token', async (context) => {
  const from = (origin) => ({ headers: { Origin: origin, 'Access-Control-Request-Method': 'POST' } });
  const allowed = ({ headers }) => headers.get('access-control-allow-origin');
  const open = await startDaemon(context, ['--play-key-file', keyFile('k')]);
  const preflight = await open.send('OPTIONS', '/v1/games/x/moves', from('https://a.example'));
  assert.deepEqual([preflight.status, allowed(preflight)], [204, '*']);
  assert.match(preflight.headers.get('access-control-allow-headers'), /Authorization.*Seat-Token/);
  assert.equal(allowed(await open.post('/v1/games', '{', from('https://a.example'))), '*');

  const listed = await startDaemon(context, ['--cors-origin', 'https://a.example/', '--cors-origin=https://b.example']);
  for (const origin of ['https://a.example', 'https://b.example']) {
    const reply = await listed.post('/v1/games', '{', from(origin));
    assert.deepEqual([reply.status, allowed(reply), reply.headers.get('vary')], [400, origin, 'Origin']);
  }
  assert.equal(allowed(await listed.get('/healthz', from('https://a.example.net'))), null);
  assert.equal((await listed.send('OPTIONS', '/v1/games', from('https://c.example'))).status, 403);
});
