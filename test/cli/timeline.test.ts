import { describe, expect, test } from 'vitest';
import { explainSpikes } from '../../src/cli/findings/spikes.js';
import { Delays } from '../../src/cli/trace/delays.js';
import { inTimeOrder, type Trace } from '../../src/cli/trace/events.js';
import { findLoop } from '../../src/cli/trace/loop.js';
import { timelineOf } from '../../src/cli/trace/timeline.js';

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
    event('RunTask', atMs, {}, 2.5),
    event('FireAnimationFrame', atMs, {}, 1),
    event('FireAnimationFrame', atMs + 1, {}, 1),
    event('UpdateCounters', atMs + 2, { data: { jsHeapSizeUsed: heapBytes } }),
    event('Commit', atMs + 2, { frameSeqId: index }),
  ];
};

function traceOf(parts): Trace {
  const events = parts.flat().sort(inTimeOrder);
  return { events, threads: [{ workerId: '', url: '', events }], pid: 1, toPageMs: (us) => us / 1000 };
}

function read(...parts) {
  const trace = traceOf(parts);
  return timelineOf(trace, findLoop(trace)).recording;
}

test('a frame runs from refresh to refresh, however late and however many its callbacks', () => {
  const { frames } = read(frame(1, 0), frame(2, 0), frame(3, 0, 15), frame(6, 0), frame(7, 0));
  expect([...frames.intervalMs]).toEqual([20, 60, 20]);
  expect([...frames.delayMs]).toEqual([1, 15, 1]);
  expect([...frames.workMs]).toEqual([2, 2, 2]);
});

describe('a stall after which Chrome hands out past refreshes, so that no timestamp is missing', () => {
  function spikesWith(stalled) {
    const frames = Array.from({ length: 30 }, (_, index) => stalled[index] ?? frame(index, 0));
    const trace = traceOf(frames);
    const loop = findLoop(trace);
    const { recording } = timelineOf(trace, loop);
    expect(recording.refreshHz).toBe(50);
    const delays = new Delays(trace, loop.thread, recording).explain(({ name }) => name);
    return explainSpikes(recording, delays).map(({ startMs, intervalMs, title }) => [startMs, intervalMs, title]);
  }

  test('is a spike in a timer', () => {
    const timer = [event('TimerFire', 204, {}, 50), call('step', 204, 50)];
    const stalled = { 10: [...frame(10, 0), ...timer], 11: frame(11, 0, 34), 12: frame(12, 0, 17) };
    expect(spikesWith(stalled)).toEqual([[200, 54, 'Timer']]);
  });

  test('is a spike in the frame callback', () => {
    const slow = [frame(10, 0)[0], event('RunTask', 200, {}, 35), event('FireAnimationFrame', 200, {}, 35)];
    expect(spikesWith({ 10: slow, 11: frame(11, 0, 15) })).toEqual([[200, 35, 'Frame callback']]);
  });
});

test('bytes that a collection freed still count, and a pause that the trace cut off does not', () => {
  const collection = event('MinorGC', 50, { usedHeapSizeBefore: 1100, usedHeapSizeAfter: 200 }, 3);
  const cutOff = event('MajorGC', 90, { usedHeapSizeBefore: 400 });
  const { frames, gcPauses } = read(frame(1, 1000), frame(2, 1100), collection, frame(3, 300), frame(4, 400), cutOff);
  expect([...frames.heapGrowthBytes]).toEqual([100, 100]);
  expect([...frames.gc]).toEqual([1, 0]);
  expect(gcPauses).toEqual([{ kind: 'minor', startMs: 50, durationMs: 3, heapBeforeBytes: 1100, heapAfterBytes: 200 }]);
});

