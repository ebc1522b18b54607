import { computeStatistics, findSpikes, readRecording } from 'framemem/profiler';
import { expect, it, onTestFinished } from 'vitest';
import { serveSite } from '../support/site.js';
import { launchFirefox } from './firefox.js';

it('works in Firefox, and says what it cannot measure there', { timeout: 600_000 }, async () => {
  const site = await serveSite('test/hud/pages');
  onTestFinished(() => site.close());
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.setViewport({ width: 800, height: 900 });
  await page.goto(`${site.url}game.html?calls&garbage=1000000`);
  const inHud = async (selector) =>
    (
      await page.evaluateHandle((it) => document.querySelector('framemem-hud').shadowRoot.querySelector(it), selector)
    ).asElement();
  const textOf = async (selector) => (await inHud(selector)).evaluate((node) => node.textContent);

  await page.evaluate(async () => {
    await game.runFrames(90);
    game.stallMs = 900;
    await game.runFrames(30);
  });
  await (await inHud('[aria-label=Pause]')).click();
  expect(await textOf('.tiles')).toMatch(/\d+ fps.*Garbage \/ frameunavailable.*GC marksunavailable/);
  expect(await textOf('.verdict')).toBe('Heap unknown');
  expect(await textOf('.allocator')).toBe('frame250 kB250 kB1.00 MB320 kB');
  expect(await (await inHud('.hud')).boundingBox()).toMatchObject({ y: 8, width: 340 });
  await page.click('framemem-hud >>> .spike::-p-text(physics)');
  expect(await textOf('.breakdown')).toMatch(/Slow section.*Heap growthunavailableCollectionunavailable/);

  const recording = readRecording(await page.evaluate(() => globalThis[Symbol.for('framemem.recorders')][0].stop()));
  expect(computeStatistics(recording)).toMatchObject({ gcFrames: Number.NaN, heapGrowthBytesPerFrame: Number.NaN });
  expect(findSpikes(recording).filter(({ frame, intervalMs }) => frame > 80 && intervalMs > 800)).toMatchObject([
    { cause: 'slow-section' },
  ]);
  expect(errors).toEqual([]);
});
