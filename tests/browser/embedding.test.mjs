import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { startDaemon } from '../api/support/daemon.mjs';
import { openPage } from './support/browser.mjs';

test('docs/examples/morris.html, served from another origin, plays a game to its end', async (context) => {
  const daemon = await startDaemon(context, [], { openAdmin: false });
  const html = readFileSync('docs/examples/morris.html', 'utf8').replace('http://localhost:8080', daemon.url);
  const site = createServer((_, response) => response.setHeader('Content-Type', 'text/html').end(html)).listen(0, '127.0.0.1');
  context.after(() => {
    site.close();
    site.closeAllConnections();
  });
  await once(site, 'listening');
  const origin = `http://127.0.0.1:${site.address().port}`;

  const { page } = await openPage(context, origin, { origins: [origin, daemon.url] });
  for (let ply = 0; ; ply += 2) {
    const status = await page.getByText(new RegExp(`Ply ${ply};|won|draw`)).innerText();
    if (!status.includes('Ply')) break;
    await page.getByRole('button').first().dispatchEvent('click');
    if (ply === 0) await page.getByText(/1 W-----/).waitFor();
  }
  assert.match(await page.locator('#board').innerText(), /B/);
});
