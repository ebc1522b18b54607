import fc from 'fast-check';
import {
  computeStatistics,
  createRecording,
  estimateRefreshHz,
  findSpikes,
  formatBytes,
  formatCount,
  formatMoment,
  formatMs,
  Recorder,
  readRecording,
  sectionTotals,
  suggestCapacity,
  writeRecording,
} from 'framemem/profiler';
import { describe, expect, it } from 'vitest';
import { isFullByDesign } from '../../src/profiler/analysis/allocators.js';
import { simulate } from './simulation.js';

it.each([100, 5000])('takes nearest-rank percentiles of %i frames', (count) => {
  const recording = createRecording(count, 50);
  for (let frame = 0; frame < count; frame++) recording.frames.intervalMs[frame] = 1 + ((frame * 37) % 100);
  const expected = { p50Ms: 50, p95Ms: 95, p99Ms: 99, worstMs: 100, missedFrames: 0.7 * count };
  expect(computeStatistics(recording)).toMatchObject(expected);
});

it('has no figures for no frames', () => {
  expect(computeStatistics(createRecording(0))).toMatchObject({ frames: 0, p50Ms: Number.NaN, missedFrames: 0 });
  expect(findSpikes(createRecording(0))).toEqual([]);
});

it('reads 144 Hz from a clock that steps by 1 ms', () => {
  const stamps = Array.from({ length: 91 }, (_, frame) => Math.floor((frame * 1000) / 144));
  expect(estimateRefreshHz(stamps.slice(1).map((stamp, frame) => stamp - stamps[frame]))).toBe(144);
});

describe('the cause of a spike', () => {
  /** 100 frames, of which frame 50 takes 45 ms longer, inside a section or outside all of them. */
  function spiked(where: 'inside' | 'outside') {
    const { recorder, run, section, clock } = simulate();
    run(101, (frame) => {
      section('update', 1, () => section('paths', frame === 50 && where === 'inside' ? 47 : 2));
      if (frame === 50 && where === 'outside') clock.nowMs += 45;
    });
    return { ...recorder.snapshot(), gcObservable: true };
  }
  const explained = (recording) => findSpikes(recording).map(({ cause, evidence }) => `${cause}: ${evidence}`);

  it('is the innermost slow section', () => {
    expect(explained(spiked('inside'))).toEqual([
      'slow-section: "update > paths" took 47.0 ms, against 2.0 ms usually.',
    ]);
  });

  it('is unknown, with what was ruled out', () => {
    expect(explained(spiked('outside'))).toEqual([
      "unknown: No collection was seen. The frame's own code took 48.0 ms.",
    ]);
  });

  it('is probably GC when a rare mark falls on it and the heap is large enough, and the section is named too', () => {
    const recording = spiked('inside');
    recording.frames.gc[50] = 1;
    recording.frames.heapBytes.fill(130e6).fill(80e6, 50);
    expect(explained(recording)[0]).toMatch(/^probable-gc: .* fell by 50.0 MB. 0% of .* 72 ms. "update > paths"/);
  });

  it.each([
    ['a small heap', 12e6, 6e6],
    ['a heap that is mostly buffers', 506e6, 500e6],
    ['a heap of unknown size', Number.NaN, Number.NaN],
  ])('is the section, despite a mark and a burst, on %s', (_, before, after) => {
    const recording = spiked('inside');
    recording.frames.gc[50] = 1;
    recording.frames.heapBytes.fill(before).fill(after, 50);
    recording.frames.heapGrowthBytes.fill(1000)[50] = 5e6;
    expect(explained(recording)[0]).toMatch(/^slow-section: "update > paths"/);
  });

  it('is unknown when neither the collection nor the burst in it could have been that long', () => {
    const recording = spiked('outside');
    recording.frames.intervalMs[50] = 400;
    recording.frames.gc[50] = 1;
    recording.frames.heapBytes.fill(12e6).fill(6e6, 50);
    recording.frames.heapGrowthBytes.fill(1000)[50] = 2e6;
    expect(explained(recording)[0]).toMatch(/^unknown: A collection ran, but one is unlikely to take this long/);
  });

  it.each([
    [15, 'slow-section'],
    [30, 'gc'],
  ])('goes to the larger part of a slow section that held a measured pause of %i ms', (durationMs, cause) => {
    const recording = spiked('inside');
    const startMs = recording.frames.startMs[50] + 5;
    const gcPauses = [{ kind: 'major', startMs, durationMs, heapBeforeBytes: 9e6, heapAfterBytes: 2e6 }];
    expect(findSpikes({ ...recording, gcPauses })).toMatchObject([{ cause }]);
  });

  it('is still the section when every frame has a mark', () => {
    const recording = spiked('inside');
    recording.frames.gc.fill(1);
    recording.frames.heapBytes.fill(130e6).fill(80e6, 50);
    expect(explained(recording)[0]).toMatch(/^slow-section: .*100% of/);
  });

  it('is a measured pause only if that was long enough', () => {
    const recording = spiked('outside');
    recording.frames.gc[50] = 1;
    const pause = {
      kind: 'major',
      startMs: recording.frames.startMs[50] + 5,
      heapBeforeBytes: 9e6,
      heapAfterBytes: 2e6,
    };
    expect(explained({ ...recording, gcPauses: [{ ...pause, durationMs: 40 }] })).toEqual([
      'gc: A major collection took 40.0 ms and freed 7.00 MB.',
    ]);
    expect(explained({ ...recording, gcPauses: [{ ...pause, durationMs: 0.2 }] })[0]).toMatch(/^unknown/);
  });
});

