import { describe, expect, test } from 'vitest';
import { allAlong, allNearestFirst, allPairs, allPairsWith, allWithin, liveCircles } from './model.js';
import { LAYOUTS, playOnBothBackends } from './random-play.js';
import {
  chooser,
  first,
  foundPairs,
  inOrder,
  lowerRowFirst,
  type Point,
  plainArena,
  sceneOf,
  second,
  simdArena,
} from './scenes.js';

describe.each([2, 3])('with %d axes', (axes) => {
  test.each(Object.keys(LAYOUTS))('calls in random order equal a full search, on both back ends: %s', (layout) => {
    playOnBothBackends(axes, layout, 7);
  });

  test('in a large table, so do long segments, wide searches and far points', () => {
    const { spread, random, pick } = chooser(axes);
    const width = axes === 3 ? 400 : 2000;
    const place = () => Array.from({ length: axes }, () => Math.round(spread(width)));
    const points = Array.from({ length: 9000 }, (_, row) => [...place(), row < 3 ? 150 : Math.round(8 * random())]);
    const scenes = [simdArena(), plainArena()].map((arena) => sceneOf(arena, points, { axes }));
    const circles = liveCircles(scenes[0].pool);
    for (let round = 0; round < 24; round++) {
      const from = place().map((value) => value * pick([1, 1, 1, 3]));
      const to = place().map((value, axis) => pick([value, value, from[axis], 1e9 * value]));
      const distance = pick([-2, 0, 0, 3, 20, 90]);
      const along = allAlong(circles, from, to, distance).join();
      const within = allWithin(circles, from, 3 * distance).join();
      const nearest = allNearestFirst(circles, from, Infinity).find((row) => row % 500 === 7);
      for (const { grid } of scenes) {
        grid.along(...from, ...to, distance, first);
        expect(first.view().join()).toBe(along);
        grid.within(...from, 3 * distance, first);
        expect(first.view().toSorted().join()).toBe(within);
        expect(grid.nearest(...from, Infinity, (row) => row % 500 === 7)).toBe(nearest);
      }
    }
  });
});

test.each([
  ['a crowd that fills many blocks', { length: 1200, width: 200 }],
  ['a crowd of circles', { length: 1200, width: 300, radius: 4 }],
  ['a crowd of spheres', { length: 1200, width: 100, radius: 4, axes: 3 }],
  ['a crowd in one cell', { length: 1500, width: 15, distance: 0.5 }],
  ['a crowd with killed rows', { length: 1200, width: 200, killed: [3, 4, 700] }],
])('%s', (_, { length, width, radius, axes = 2, distance = 12, killed = [] }) => {
  const { spread, random } = chooser(length);
  const points = Array.from({ length }, () => [
    ...Array.from({ length: axes }, () => spread(width) + 8),
    ...(radius ? [random() * radius] : []),
  ]);
  const [simd, plain] = [simdArena(), plainArena()].map((arena) => {
    const { pool, grid } = sceneOf(arena, points, { axes });
    for (const row of killed) pool.kill(row);
    grid.pairs(distance, first, second);
    const pairs = foundPairs();
    const other = sceneOf(arena, points.slice(0, 300), { cellSize: 5, axes });
    grid.pairsWith(other.grid, distance, first, second);
    return { pool, other, pairs, crossPairs: foundPairs(), backend: grid.backend };
  });
  expect([simd.backend, plain.backend]).toEqual(['simd', 'javascript']);
  expect(simd.pairs.length).toBeGreaterThan(3000);
  expect(`${simd.pairs} ${simd.crossPairs}`).toBe(`${plain.pairs} ${plain.crossPairs}`);
  const circles = liveCircles(simd.pool);
  expect(inOrder(simd.crossPairs).join()).toBe(allPairsWith(circles, liveCircles(simd.other.pool), distance).join());
  expect(lowerRowFirst(simd.pairs).join()).toBe(allPairs(circles, distance).join());
});

