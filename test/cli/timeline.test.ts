import { expect, test } from 'vitest';
import type { Trace } from '../../src/cli/browser/trace.js';
import { recordingOf } from '../../src/cli/measure/timeline.js';

const event = (name: string, atMs: number, args = {}, durationMs?: number) => ({
  name,
  pid: 1,
  tid: 1,
  ts: atMs * 1000,
  dur: durationMs && durationMs * 1000,
  args,
});

/** A frame every 20 ms, with two callbacks that start `lateMs` after the refresh and leave the heap at `heapBytes`. */
const frame = (index: number, heapBytes: number, lateMs = 1) => {
  const atMs = 20 * index + lateMs;
  return [
    event('BeginFrame', 20 * index, { frameSeqId: index }),
    event('RunTask', atMs),
    event('FireAnimationFrame', atMs, {}, 1),
    event('FireAnimationFrame', atMs + 1, {}, 1),
    event('UpdateCounters', atMs + 2, { data: { jsHeapSizeUsed: heapBytes } }),
    event('Commit', atMs + 2, { frameSeqId: index }),
  ];
};

function read(...parts) {
  const events = parts.flat();
  const trace: Trace = { events, main: events, pid: 1, toPageMs: (us) => us / 1000, overflowed: false };
  return recordingOf(trace, 50);
}

test('a frame runs from refresh to refresh, however late and however many its callbacks', () => {
  const { frames } = read(frame(1, 0), frame(2, 0), frame(3, 0, 15), frame(6, 0), frame(7, 0));
  expect([...frames.intervalMs]).toEqual([20, 60, 20]);
  expect([...frames.delayMs]).toEqual([1, 15, 1]);
  expect([...frames.workMs]).toEqual([2, 2, 2]);
});

test('bytes that a collection freed still count, and a pause that the trace cut off does not', () => {
  const collection = event('MinorGC', 50, { usedHeapSizeBefore: 1100, usedHeapSizeAfter: 200 }, 3);
  const cutOff = event('MajorGC', 90, { usedHeapSizeBefore: 400 });
  const { frames, gcPauses } = read(frame(1, 1000), frame(2, 1100), collection, frame(3, 300), frame(4, 400), cutOff);
  expect([...frames.heapGrowthBytes]).toEqual([100, 100]);
  expect([...frames.gc]).toEqual([1, 0]);
  expect(gcPauses).toEqual([{ kind: 'minor', startMs: 50, durationMs: 3, heapBeforeBytes: 1100, heapAfterBytes: 200 }]);
});

test('memory that is reserved and handed back is no allocation', () => {
  const { frames } = read(frame(1, 1000), frame(2, 400_000), frame(3, 1200), frame(4, 1300), frame(5, 1400));
  expect(frames.heapGrowthBytes.reduce((total, bytes) => total + bytes)).toBe(300);
});

test('the page that marking reserves is no allocation', () => {
  const type = 'finalize incremental marking via task';
  const collection = event('MajorGC', 50, { type, usedHeapSizeBefore: 263_244, usedHeapSizeAfter: 200 }, 3);
  const { frames } = read(frame(1, 1000), frame(2, 1100), collection, frame(3, 300), frame(4, 400));
  expect([...frames.heapGrowthBytes]).toEqual([100, 100]);
});

test('a last frame that the end of the trace delayed and cut off is no spike', () => {
  const { frames } = read(frame(1, 0), frame(2, 0), frame(3, 0), frame(4, 0), frame(5, 0, 18).slice(0, -1));
  expect([...frames.intervalMs]).toEqual([20, 20]);
});