it('finds the same spikes, at the same times, while live, in any copy and in its file', () => {
  const shown = (spikes) => spikes.map((it) => [formatMoment(it.startMs), formatMs(it.intervalMs), it.typicalMs]);
  // Stretches at one pace, on Chromium's clock. Many frames lie right at 1.5 times the budget or their neighbours.
  const stretch = fc.tuple(fc.constantFrom(1, 1, 1.5, 2, 3, 6.99), fc.integer({ min: 1, max: 20 }));
  const property = fc.property(fc.array(stretch, { minLength: 10 }), fc.nat(), fc.nat(), (stretches, start, extra) => {
    const { recorder, clock } = simulate({ refreshHz: 60 });
    let exactMs = 1000;
    const play = (refreshes) => {
      exactMs += (refreshes * 1000) / 60;
      clock.nowMs = Math.round(exactMs * 10) / 10;
      recorder.displayFrame(clock.nowMs);
    };
    for (const [refreshes, frames] of [[1, 30], ...stretches]) for (let at = 0; at < frames; at++) play(refreshes);
    const to = recorder.live.frames.count;
    const from = start % to;
    const copy = recorder.snapshot(to - from);
    for (let frame = 0; frame < extra % 30; frame++) play(3);
    const live = shown(findSpikes(recorder.live, from, to));
    expect(shown(findSpikes(copy))).toEqual(live);
    expect(shown(findSpikes(readRecording(writeRecording(copy))))).toEqual(shown(findSpikes(copy)));
    recorder.dispose();
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

it('takes only the first frames of a slowdown for spikes, also once those before them have left the history', () => {
  const { recorder, run, clock } = simulate();
  run(8192, (frame) => (clock.nowMs += frame >= 4090 ? 40 : 0));
  expect(findSpikes(recorder.live).map(({ frame }) => frame)).toEqual([4090, 4091, 4092]);
  run(1);
  expect([recorder.droppedFrames, findSpikes(recorder.live)]).toEqual([4096, []]);
});

it('suggests a quarter more than the peak, or double a capacity that refused', () => {
  expect([suggestCapacity(0, 9, 0), suggestCapacity(6970, 20_000, 0), suggestCapacity(500, 500, 1)]).toEqual([
    1, 8800, 1000,
  ]);
});

it('takes a pool of one row as meant to be full, until it refuses a spawn', () => {
  const player = { kind: 'Pool', capacity: 1 };
  expect([isFullByDesign(player, 0), isFullByDesign(player, 1), isFullByDesign({ ...player, capacity: 2 }, 0)]).toEqual(
    [true, false, false],
  );
});

it('formats figures, and never shows a missing one as 0', () => {
  expect([0, 999, 999.6, 12_340, 5e6, Number.NaN].map(formatBytes).join()).toBe(
    '0 B,999 B,1.00 kB,12.3 kB,5.00 MB,unavailable',
  );
  expect([0.05, 16.667, 300, Number.NaN].map(formatMs).join()).toBe('0.05 ms,16.7 ms,300 ms,unavailable');
  expect([0, 9999.9999999, 65_257].map(formatMoment).join()).toBe('0:00.00,0:10.00,1:05.25');
  expect([0, 999, 1000, -100, -1_234_567].map(formatCount).join(' ')).toBe('0 999 1,000 -100 -1,234,567');
});

it('cuts a range to the frames that exist, and invents none', () => {
  const { recorder, run, section } = simulate({ refreshHz: 60 });
  run(40, (frame) => section('update', frame === 20 ? 100 : 1));
  for (const recording of [recorder.live, recorder.snapshot()]) {
    for (const analyse of [computeStatistics, findSpikes, sectionTotals]) {
      expect(analyse(recording, -60, 100)).toEqual(analyse(recording));
      expect(() => analyse(recording, 0.5)).toThrow(/whole numbers, not 0.5/);
    }
  }
  expect(() => recorder.snapshot(Number.NaN)).toThrow(/whole numbers, not NaN/);
});

it('names an argument of the wrong kind', () => {
  expect(() => new Recorder({ gauges: [] } as never)).toThrow(/new Recorder\(\{ memory \}\)/);
  expect(() => new Recorder({ refreshHZ: 60 })).toThrow('no option "refreshHZ". Did you mean "refreshHz"?');
  expect(() => readRecording(new ArrayBuffer(8) as never)).toThrow(/text or a Uint8Array/);
});
