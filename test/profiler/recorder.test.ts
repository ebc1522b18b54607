import { Arena, FrameMemory, Pool } from 'framemem';
import {
  computeStatistics,
  findSpikes,
  RECORDERS_KEY,
  Recorder,
  readRecording,
  sectionTotals,
  summarizeAllocators,
} from 'framemem/profiler';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { simulate } from './simulation.js';

const createMemory = () => new FrameMemory({ frameBytes: 4096, levelBytes: 1 << 16 });
const createPool = (memory, name, capacity) => new Pool(memory.level, { name, capacity, columns: { x: Uint8Array } });

describe('frames', () => {
  it.each([50, 60, 75, 120, 144, 165, 240])('measures a %i Hz display', (hz) => {
    const { recorder, run } = simulate({}, hz);
    run(40);
    expect(recorder.refreshIsKnown).toBe(true);
    expect(recorder.snapshot().refreshHz).toBe(hz);
  });

  it('counts a 14 ms frame as missed at 144 Hz, and not at 60 Hz', () => {
    for (const [hz, missed] of [
      [144, 1],
      [60, 0],
    ]) {
      const { recorder, clock, run } = simulate({}, hz);
      run(100, (frame) => {
        if (frame === 70) clock.nowMs += 13.7;
      });
      expect(computeStatistics(recorder.snapshot()).missedFrames).toBe(missed);
    }
  });

  it('does not take a slow game for a slow display', () => {
    const { recorder, clock, run } = simulate({}, 120);
    run(60);
    run(600, () => (clock.nowMs += 10));
    expect(recorder.live.refreshHz).toBe(120);
    const slow = simulate();
    slow.run(200, () => (slow.clock.nowMs += 20));
    const recording = slow.recorder.snapshot();
    expect(computeStatistics(recording)).toMatchObject({ missedFrames: 199, frames: 199 });
    expect(findSpikes(recording)).toEqual([]);
    expect(recording.notices.join()).toContain('60 Hz is assumed');
  });

  it('follows the window to a slower display', () => {
    const { recorder, clock, run } = simulate({}, 144);
    run(60);
    for (let frame = 0; frame < 400; frame++) {
      clock.nowMs += 1000 / 60;
      recorder.beginFrame(clock.nowMs);
    }
    expect(recorder.live.refreshHz).toBe(60);
  });

  it('sees no spike in 30 s of a hidden tab, and one in a visible stall of 300 ms', () => {
    const document = Object.assign(new EventTarget(), { hidden: false });
    vi.stubGlobal('document', document);
    onTestFinished(() => void vi.unstubAllGlobals());
    const { recorder, clock, run } = simulate();
    const setHidden = (hidden) => Object.assign(document, { hidden }).dispatchEvent(new Event('visibilitychange'));
    run(50);
    setHidden(true);
    clock.nowMs += 30_000;
    setHidden(false);
    run(50);
    expect(findSpikes(recorder.snapshot())).toEqual([]);
    expect(computeStatistics(recorder.snapshot()).durationMs).toBeCloseTo((98 * 1000) / 60);
    clock.nowMs += 299;
    run(50);
    expect(findSpikes(recorder.snapshot()).map((spike) => Math.round(spike.intervalMs))).toEqual([300]);
    expect(computeStatistics(recorder.snapshot()).worstMs).toBeCloseTo(300);
  });

  it('gives no NaN, and a notice, when a coarse clock repeats timestamps', () => {
    const { recorder, clock } = simulate();
    for (let frame = 0; frame < 200; frame++) {
      clock.nowMs = 1000 + 100 * Math.floor(frame / 6);
      recorder.displayFrame(clock.nowMs);
    }
    const recording = recorder.snapshot();
    const { frames, p50Ms, p95Ms, p99Ms, worstMs, durationMs, budgetMs } = computeStatistics(recording);
    expect([frames, p50Ms, p95Ms, p99Ms, worstMs, durationMs, budgetMs]).toEqual([
      199,
      0,
      100,
      100,
      100,
      3300,
      1000 / 60,
    ]);
    expect(recording.notices.join()).toContain('too coarse');
  });

  describe.each(['before', 'after'])('with the game %s the HUD', (order) => {
    it.each([
      ['every frame', true, () => true],
      ['every frame, without timestamps', false, () => true],
      ['every second frame', true, (frame) => frame % 2 === 0],
      ['every second frame, without timestamps', false, (frame) => frame % 2 === 0],
      ['until it pauses', true, (frame) => frame < 40],
    ])('records each display frame once while it runs %s', (_, stamped, runs) => {
      const { recorder, clock, nextRefresh } = simulate();
      for (let frame = 0; frame <= 100; frame++) {
        const timestampMs = nextRefresh();
        if (order === 'after') recorder.displayFrame(timestampMs);
        if (runs(frame)) {
          recorder.beginFrame(stamped ? timestampMs : undefined);
          clock.nowMs += 5;
          recorder.endFrame();
        }
        if (order === 'before') recorder.displayFrame(timestampMs);
      }
      const { frames } = recorder.snapshot();
      expect(frames.count).toBe(100);
      for (let frame = 0; frame < 100; frame++) {
        expect(frames.intervalMs[frame]).toBeCloseTo(1000 / 60);
        expect(Math.round(frames.workMs[frame])).toBe(runs(frame) ? 5 : Number.NaN);
      }
    });
  });

  // After a stall Chrome runs the frame that was waiting, and then one for the latest refresh.
  it.each([
    ['a timer', 'the HUD', 45],
    ['a timer', 'the game', 45],
    ['a timer', 'the HUD', 120],
    ['the frame', 'the game', 30],
  ])('sees each stall in %s, in frames that %s reports, at its full %i ms', (where, reporter, stallMs) => {
    const { recorder, clock, nextRefresh } = simulate();
    const periodMs = 1000 / 60;
    function report(timestampMs, workMs = 0) {
      if (reporter === 'the HUD') return recorder.displayFrame(timestampMs);
      recorder.beginFrame(timestampMs);
      clock.nowMs += workMs;
      recorder.endFrame();
    }
    for (let round = 0; round < 100; round++) {
      for (let frame = 0; frame < 3; frame++) report(nextRefresh());
      const timestampMs = nextRefresh();
      report(timestampMs, where === 'the frame' ? stallMs : 0);
      if (where === 'a timer') clock.nowMs += stallMs;
      report(timestampMs + periodMs);
      if (where === 'a timer') report(timestampMs + periodMs * Math.floor(stallMs / periodMs));
    }
    const recording = recorder.snapshot();
    expect(findSpikes(recording).map(({ intervalMs }) => Math.round(intervalMs))).toEqual(Array(100).fill(stallMs));
    expect([recorder.refreshIsKnown, recording.refreshHz]).toEqual([true, 60]);
  });

  it("sees no stall when the game's work, which comes before the HUD's callback, varies within a refresh", () => {
    const { recorder, clock, nextRefresh } = simulate();
    for (let frame = 0; frame < 100; frame++) {
      const timestampMs = nextRefresh();
      clock.nowMs += frame % 5 === 0 ? 15 : 1;
      recorder.displayFrame(timestampMs);
    }
    expect(computeStatistics(recorder.snapshot()).missedFrames).toBe(0);
  });

  it('files a stall under the frame that stalled when the next timestamp is stale', () => {
    const { recorder, clock, run, section, nextRefresh } = simulate();
    run(60, () => section('ai', 1));
    const timestampMs = nextRefresh();
    recorder.beginFrame(timestampMs);
    section('ai', 70);
    recorder.endFrame();
    recorder.beginFrame(timestampMs + 1000 / 60);
    clock.nowMs += 1;
    run(30, () => section('ai', 1));
    expect(findSpikes(recorder.snapshot())).toMatchObject([{ frame: 60, cause: 'slow-section' }]);
  });

  it('keeps a fixed amount of history, with each frame still matched to its sections and allocators', () => {
    const memory = createMemory();
    const { recorder, run, section } = simulate({ memory });
    const { startMs } = recorder.live.frames;
    run(20_000, (frame) => {
      section(`step ${frame % 7}`, 1);
      memory.frame.alloc(frame % 1000, 1);
      memory.endTick();
    });
    const recording = recorder.snapshot();
    expect(recorder.live.frames.startMs).toBe(startMs);
    expect(recording.frames.count + recorder.droppedFrames).toBe(19_999);
    for (const row of [0, 1, 2000, recording.frames.count - 1]) {
      const frame = row + recorder.droppedFrames;
      expect(sectionTotals(recording, row, row + 1).map(({ name }) => name)).toEqual([`step ${frame % 7}`]);
      expect(recording.allocators[0].used[row]).toBe(frame % 1000);
    }
  });
});

