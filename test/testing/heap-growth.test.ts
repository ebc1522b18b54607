import { measureGarbage } from 'framemem/testing';
import { expect, test, vi } from 'vitest';

const swept = vi.hoisted(() => ({ bytes: 0 }));

// V8 cannot be made to sweep on cue, so this reports what it does when it sweeps: a space shrinks with no collection.
vi.mock('node:v8', async (original) => {
  const v8 = await original<typeof import('node:v8')>();
  const shrink = (space) =>
    space.space_name === 'old_space' ? { ...space, space_used_size: space.space_used_size - swept.bytes } : space;
  return { ...v8, getHeapSpaceStatistics: () => v8.getHeapSpaceStatistics().map(shrink) };
});

test('old objects that are freed meanwhile hide no new garbage', () => {
  const kept = [[]];
  const tick = () => {
    kept[0] = new Array(10);
    swept.bytes += 1000;
  };
  expect(measureGarbage(tick, { warmupCalls: 0, calls: 200 }).heapBytesPerCall).toBeGreaterThan(100);
});
