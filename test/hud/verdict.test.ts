import { computeStatistics, createRecording } from 'framemem/profiler';
import { expect, it } from 'vitest';
import { burstsRecur } from '../../src/hud/bursts.js';
import { BURSTS, judge } from '../../src/hud/panels/verdict.js';
import { steadyGarbage } from '../../src/hud/steady-garbage.js';

const GC = Number.NaN;

/**
 * What the HUD shows in each second. A frame with a collection has no growth figure, and leaves `leftAt` bytes
 * in the young generation.
 */
function watch(growthAt: (frame: number) => number, seconds = 30, leftAt = (_frame: number) => 0) {
  const recording = { ...createRecording(60 * seconds), gcObservable: true };
  const { heapGrowthBytes, heapBytes, gc, startMs } = recording.frames;
  let youngBytes = 0;
  for (let frame = 0; frame < 60 * seconds; frame++) {
    startMs[frame] = (frame * 1000) / 60;
    heapGrowthBytes[frame] = growthAt(frame);
    gc[frame] = Number(Number.isNaN(heapGrowthBytes[frame]));
    youngBytes = gc[frame] ? leftAt(frame) : youngBytes + heapGrowthBytes[frame];
    heapBytes[frame] = 2e6 + youngBytes;
  }
  let verdict: ReturnType<typeof judge>;
  return Array.from({ length: seconds - 3 }, (_, second) => {
    const [from, to] = [60 * second, 60 * second + 240];
    const steady = steadyGarbage(recording, from, to, computeStatistics(recording, from, to));
    verdict = judge(steady, false, verdict, burstsRecur(recording, 0, to, verdict === BURSTS));
    return { ...steady, text: verdict.text };
  });
}

const changesIn = (shown) => shown.map(({ text }) => text).filter((text, at, all) => text !== all[at - 1]);

it.each([
  ['little garbage', (frame) => (frame % 150 === 0 ? GC : 5000), ['Low garbage']],
  ['much garbage', () => 100_000, ['High garbage']],
  ['a collection in every frame', () => GC, ['Frequent GC']],
  ['a tiny rise between constant collections', (frame) => (frame % 9 ? GC : 52), ['Frequent GC']],
  ['bursts that are collected at once', (frame) => (frame % 100 === 0 ? GC : 500), ['Frequent GC']],
  ['such a burst every 2 s', (frame) => (frame % 120 === 0 ? GC : 800), ['Low garbage', 'Probable bursts']],
  ['such a burst every 2.8 s', (frame) => (frame % 170 === 0 ? GC : 800), ['Low garbage', 'Probable bursts']],
  ['such a burst every 4.2 s', (frame) => (frame % 250 === 0 ? GC : 100), ['Low garbage', 'Probable bursts']],
  ['a collection every 4.2 s that growth explains', (frame) => (frame % 250 === 0 ? GC : 3000), ['Low garbage']],
  [
    'bursts that end',
    (frame) => (frame % 120 === 0 && frame < 1200 ? GC : 800),
    ['Low garbage', 'Probable bursts', 'Low garbage'],
  ],
  ['a burst in every second', (frame) => (frame % 60 === 0 ? 2e6 : 500), ['High garbage']],
  ['one allocation', (frame) => (frame === 899 || frame === 900 ? 13e6 : 12_000), ['Low garbage']],
  ['one load that collects thrice', (frame) => ([600, 890, 900, 910].includes(frame) ? GC : 500), ['Low garbage']],
  ['Chromium tidying a quiet page', (frame) => ([802, 844, 1012, 1054].includes(frame) ? GC : 300), ['Low garbage']],
  [
    'such collections that go on',
    (frame) => (frame > 800 && frame % 70 === 0 ? GC : 300),
    ['Low garbage', 'Frequent GC'],
  ],
  ['garbage that wavers around the limit', (frame) => 15_000 + 4000 * Math.cos(frame / 150), ['High garbage']],
  ['garbage that is at times unreadable', (frame) => (frame % 600 < 300 ? 1e6 : GC), ['High garbage']],
  ['a fix', (frame) => (frame < 900 ? 100_000 : 2000), ['High garbage', 'Low garbage']],
])('holds its verdict on %s', (_, growthAt, expected) => {
  expect(changesIn(watch(growthAt))).toEqual(expected);
});

const RECURRING = ['Low garbage', 'Probable bursts'];
const every = (seconds, frame) => frame % (60 * seconds) === 100;

it.each([4, 5, 10, 15, 19])('names bursts that are %d s apart, collected at once or not, and holds still', (apart) => {
  expect(changesIn(watch((frame) => (every(apart, frame) ? GC : 300), 130))).toEqual(RECURRING);
  expect(changesIn(watch((frame) => (every(apart, frame) ? 20e6 : 300), 130))).toEqual(RECURRING);
});

it('names bursts by what they leave in a large young generation, though the growth explains a collection', () => {
  const growthAt = (frame) => (every(5, frame) ? GC : 5000);
  expect(changesIn(watch(growthAt, 130, (frame) => (frame * 21_000) % 16e6))).toEqual(RECURRING);
  expect(changesIn(watch(growthAt, 130))).toEqual(['Low garbage']);
});

it.each([
  ['two loads', (frame) => (frame === 600 || frame === 1500 ? 30e6 : 500), ['Low garbage']],
  ['a load every 40 s', (frame) => (every(40, frame) ? GC : 100), ['Low garbage']],
  [
    'a load, and the collections with which Chromium tidies a quiet page',
    (frame) => (frame === 600 ? 30e6 : [1600, 1640, 1900, 1940].includes(frame) ? GC : 300),
    ['Low garbage'],
  ],
  ['small bursts', (frame) => (every(10, frame) ? 600_000 : 500), ['Low garbage']],
  ['the smallest young generation', (frame) => (every(5, frame) ? GC : 1300), ['Low garbage']],
  [
    'one allocation after bursts have ended',
    (frame) => ((every(5, frame) && frame < 1200) || frame === 2400 ? 20e6 : 300),
    [...RECURRING, 'Low garbage'],
  ],
  [
    'allocations before and after a fix',
    (frame) => ([300, 600, 1500].includes(frame) ? 20e6 : frame < 900 ? 100_000 : 300),
    ['High garbage', 'Low garbage'],
  ],
])('sees no recurring bursts in %s', (_, growthAt, expected) => {
  expect(changesIn(watch(growthAt, 130))).toEqual(expected);
});

it('shows one allocation apart from the garbage per frame, and bursts that recur within it', () => {
  expect(watch((frame) => (frame === 100 ? 27e6 : 2000))[0]).toMatchObject({
    heapGrowthBytesPerFrame: 2000,
    onceBytes: 27e6 + 29 * 2000,
  });
  expect(watch((frame) => (frame % 120 === 0 ? 12e6 : 0))[0]).toMatchObject({
    heapGrowthBytesPerFrame: 100_000,
    onceBytes: 0,
  });
});

it.each([
  ['Low garbage', 'Low garbage', 1500, 1],
  ['High garbage', 'Warming up', 100_000, 0],
  ['Heap unknown', 'Warming up', Number.NaN, Number.NaN],
])('says "%s", or "%s" as the game starts', (later, atStart, heapGrowthBytesPerFrame, gcFrames) => {
  const garbage = { frames: 240, heapGrowthBytesPerFrame, gcFrames };
  expect([judge(garbage, false).text, judge(garbage, true).text]).toEqual([later, atStart]);
});