describe('sections and markers', () => {
  it('nests sections and adds up repeated ones', () => {
    const { recorder, run, section } = simulate();
    run(2, () => {
      for (const _ of [1, 2]) section('tick', 1, () => section('physics', 2));
      section('render', 3);
      recorder.mark('wave');
    });
    const recording = recorder.snapshot();
    expect(
      sectionTotals(recording).map((it) => [it.path, it.calls, Math.round(it.totalMs), Math.round(it.selfMs)]),
    ).toEqual([
      ['tick', 2, 6, 2],
      ['tick > physics', 2, 4, 4],
      ['render', 1, 3, 3],
    ]);
    expect(recording.frames.workMs[0]).toBeCloseTo(9);
    expect(recording.markers.map(({ name }) => name)).toEqual(['wave']);
  });

  it('recovers from a section that was left open, and from a stray end, with a notice', () => {
    const { recorder, run, section } = simulate();
    run(1, () => recorder.begin('threw'));
    run(2, () => {
      recorder.end();
      section('fine', 1);
    });
    expect(sectionTotals(recorder.snapshot()).map(({ path }) => path)).toEqual(['threw', 'fine']);
    expect(recorder.live.notices).toEqual([expect.stringContaining('did not pair up')]);
  });

  it('says so when there are too many sections, names or markers', () => {
    const { recorder, run, section } = simulate();
    const nest = (depth) => section('deep', 0, () => depth > 0 && nest(depth - 1));
    run(12, () => {
      nest(40);
      for (let index = 0; index < 20_000; index++) section(`entity ${index}`, 0);
      for (let index = 0; index < 300; index++) recorder.mark('hit');
    });
    expect(recorder.live.notices.join()).toMatch(/were left out.*show as "other".*Markers past/);
    expect(recorder.snapshot(1).sections.count).toBe(16_384);
  });
});

