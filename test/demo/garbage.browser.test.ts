import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Phase } from '../../demo/game/state.js';
import { useDemo } from './site.js';

const open = useDemo();

const LIMIT_BYTES = 4000;
/** Ten seconds hold 600 frames on a GPU. A slow machine gets the time for this many, because V8 warms up by calls. */
const WARM_FRAMES = 250;

const sizeOf = (node): number => node.children.reduce((sum, child) => sum + sizeOf(child), node.selfSize);

/** Everything that the page allocates, HUD and Pixi included, by the browser's own heap sampler. */
async function bytesPerFrame(search: string, frames: number, start?: (page: Page) => Promise<void>) {
  const page = await open(search, { realFrames: true });
  const cdp = await page.context().newCDPSession(page);
  const evaluate = (expression: string) => cdp.send('Runtime.evaluate', { expression, awaitPromise: true });
  await evaluate(`window.until = (done) => new Promise((resolve) => {
    const check = () => (done() ? resolve() : requestAnimationFrame(check));
    check();
  })`);
  await evaluate(`{ let left = ${WARM_FRAMES}; until(() => left-- <= 0 && performance.now() > 10000); }`);
  expect(await page.evaluate(() => demo.hud.collapsed)).toBe(false);
  await start?.(page);

  await cdp.send('HeapProfiler.startSampling', {
    samplingInterval: 256,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await evaluate(`{ let left = ${frames}; until(() => left-- === 0); }`);
  const { profile } = await cdp.send('HeapProfiler.stopSampling');
  await page.goto('about:blank');
  return sizeOf(profile.head) / frames;
}

test('the page makes at most 4 kB a frame, and no more with more particles', { timeout: 600_000 }, async () => {
  const bytes = await bytesPerFrame('?autoplay&stress=10000', 100);
  expect(bytes).toBeLessThan(LIMIT_BYTES);
  // One boxed number for each new particle would add at least 4 kB.
  const stressed = await bytesPerFrame('?autoplay&stress=40000', 100);
  expect(stressed).toBeLessThan(Math.min(LIMIT_BYTES, bytes + 1500));
});

test('so does a rewind through the thickest attack, with its sound', { timeout: 600_000 }, async () => {
  const bytes = await bytesPerFrame('?autoplay&seed=1', 50, async (page) => {
    await page.keyboard.press('Enter');
    await page.evaluate(`{
      const { game } = demo;
      game.loadLevel(2);
      game.state.phase = ${Phase.Warning};
      game.scene.Player.shield[game.scene.player] = 1e6;
      for (let tick = 0; tick < 900; tick++) game.tick();
    }`);
    await page.keyboard.down('c');
    // The echoes get their buffers when they are first drawn.
    await page.evaluate('{ let left = 5; until(() => left-- === 0); }');
    expect(await page.evaluate('[demo.game.direction, demo.game.scene.bullets.count > 2000]')).toEqual([-1, true]);
  });
  expect(bytes).toBeLessThan(LIMIT_BYTES);
});

test('control: on the heap it makes several times that', { timeout: 600_000 }, async () => {
  expect(await bytesPerFrame('?autoplay&stress=10000&storage=heap', 20)).toBeGreaterThan(3 * LIMIT_BYTES);
});