test.each([
  [1, true],
  [9, false],
])('a pause of 10 ms with %i on a processor is put down to a busy machine: %s', (runningMs, isBusy) => {
  const collection = {
    ...event('MinorGC', 45, { usedHeapSizeBefore: 9, usedHeapSizeAfter: 1 }, 10),
    tdur: 1000 * runningMs,
  };
  const { notices } = read(frame(1, 0), frame(2, 0), collection, frame(3, 0), frame(4, 0));
  expect(notices.join().includes('machine was probably busy')).toBe(isBusy);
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

const call = (functionName: string, atMs: number, durationMs: number) => {
  const data = { functionName, scriptId: '1', url: 'game.js', lineNumber: functionName.length, columnNumber: 1 };
  return event('FunctionCall', atMs, { data }, durationMs);
};

test('with no animation frames, the timer that fires most is the loop, unless it is as slow as a clock', () => {
  const timer = (name: string, everyMs: number) =>
    Array.from({ length: 12 }, (_, run) => [
      event('TimerFire', run * everyMs + name.length, {}, 1),
      call(name, run * everyMs + name.length, 1),
    ]).flat();
  const { refreshHz, frames } = read(timer('step', 25), timer('clocks', 1000).slice(0, 4));
  expect([refreshHz, frames.count]).toEqual([40, 10]);
  expect(findLoop(traceOf(timer('clock', 1000)))).toBeUndefined();
});

test("a callback's work is listed once, and calling it is the browser's", () => {
  const timers = Array.from({ length: 12 }, (_, run) => [
    event('TimerFire', 25 * run, {}, 5),
    call('step', 25 * run, 4),
  ]);
  const trace = traceOf(timers);
  const loop = findLoop(trace);
  expect(new Delays(trace, loop.thread, timelineOf(trace, loop).recording).work(({ name }) => name)).toEqual([
    { title: 'Timer', callback: 'step', msPerFrame: 4 },
    { title: 'Browser work', callback: '', msPerFrame: 1 },
  ]);
});

test('with no tasks, the callbacks that one frame asks for make the next', () => {
  const callbacks = (index: number) =>
    [0, 1].flatMap((order) => [
      event('FireAnimationFrame', 20 * index + order, { data: { id: 2 * index + order } }, 1),
      event('RequestAnimationFrame', 20 * index + order + 0.5, { data: { id: 2 * index + order + 2 } }),
    ]);
  expect([...read(...[1, 2, 3, 4, 5].map(callbacks)).frames.workMs]).toEqual([2, 2, 2]);
});

test('work that reaches into the next frame is not said to take longer than its spike', () => {
  const frames = Array.from({ length: 30 }, (_, index) =>
    index > 10 && index < 15 ? [] : frame(index, 0, index === 15 ? 9 : 1),
  );
  const trace = traceOf([...frames, [event('Layout', 205, {}, 103)]]);
  const loop = findLoop(trace);
  const { recording } = timelineOf(trace, loop);
  const [{ frame: spike, evidence }] = new Delays(trace, loop.thread, recording).explain(String);
  expect([recording.frames.intervalMs[spike], evidence]).toEqual([
    100,
    'Layout took 95.0 ms, against 0.00 ms usually.',
  ]);
});

test("a callback's time says so if it leaves out collections", () => {
  const frames = Array.from({ length: 30 }, (_, index) => (index > 10 && index < 16 ? [] : frame(index, 0)));
  const collection = event('MinorGC', 210, { usedHeapSizeBefore: 9, usedHeapSizeAfter: 1 }, 10);
  const trace = traceOf([...frames, [call('step', 205, 100), collection]]);
  const loop = findLoop(trace);
  const [{ evidence }] = new Delays(trace, loop.thread, timelineOf(trace, loop).recording).explain(({ name }) => name);
  expect(evidence).toBe('Callback in step took 90.0 ms besides collections, against 0.00 ms usually.');
});

describe('a frame that took 120 ms in place of 20', () => {
  /** The events begin at 205 ms. */
  function spikeWith(...events) {
    const frames = Array.from({ length: 30 }, (_, index) => (index > 10 && index < 16 ? [] : frame(index, 0)));
    const trace = traceOf([...frames, events]);
    const loop = findLoop(trace);
    const { recording } = timelineOf(trace, loop);
    const [spike, ...others] = explainSpikes(
      recording,
      new Delays(trace, loop.thread, recording).explain(({ name }) => name),
    );
    expect(others).toEqual([]);
    return `${spike.title}|${spike.callback}`;
  }
  const long = (name: string, args = {}) => event(name, 205, args, 100);
  const step = call('step', 205.1, 99);
  const waiting = { ...step, tdur: 2000 };
  const collection = (ms: number) => event('MajorGC', 206, { usedHeapSizeBefore: 9, usedHeapSizeAfter: 1 }, ms);

  test.each([
    ['Timer|step', [long('TimerFire'), step]],
    ['Timer|step', [long('TimerFire'), step, collection(40)]],
    ['GC pause|', [long('TimerFire'), step, collection(60)]],
    ['Event handler (keydown)|step', [long('EventDispatch', { data: { type: 'keydown' } }), step]],
    ['Message|step', [long('HandlePostMessage'), step]],
    ['Layout|step', [long('TimerFire'), step, event('Layout', 206, {}, 90)]],
    ['Compiling|', [long('v8.compile')]],
    ['Waiting for the GPU|step', [long('TimerFire'), waiting, long('GPUTask')]],
    ['Waiting|step', [long('TimerFire'), waiting]],
    ['Waiting for the GPU|', [long('GPUTask')]],
    ['Outside the page|', [event('TimerFire', 205, {}, 5), call('step', 205, 5)]],
  ])('case %# is "%s"', (cause, events) => {
    expect(spikeWith(...events)).toBe(cause);
  });
});
