import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Phase } from '../../demo/game/state.js';
import { useDemo } from './site.js';

// The bytes follow from how many ticks a frame runs, and from what V8 has optimised by then. So the page gets the clock
// of a 60 Hz display, however slow this machine is, and V8 compiles in the page's own thread.
const STEADY_V8 = '--no-concurrent-recompilation --no-concurrent-osr --sampling-heap-profiler-suppress-randomness';
const LIMIT_BYTES = 4000;
/** With two ticks each, these are ten seconds of play. A real display would have warmed V8 with twice as many. */
const WARM_FRAMES = 300;

const open = useDemo([`--js-flags=${STEADY_V8}`]);

/** Runs in the page. On the real audio clock, slow frames would each schedule more of the music's notes. */
function takeOverAudioClock() {
  Object.defineProperty(BaseAudioContext.prototype, 'currentTime', { get: () => performance.now() / 1000 });
}

const sizeOf = (node): number => node.children.reduce((sum, child) => sum + sizeOf(child), node.selfSize);

/** Everything that the page allocates, HUD and Pixi included, by the browser's own heap sampler. */
async function bytesPerFrame(search: string, frames: number, start?: (page: Page) => Promise<void>) {
  const page = await open(search, { beforeLoad: takeOverAudioClock });
  const cdp = await page.context().newCDPSession(page);
  // Playwright's own `evaluate` would add garbage.
  const evaluate = (expression: string) => cdp.send('Runtime.evaluate', { expression, awaitPromise: true });
  await evaluate(`showFrames(${WARM_FRAMES}, 2)`);
  expect(await page.evaluate(() => demo.hud.collapsed)).toBe(false);
  await start?.(page);

  await cdp.send('HeapProfiler.startSampling', {
    samplingInterval: 256,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await evaluate(`showFrames(${frames}, 1)`);
  const { profile } = await cdp.send('HeapProfiler.stopSampling');
  return sizeOf(profile.head) / frames;
}

test('the page makes at most 4 kB a frame, and no more with more particles', { timeout: 600_000 }, async () => {
  const bytes = await bytesPerFrame('?autoplay&stress=10000', 100);
  expect(bytes).toBeLessThan(LIMIT_BYTES);
  // One boxed number for each new particle would add at least 4 kB.
  const stressed = await bytesPerFrame('?autoplay&stress=40000', 100);
  expect(stressed).toBeLessThan(Math.min(LIMIT_BYTES, bytes + 1500));
});

test('so does a rewind through the thickest attack, with its sound', { timeout: 600_000, tags: 'soak' }, async () => {
  const bytes = await bytesPerFrame('?autoplay&seed=1', 100, async (page) => {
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
    await page.evaluate('showFrames(5, 1)');
    expect(await page.evaluate('[demo.game.direction, demo.game.scene.bullets.count > 2000]')).toEqual([-1, true]);
  });
  expect(bytes).toBeLessThan(LIMIT_BYTES);
});

test('control: on the heap it makes several times that', { timeout: 600_000 }, async () => {
  expect(await bytesPerFrame('?autoplay&stress=10000&storage=heap', 20)).toBeGreaterThan(3 * LIMIT_BYTES);
});
