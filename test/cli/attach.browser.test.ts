import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BrowserContext, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findChrome } from '../../src/cli/find-chrome.js';
import { repoPath } from '../support/site.js';
import { emptyFolder, framemem, profile } from './command.js';
import { listen, SILENCE, servePages } from './server.js';

// The report inlines built modules.
const { profilePage } = await import(repoPath('dist/playwright/index.js'));

const PAGES = {
  '/': '<script src="/game.js"></script>',
  '/other': '<p>No game.',
  '/game.js': `const kept = [];
    window.played = 0;
    function spawnSparks() {
      for (let i = 0; i < 600; i++) {
        kept[i] = { i, x: 1, y: 2, life: 3 };
      }
    }
    function frame() { spawnSparks(); played++; }
    for (let i = 0; i < 1000; i++) frame();
    (function next() { frame(); requestAnimationFrame(next); })();
    new Audio('${SILENCE}').play();`,
};

/** A browser with none of the command's flags, as a phone's or Electron's is. */
let context: BrowserContext;
let page: Page;
let [base, port] = ['', ''];

beforeAll(async () => {
  base = await listen(servePages(PAGES));
  const folder = emptyFolder();
  const args = ['--remote-debugging-port=0', '--host-resolver-rules=MAP game.test 127.0.0.1', '--no-proxy-server'];
  context = await chromium.launchPersistentContext(folder, { executablePath: findChrome(), args });
  [port] = readFileSync(join(folder, 'DevToolsActivePort'), 'utf8').split('\n');
  await context.pages()[0].goto(`${base}/other`);
  page = await context.newPage();
  await page.goto(base);
});
afterAll(() => context.close());

async function expectStillRunning(since: number) {
  await expect.poll(() => page.evaluate('played'), { timeout: 20_000 }).toBeGreaterThan(since);
  expect(await page.evaluate('String(TextEncoder.prototype.encode)')).toContain('[native code]');
}

test('--connect profiles an open tab without reloading it, and leaves it running', async () => {
  const ambiguous = await framemem(['profile', '--connect', port]);
  expect(ambiguous.stderr).toMatch(/2 pages that could be the game.*\/other/);

  await page.evaluate('played += 1e9');
  const run = await profile(base, ['--connect', `http://127.0.0.1:${port}`, '--max-bytes-per-frame', '1MB']);
  expect(run.code, run.stderr).toBe(0);
  expect(run.read().functions[0]).toMatchObject({ name: 'spawnSparks', allocationLine: 5 });
  await expectStillRunning(await page.evaluate('Math.max(1e9, played)'));
});

test('a certificate that is not trusted on another host is named, with the option that accepts it', {
  tags: 'soak',
}, async () => {
  const url = `${(await listen(servePages(PAGES), 'https')).replace('127.0.0.1', 'game.test')}/other`;
  const refused = await profile(url, ['--connect', port]);
  expect(refused.stderr).toMatch(/does not trust the certificate of https:\/\/game\.test.*ERR_CERT_.*--insecure/);
  const accepted = await profile(url, ['--connect', port, '--insecure'], {
    onProgress: (text, child) => text.includes('Waiting for the first frame') && child.kill('SIGINT'),
  });
  expect(accepted.stderr).toMatch(/Waiting for the first frame.*interrupted/s);
  expect(context.pages()).toHaveLength(2);
});

test("profilePage measures a test's own page, and rejects when it is over budget", async () => {
  const options = { seconds: 1, warmup: 0, out: emptyFolder() };
  await expect(profilePage(page, { maxBytesPerFrames: 1 })).rejects.toThrow('Did you mean "maxBytesPerFrame"');
  await expect(profilePage(page, { maxP99Ms: '20' })).rejects.toThrow('maxP99Ms must be a number');

  let plays = 0;
  const { bytesPerFrame, functions, reportPath } = await profilePage(page, { ...options, play: () => plays++ });
  expect(bytesPerFrame / (600 * 28)).toBeCloseTo(1, 0);
  expect(functions[0]).toMatchObject({ name: 'spawnSparks', allocationLine: 5 });
  expect([existsSync(reportPath), plays > 1]).toEqual([true, true]);

  await expect(profilePage(page, { ...options, maxBytesPerFrame: 1000 })).rejects.toThrow(
    /over its budget.*spawnSparks/s,
  );
  await expectStillRunning(await page.evaluate('played'));
});
