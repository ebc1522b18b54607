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
  summarizeAllocators,
  writeRecording,
} from 'framemem/profiler';
import { describe, expect, it } from 'vitest';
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
  /** 100 frames, of which frame 50 takes 45 ms longer, inside a section, outside all of them or after the frame. */
  function spiked(where: 'inside' | 'outside' | 'after') {
    const { recorder, run, section, clock } = simulate();
    run(101, (frame) => {
      section('update', 1, () => section('paths', frame === 50 && where === 'inside' ? 47 : 2));
      if (frame === 50 && where === 'outside') clock.nowMs += 45;
      if (frame === 50 && where === 'after') {
        recorder.endFrame();
        clock.nowMs += 45;
      }
    });
    return { ...recorder.snapshot(), gcObservable: true };
  }
  const explained = (recording) => findSpikes(recording).map(({ cause, evidence }) => `${cause}: ${evidence}`);

  it('is the innermost slow section', () => {
    expect(explained(spiked('inside'))).toEqual([
      'slow-section: "update > paths" took 47.0 ms, against 2.0 ms usually.',
    ]);
  });

  /** Marks collections in frames 20 and 50, and gives the heap's size after each and just before the second. */
  function collected(recording, firstLeftMb: number, topMb: number, leftMb: number) {
    const { gc, heapBytes } = recording.frames;
    gc[20] = gc[50] = 1;
    heapBytes.fill(firstLeftMb * 1e6).fill(topMb * 1e6, 40);
    heapBytes.fill(leftMb * 1e6, 50);
    return recording;
  }

  it("is the frame's own code when the time is in no section", () => {
    expect(explained(spiked('outside'))).toEqual(['slow-frame: It took 48.0 ms, against 3.0 ms usually.']);
  });

  it.each([
    [20, 'slow-frame'],
    [30, 'slow-section'],
  ])('goes to the larger part of a frame whose section took %i of 50 ms', (sectionMs, cause) => {
    const { recorder, run, section, clock } = simulate();
    run(101, (frame) => {
      section('paths', frame === 50 ? sectionMs : 0);
      if (frame === 50) clock.nowMs += 50 - sectionMs;
    });
    expect(findSpikes(recorder.snapshot())).toMatchObject([{ cause }]);
  });

  it('is unknown, with what was ruled out', () => {
    expect(explained(spiked('after'))).toEqual(['unknown: No collection was seen. The code took 3.0 ms.']);
  });

  it('is probably GC when the code was quick, and a rare collection changed what survives', () => {
    expect(explained(collected(spiked('after'), 130, 140, 80))).toEqual([
      'probable-gc: A collection ran, for up to an estimated 52 ms.',
    ]);
  });

  it.each([
    ['inside', /^slow-section: "update > paths" took 47.0 ms.* A collection ran/],
    ['outside', /^slow-frame: It took 48.0 ms.* A collection ran/],
  ])('is the code that was measured %s a section, however long a collection is estimated to be', (where, expected) => {
    expect(explained(collected(spiked(where), 130, 140, 80))[0]).toMatch(expected);
  });

  it.each([
    ['a small heap', 6, 12, 6],
    ['short-lived objects beside a large buffer', 506, 546, 506],
    ['a heap of unknown size', Number.NaN, Number.NaN, Number.NaN],
  ])('is unknown, despite a mark and a small burst, with %s', (_, ...sizes) => {
    const recording = collected(spiked('after'), ...sizes);
    recording.frames.heapGrowthBytes.fill(1000)[50] = 1.5e6;
    expect(explained(recording)[0]).toMatch(/^unknown: A collection ran, with no sign that it was long/);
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

  it('is no collection when every frame has a mark', () => {
    const recording = collected(spiked('after'), 130, 140, 80);
    recording.frames.gc.fill(1);
    expect(explained(recording)[0]).toMatch(/^unknown/);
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

it.each([
  ['one row', 1, [0, 1], 0, Number.NaN],
  ['one row that refused a spawn', 1, [1, 1], 1, 2],
  ['two rows that are always taken', 2, [2, 2], 0, Number.NaN],
  ['two rows that are taken at times', 2, [1, 2], 0, 3],
])('suggests a capacity for a pool of %s only if it may need one', (_, capacity, used, refused, suggestedCapacity) => {
  const allocators = [{ kind: 'Pool', name: 'ships', capacity, used, refusals: [0, refused] }];
  expect(summarizeAllocators({ ...createRecording(2), allocators })).toMatchObject([{ suggestedCapacity }]);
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
