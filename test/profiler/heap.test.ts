import { computeStatistics, describeGrowth, findSpikes, readRecording, writeRecording } from 'framemem/profiler';
import { expect, it, onTestFinished, vi } from 'vitest';
import { simulate } from './simulation.js';

/** Chromium's side: a heap figure that is refreshed every 50 ms, and collections that finalise every sentinel. */
function simulateChromium({ frozen = false } = {}) {
  const heap = { bytes: 20_000_000, shown: 20_000_000, shownAtMs: 0, readings: 0 };
  const sentinels: number[] = [];
  let finalise = (_: number) => {};
  vi.stubGlobal(
    'FinalizationRegistry',
    class {
      constructor(callback) {
        finalise = callback;
      }
      register(_, held) {
        sentinels.push(held);
      }
    },
  );
  const get = () => {
    heap.readings++;
    if (!frozen && performance.now() - heap.shownAtMs >= 50) {
      Object.assign(heap, { shown: heap.bytes, shownAtMs: performance.now() });
    }
    return { usedJSHeapSize: heap.shown };
  };
  Object.defineProperty(performance, 'memory', { get, configurable: true });
  onTestFinished(() => {
    Reflect.deleteProperty(performance, 'memory');
    vi.unstubAllGlobals();
  });
  const collect = () => {
    heap.bytes = 20_000_000;
    for (const held of sentinels.splice(0).reverse()) finalise(held);
  };
  return { ...simulate(), heap, collect };
}

const marked = ({ frames }) => [...frames.gc].flatMap((gc, frame) => (gc ? [frame] : []));

it('measures growth between collections, and marks the frames that held one', () => {
  const { recorder, run, heap, collect } = simulateChromium();
  run(100, (frame) => {
    heap.bytes += 100_000;
    if (frame % 30 === 20) collect();
  });
  expect(marked(recorder.snapshot())).toEqual([20, 50, 80]);
  expect(computeStatistics(recorder.snapshot()).heapGrowthBytesPerFrame).toBe(100_000);
});

it('reads a calm heap five times a second, and follows it closely once it grows', () => {
  const { recorder, run, heap } = simulateChromium();
  run(120, () => (heap.bytes += 1000));
  heap.readings = 0;
  run(120, () => (heap.bytes += 1000));
  expect(heap.readings).toBe(10);
  expect(computeStatistics(recorder.snapshot()).heapGrowthBytesPerFrame).toBe(1000);
  run(120, () => (heap.bytes += 100_000));
  expect(heap.readings).toBeGreaterThan(35);
  expect(computeStatistics(recorder.snapshot(100)).heapGrowthBytesPerFrame).toBe(100_000);
});

it('gives no figure, and not a small one, when every frame collects', () => {
  const { recorder, run, heap, collect } = simulateChromium();
  run(100, (frame) => {
    collect();
    heap.bytes += frame;
  });
  expect(computeStatistics(recorder.snapshot())).toMatchObject({ heapGrowthBytesPerFrame: Number.NaN, gcFrames: 98 });
  const saved = computeStatistics(readRecording(writeRecording(recorder.snapshot())));
  expect(describeGrowth(saved)).toEqual({ figure: 'too fast to read', note: 'GC runs constantly' });
});

it('marks a fall of the heap that no sentinel reported', () => {
  const { recorder, run, heap, clock } = simulateChromium();
  run(100, (frame) => {
    heap.bytes += frame === 50 ? -4_000_000 : 1000;
    if (frame === 50) clock.nowMs += 25;
  });
  expect(marked(recorder.snapshot())).toEqual([50]);
});

it('files a burst under the frame that it slowed', () => {
  const { recorder, run, heap, clock } = simulateChromium();
  run(100, (frame) => {
    heap.bytes += frame === 50 ? 8_000_000 : 1000;
    recorder.endFrame();
    if (frame === 50) clock.nowMs += 25;
  });
  expect(findSpikes(recorder.snapshot())).toMatchObject([
    { frame: 50, cause: 'allocation-burst', evidence: 'The heap grew by 8.00 MB, against 1.00 kB usually.' },
  ]);
});

it('treats a frozen heap figure as unavailable', () => {
  const { recorder, run, heap } = simulateChromium({ frozen: true });
  run(200, () => (heap.bytes += 100_000));
  const { heapBytes, heapGrowthBytes } = recorder.snapshot().frames;
  expect([...heapBytes, ...heapGrowthBytes].every(Number.isNaN)).toBe(true);
});

it('has no heap figures and no count of collections without performance.memory', () => {
  const { recorder, run } = simulate();
  run(50);
  const unavailable = { heapGrowthBytesPerFrame: Number.NaN, gcFrames: Number.NaN };
  expect(computeStatistics(recorder.snapshot())).toMatchObject(unavailable);
});
