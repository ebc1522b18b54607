import { computeStatistics, createRecording } from 'framemem/profiler';
import { expect, it } from 'vitest';
import { judge } from '../../src/hud/panels/verdict.js';
import { recurringCollections, steadyGarbage } from '../../src/hud/steady-garbage.js';

const GC = Number.NaN;

/** What the HUD shows in each second of half a minute. A frame with a collection has no growth figure. */
function watch(growthAt: (frame: number) => number) {
  const recording = { ...createRecording(1800), gcObservable: true };
  const { heapGrowthBytes, gc } = recording.frames;
  for (let frame = 0; frame < 1800; frame++) {
    heapGrowthBytes[frame] = growthAt(frame);
    gc[frame] = Number(Number.isNaN(heapGrowthBytes[frame]));
  }
  let verdict: ReturnType<typeof judge>;
  return Array.from({ length: 27 }, (_, second) => {
    const [from, to] = [60 * second, 60 * second + 240];
    const steady = steadyGarbage(recording, from, to, computeStatistics(recording, from, to));
    verdict = judge(steady, false, verdict, recurringCollections(recording, 0, from, to));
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
  ['such a burst every 2 s', (frame) => (frame % 120 === 0 ? GC : 800), ['Low garbage', 'Frequent GC']],
  ['such a burst every 2.8 s', (frame) => (frame % 170 === 0 ? GC : 800), ['Low garbage', 'Frequent GC']],
  ['a collection every 4.2 s', (frame) => (frame % 250 === 0 ? GC : 100), ['Low garbage']],
  [
    'bursts that end',
    (frame) => (frame % 120 === 0 && frame < 1200 ? GC : 800),
    ['Low garbage', 'Frequent GC', 'Low garbage'],
  ],
  ['a burst in every second', (frame) => (frame % 60 === 0 ? 2e6 : 500), ['High garbage']],
  ['one allocation', (frame) => (frame === 899 || frame === 900 ? 13e6 : 12_000), ['Low garbage']],
  ['one load that collects thrice', (frame) => ([600, 890, 900, 910].includes(frame) ? GC : 500), ['Low garbage']],
  ['garbage that wavers around the limit', (frame) => 15_000 + 4000 * Math.cos(frame / 150), ['High garbage']],
  ['garbage that is at times unreadable', (frame) => (frame % 600 < 300 ? 1e6 : GC), ['High garbage']],
  ['a fix', (frame) => (frame < 900 ? 100_000 : 2000), ['High garbage', 'Low garbage']],
])('holds its verdict on %s', (_, growthAt, expected) => {
  expect(changesIn(watch(growthAt))).toEqual(expected);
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
