import { expect, it } from 'vitest';
import { expectText, useGamePage } from './game-page.js';
import { expectCollectionsFlagged, traceFrames } from './traced-frames.js';

const open = useGamePage();

// gc-detection.soak.ts has the other rates, and the other ways to attach the HUD.
it('flags the frames that collect at 1 MB per frame', async () =>
  expectCollectionsFlagged(await open('garbage=1000000&calls'), 240));

it('shows a clean page as clean, and estimates the garbage once it makes some', async () => {
  const page = await open('calls');
  await expectText(page, '.verdict', /Low garbage/);
  const clean = await traceFrames(page, 120);
  expect(clean.statistics.gcFrames).toBeLessThanOrEqual(clean.collected + 1);
  expect(clean.statistics.heapGrowthBytesPerFrame).toBeLessThan(16_000);

  await page.evaluate(() => (game.garbageBytes = 100_000));
  const { heapGrowthBytesPerFrame } = (await traceFrames(page, 120)).statistics;
  expect(heapGrowthBytesPerFrame).toBeGreaterThan(80_000);
  expect(heapGrowthBytesPerFrame).toBeLessThan(130_000);
  await expectText(page, '.verdict', /High garbage/);
});
