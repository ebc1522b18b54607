import { findSpikes } from 'framemem/profiler';
import { expect, it } from 'vitest';
import { download, expectText, runFrames, STALL_MS, stall, useGamePage } from './game-page.js';

const open = useGamePage();

it('follows a page that makes no calls, under a strict content security policy', async () => {
  const page = await open();
  await expectText(page, '.tile.rate', /\d+ fps60 Hz/);
  await expectText(page, '.percentiles', /p50[\d.]+ msp95.*p99.*worst.*missed\d+ of \d+/);
  await expectText(page, '.cost', /HUD: <?[\d.]+ ms/);
  expect(await page.locator('.hud').boundingBox()).toMatchObject({ x: 452, y: 8, width: 340 });
});

it('has no spike for a hidden tab, and one for a visible stall', async () => {
  const page = await open('calls');
  await runFrames(page, 40);
  // Headless Chromium never hides a page, so this plays the browser's part: the events, and no frames between them.
  await page.evaluate((ms) => {
    const setHidden = (value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    };
    setHidden(true);
    for (const until = Date.now() + ms; Date.now() < until; );
    setHidden(false);
  }, 2 * STALL_MS);
  await stall(page);
  const recording = await download(page);
  const long = findSpikes(recording).filter(({ frame, intervalMs }) => frame > 30 && intervalMs > 0.9 * STALL_MS);
  expect(long).toMatchObject([{ evidence: expect.stringContaining('"update > physics" took') }]);
  expect(recording.frames.hidden).toContain(1);
});

it('says that a game is warming up while the garbage of its start is in the figures', async () => {
  const page = await open('garbage=300000', {}, () =>
    addEventListener('load', () => setTimeout(() => (game.garbageBytes = 0), 1500)),
  );
  await page.evaluate(() => {
    const verdict = document.querySelector('framemem-hud').shadowRoot.querySelector('.verdict');
    window.verdicts = new Set([verdict.textContent]);
    new MutationObserver(() => verdicts.add(verdict.textContent)).observe(verdict, {
      characterData: true,
      subtree: true,
    });
  });
  await expectText(page, '.verdict', /Low garbage/);
  expect(await page.evaluate(() => [...verdicts])).toEqual(['Warming up', 'Low garbage']);
});