describe('allocators', () => {
  it('records ticks, the highest use within a frame and refusals', () => {
    const memory = createMemory();
    const pool = createPool(memory, 'bullets', 2);
    const { recorder, run } = simulate({ memory });
    run(4, (frame) => {
      for (let tick = 0; tick < frame; tick++) {
        memory.frame.alloc(tick === 0 ? 800 : 16);
        pool.trySpawn();
        memory.endTick();
      }
    });
    const recording = recorder.snapshot();
    expect([...recording.frames.ticks]).toEqual([0, 1, 2]);
    expect([...recording.allocators[0].used]).toEqual([0, 800, 800]);
    expect(summarizeAllocators(recording)).toMatchObject([
      { name: 'frame', peak: 800, suggestedCapacity: 1000 },
      { name: 'level' },
      { name: 'bullets', peak: 2, refusals: 1, fullFrames: 1, suggestedCapacity: 4 },
    ]);
  });

  it('keeps one track for a pool that each level makes anew, and one each for namesakes', () => {
    const memory = createMemory();
    const { recorder, run } = simulate({ memory });
    run(1000, (frame) => {
      memory.unloadLevel();
      for (const rows of [1, 2]) createPool(memory, 'sparks', 50).spawnMany(rows * (1 + (frame % 5)));
    });
    expect(
      summarizeAllocators(recorder.snapshot())
        .slice(2)
        .map(({ peak }) => peak),
    ).toEqual([5, 10]);
  });

  it('follows a change of memory, and a standalone arena', () => {
    const arena = new Arena({ bytes: 64, name: 'audio' });
    arena.alloc(32);
    const { recorder, run } = simulate({ memory: createMemory() });
    const unwatch = recorder.watch(arena);
    run(2);
    recorder.memory = undefined;
    run(1);
    unwatch();
    run(1);
    const { allocators, frames } = recorder.snapshot();
    expect([...frames.ticks]).toEqual([0, -1, -1]);
    expect(allocators.map(({ name, used }) => [name, ...used])).toEqual([
      ['frame', 0, -1, -1],
      ['level', 0, -1, -1],
      ['audio', 32, 32, -1],
    ]);
  });
});

it('lets an outside tool take its recording', () => {
  const { recorder, run } = simulate();
  const links = globalThis[Symbol.for(RECORDERS_KEY)];
  run(5);
  links.at(-1).start();
  run(11);
  expect(readRecording(links.at(-1).stop()).frames.count).toBe(10);
  recorder.dispose();
  expect(links).toEqual([]);
});

it("keeps an outside tool's frames apart from the game's recording, whichever begins first", () => {
  const { recorder, run } = simulate();
  const link = globalThis[Symbol.for(RECORDERS_KEY)].at(-1);
  const framesOfLink = () => readRecording(link.stop()).frames.count;
  run(5);
  recorder.startRecording();
  run(10);
  link.start();
  run(9001);
  expect(framesOfLink()).toBe(9000);
  run(10);
  expect(recorder.stopRecording().frames.count).toBe(9020);

  link.start();
  run(9001);
  expect([recorder.state, framesOfLink()]).toEqual(['idle', 9000]);
  expect(recorder.live.frames.count).toBeLessThan(8192);

  link.start();
  run(10);
  recorder.startRecording();
  run(11);
  expect(framesOfLink()).toBe(20);
  expect(recorder.stopRecording().frames.count).toBe(10);
});

it('refuses calls that make no sense, and loses nothing', () => {
  const { recorder, run } = simulate();
  expect(() => new Recorder({ refreshHz: 0 })).toThrow('refreshHz');
  expect(() => new Recorder({ memory: new Arena({ bytes: 8 }) })).toThrow('recorder.watch()');
  expect(() => recorder.stopRecording()).toThrow('startRecording()');
  recorder.startRecording();
  run(3);
  expect(() => recorder.beginFrame(Date.now())).toThrow("requestAnimationFrame's timestamp");
  expect(() => recorder.begin(undefined)).toThrow('must be a string');
  expect(() => recorder.startRecording()).toThrow('under way');
  expect(recorder.stopRecording().frames.count).toBe(2);
});
