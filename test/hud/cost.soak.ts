import { expect, it } from 'vitest';
import { HUD_LIMITS, measureHudCost } from '../../bench/hud-cost.js';

it('allocates at most 1 kB per frame from its first frame on, with sections and allocators', async () => {
  // Long enough that explaining a few of the machine's own hiccups does not decide it.
  const [{ bytesPerFrame }] = await measureHudCost({
    frames: 1200,
    rounds: 1,
    phases: ['first'],
    setups: ['detailed'],
  });
  // Each frame abandons one object to notice collections, so a figure near 0 would be a broken measurement.
  expect(bytesPerFrame).toBeGreaterThan(50);
  expect(bytesPerFrame).toBeLessThanOrEqual(HUD_LIMITS.bytesPerFrame);
});
