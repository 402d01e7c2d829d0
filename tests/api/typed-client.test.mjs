// docs/examples/client.ts, built as docs/front-end.md says, against the real daemon.
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { run, scratchFolder, useDaemon } from './support/daemon.mjs';

const daemon = useDaemon();

test('the typed client compiles and plays, and a wrong request does not compile', async () => {
  const cwd = scratchFolder();
  const client = readFileSync('docs/examples/client.ts', 'utf8');
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
  writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
  writeFileSync(join(cwd, 'client.ts'), client);
  writeFileSync(join(cwd, 'wrong.ts'), client.replace("game: 'morris'", "game: 'chess'"));
  const tool = (name, flags) => run(resolve('node_modules/.bin', name), flags.split(' '), { cwd });

  await daemon.start();
  writeFileSync(join(cwd, 'openapi.yaml'), (await daemon.get('/openapi.yaml')).body);
  const generated = await tool('openapi-typescript', 'openapi.yaml --default-non-nullable=false -o siasat.d.ts');
  assert.equal(generated.status, 0, generated.stderr);
  const compiled = await tool('tsc', '--strict --skipLibCheck --target es2022 --module nodenext --types node client.ts wrong.ts');
  assert.match(compiled.stdout, /^wrong\.ts.*"chess"/);
  assert.doesNotMatch(compiled.stdout, /^client\.ts/m);

  const played = await run(process.execPath, ['client.js', daemon.url], { cwd });
  assert.match(played.stdout, /^The path costs 7\.\nThe bot answers d6 with [a-g][1-7]\.\n$/, played.stderr);
});
