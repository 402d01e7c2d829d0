import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { run, scratchFolder, startDaemon } from '../api/support/daemon.mjs';

test('make install honours PREFIX and DESTDIR, and the binary needs nothing beside it', async (context) => {
  const staged = scratchFolder();
  const made = await run('make', ['install', 'PREFIX=/opt/games', `DESTDIR=${staged}`]);
  assert.equal(made.status, 0, made.stderr);
  const daemon = await startDaemon(context, [], { program: join(staged, 'opt/games/bin/siasat') });
  for (const path of ['/', '/openapi.yaml', '/v1/games']) assert.equal((await daemon.get(path)).status, 200);
});
