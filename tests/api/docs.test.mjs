// Runs each ```sh block that calls curl, in the README and under docs/. A page is one shell script.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { run, scratchFolder, useDaemon } from './support/daemon.mjs';

const daemon = useDaemon();
const pages = ['README.md', ...readdirSync('docs').filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`)];

for (const page of pages) {
  const text = readFileSync(page, 'utf8');
  const blocks = [...text.matchAll(/^```sh\n(.*?)^```/gms)].map((match) => match[1]).filter((block) => /\bcurl /.test(block));

  test(`the curl lines and links of ${page}`, async () => {
    for (const [, link] of text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      assert.ok(existsSync(join(dirname(page), link)), `the link to ${link} leads nowhere`);
    }
    await daemon.start();
    const script = [
      'set -euo pipefail',
      'curl() { command curl --silent --show-error --fail-with-body --noproxy "*" "$@"; }',
      ...blocks.map((block) => block.replaceAll('localhost:8080', `127.0.0.1:${daemon.port}`)),
    ].join('\n');
    const { status, stdout, stderr } = await run('bash', ['-c', script], { cwd: scratchFolder() });
    assert.equal(status, 0, `${stderr}\n${stdout.slice(-600)}`);
    assert.ok(stdout || !blocks.length, 'nothing was printed');
  });
}
