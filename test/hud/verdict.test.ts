import { expect, it } from 'vitest';
import { judge } from '../../src/hud/panels/verdict.js';

it.each([
  ['Low garbage', 1500, 1],
  ['Low garbage', 5000, 2],
  ['High garbage', 100_000, 0],
  // A collection in every frame leaves a tiny rise, or none that can be read.
  ['Frequent GC', 52, 240],
  ['Frequent GC', Number.NaN, 240],
  // Bursts that are collected at once, with quiet frames between them.
  ['Frequent GC', 500, 2],
  ['Heap unknown', Number.NaN, Number.NaN],
])('says "%s" for %d bytes per frame and %d collections in 240 frames', (text, heapGrowthBytesPerFrame, gcFrames) => {
  expect(judge({ frames: 240, heapGrowthBytesPerFrame, gcFrames }, false).text).toBe(text);
  const atStart = judge({ frames: 240, heapGrowthBytesPerFrame, gcFrames }, true);
  expect(atStart.text).toBe(text === 'Low garbage' ? text : 'Warming up');
});