test.each([
  ['near the origin, at any angle', 0, (random) => 2 * Math.PI * random()],
  ['far out, where they touch the sides of their box', 20_000, (random) => (Math.floor(4 * random()) * Math.PI) / 2],
])('points on the rims of circles, %s', (_, middle, angleOf) => {
  const { random, spread } = chooser(middle);
  const arena = simdArena();
  for (let round = 0; round < 3; round++) {
    const circles = Array.from({ length: 100 }, () =>
      [middle + spread(200), middle + spread(200), 0.5 + Math.floor(512 * random()) / 512].map(Math.fround),
    );
    const rim = Array.from({ length: 6 * circles.length }, (_, index) => {
      const [x, y, radius] = circles[index % circles.length];
      const angle = angleOf(random);
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    });
    const [few, many, all] = [circles, rim, [...circles, ...rim]].map((scene) =>
      sceneOf(arena, scene, { cellSize: 1 }),
    );
    few.grid.pairsWith(many.grid, 0, first, second);
    expect(inOrder(foundPairs()).join()).toBe(allPairsWith(liveCircles(few.pool), liveCircles(many.pool), 0).join());
    all.grid.pairs(0, first, second);
    expect(lowerRowFirst(foundPairs()).join()).toBe(allPairs(liveCircles(all.pool), 0).join());
  }
});

test('a pair that 32-bit floats would misjudge is judged in 64 bits', () => {
  const { random } = chooser(1);
  const arena = simdArena();
  for (let round = 0; round < 100; round++) {
    const [x, y] = [random(), random()].map(Math.fround);
    // Enough rows that `pairs` works in groups.
    const far = Array.from({ length: 20 }, (_, row) => [100 * (row + 1), 0]);
    const scenes = [[[0, 0]], [[x, y]], [[0, 0], [x, y], ...far]];
    const [one, other, both] = scenes.map((scene) => sceneOf(arena, scene).grid);
    const counts = [1 - 1e-12, 1 + 1e-12].flatMap((share) => [
      both.pairs(share * Math.hypot(x, y), first, second),
      one.pairsWith(other, share * Math.hypot(x, y), first, second),
    ]);
    expect(counts).toEqual([0, 0, 1, 1]);
  }
});

test('a row whose radius makes the reach negative is not found', () => {
  const arena = simdArena();
  const many = sceneOf(arena, [[0, 0, -1], ...new Array(300).fill([0, 0, -3])]).grid;
  expect(sceneOf(arena, [[0, 0, 2]]).grid.pairsWith(many, 0, first, second)).toBe(1);
  expect(many.pairs(4, first, second)).toBe(300);
});

test('one group, or one seeker, may have more pairs than a batch holds', () => {
  const crowd = Array.from({ length: 9000 }, (_, row) => [row < 4 ? 0 : 1 + row / 9000, 0, row < 4 ? 3 : -1]);
  const [simd, plain] = [simdArena(), plainArena()].map((arena) => {
    const { grid } = sceneOf(arena, crowd);
    expect(grid.pairs(0, first, second)).toBe(6 + 4 * 8996);
    const pairs = `${first.view()} ${second.view()}`;
    expect(sceneOf(arena, crowd.slice(0, 2)).grid.pairsWith(grid, 0, first, second)).toBe(2 * 9000);
    return `${pairs} ${first.view()} ${second.view()}`;
  });
  expect(simd === plain).toBe(true);
});

test('a huge table is sorted as in JavaScript', () => {
  const { random, spread } = chooser(1);
  const points = Array.from({ length: 100_001 }, (_, row): Point => {
    if (row % 1000 === 7) return [Number.NaN, 0];
    return random() < 0.1 ? [1500 * random(), 0] : [spread(600), spread(600)];
  });
  const [simd, plain] = [simdArena, plainArena].map((newArena) => {
    const { grid } = sceneOf(newArena(8 << 20), points, { cellSize: 1 });
    expect(grid.within(0, 0, Infinity, first)).toBe(99_901);
    const everyRow = first.view().join();
    expect(grid.pairs(0.25, first, second)).toBeGreaterThan(1000);
    return `${everyRow} ${first.view()} ${second.view()}`;
  });
  expect(simd === plain).toBe(true);
});
