import { describe, expect, test } from 'vitest';
import {
  allPairs,
  allPairsWith,
  allWithin,
  first,
  foundPairs,
  inOrder,
  liveCircles,
  lowerRowFirst,
  nearestOfAll,
  type Point,
  plainArena,
  sceneOf,
  second,
  seededRandom,
  simdArena,
} from './scenes.js';

const ODD = [NaN, Infinity, -Infinity, 0, -0, 1e-30, -1e-30, 1e-44, 3e38, -3e38, 1e19, 2 ** 44, 1e300];

function chooser(seed: number) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const spread = (width: number) => (random() - 0.5) * width;
  return { random, pick, spread };
}

const LAYOUTS = {
  'an even spread': ({ spread }) => [spread(400), spread(400)],
  'a lattice, with many pairs exactly on the edge': ({ spread }) => [
    4 * Math.round(spread(30)),
    4 * Math.round(spread(30)),
  ],
  'a lattice of tenths, which floats round': ({ spread }) => [Math.round(spread(40)) / 10, Math.round(spread(40)) / 10],
  'far-apart clusters': ({ pick, spread }) => [pick([-3e6, 0, 1e8]) + spread(90), pick([0, 2 ** 20]) + spread(90)],
  'one cell': ({ pick, random }) => [pick([1, random()]), pick([1, random()])],
  'a line': ({ spread }) => [spread(3000), 5],
  'huge coordinates': ({ pick, spread }) => [pick([2 ** 35, 2 ** 44, -1e15]) + spread(60), spread(60)],
  'NaN, infinities and extremes': ({ pick, spread }) => [pick([pick(ODD), spread(50)]), pick([pick(ODD), spread(50)])],
};

const RADII = [
  undefined,
  undefined,
  ({ random }) => random() * 8,
  ({ pick }) => pick([0, 2, 4]),
  ({ random }) => (random() < 0.03 ? random() * 300 : random() * 3),
  ({ pick, spread }) => pick([spread(20), spread(20), spread(20), pick(ODD)]),
];

const DISTANCES = [0, 0.1, 0.3, 1e-25, 4, 8, 16, 16, 16, 20, 33.3, 100, 1e7, 1e20, 1e200, Infinity, -3, -Infinity, NaN];

function randomScene(choose, layout) {
  const { pick } = choose;
  const radius = pick(RADII);
  const points: Point[] = Array.from({ length: pick([0, 1, 2, 7, 41, 90, 150, 150]) }, () =>
    radius ? [...layout(choose), radius(choose)] : layout(choose),
  );
  const type = pick([Float32Array, Float32Array, Float32Array, Float32Array, Float64Array, Int32Array, Int16Array]);
  const killEvery = pick([0, 0, 3, 10]);
  const options = { cellSize: pick([0.1, 0.3, 4, 16, 16, 16, 50, 1e-20, 1e20]), type };
  return (arena, spare: number) => {
    const { pool, grid } = sceneOf(arena, points, { ...options, spare });
    const killSome = (from: number) => {
      for (let row = from; killEvery > 0 && row < pool.count; row += killEvery) pool.kill(row);
    };
    killSome(0);
    grid.rebuild();
    killSome(1);
    const circles = liveCircles(pool);
    // Answers are those of the last rebuild.
    for (const column of Object.values(pool.columns)) column.fill(1);
    pool.trySpawn();
    return { grid, circles };
  };
}

describe.each(Object.entries(LAYOUTS))('%s', (name, layout) => {
  test('every query equals a full search, in the same order with and without SIMD', () => {
    const arenas = [simdArena(), plainArena()];
    for (let seed = 0; seed < Number(process.env.GRID_SCENES ?? 40); seed++) {
      const choose = chooser(1000 * seed + name.length);
      const builders = [randomScene(choose, layout), randomScene(choose, layout)];
      const distances = [choose.pick(DISTANCES), choose.pick(DISTANCES)];
      const places = Array.from({ length: 8 }, () => [...layout(choose), choose.pick(DISTANCES)]);
      const [simd, plain] = arenas.map((arena, index) => {
        const mark = arena.mark();
        const [{ grid, circles }, other] = builders.map((build) => build(arena, 500 * index));
        const answers = [];
        const check = (count, sorted, expected) => {
          expect(`${count}: ${sorted}`, `seed ${seed}`).toBe(`${expected.length}: ${expected}`);
          answers.push(first.view().join());
        };
        for (const distance of distances) {
          check(grid.pairs(distance, first, second), lowerRowFirst(foundPairs()), allPairs(circles, distance));
          answers.push(second.view().join());
          const count = grid.pairsWith(other.grid, distance, first, second);
          check(count, inOrder(foundPairs()), allPairsWith(circles, other.circles, distance));
          answers.push(second.view().join());
        }
        for (const [x, y, distance] of places) {
          const expected = allWithin(circles, x, y, distance).map(({ row }) => row);
          check(grid.within(x, y, distance, first), first.view().toSorted(), expected);
          expect(grid.nearest(x, y, distance), `seed ${seed}`).toBe(nearestOfAll(circles, x, y, distance));
        }
        arena.rewind(mark);
        return answers;
      });
      expect(simd, `seed ${seed}`).toEqual(plain);
    }
  });
});

test.each([
  ['a crowd that fills many batches', 2000, 300, undefined],
  ['a crowd of circles', 2000, 400, 4],
  ['more rows in one cell than a batch holds', 2300, 15, undefined],
])('%s', (_, length, width, radius) => {
  const { spread, random } = chooser(length);
  const points = Array.from({ length }, () => [
    spread(width) + 8,
    spread(width) + 8,
    ...(radius ? [random() * radius] : []),
  ]);
  const distance = width > 16 ? 12 : 0.5;
  const [simd, plain] = [simdArena(), plainArena()].map((arena) => {
    const { pool, grid } = sceneOf(arena, points as Point[]);
    grid.pairs(distance, first, second);
    const pairs = foundPairs();
    grid.pairsWith(sceneOf(arena, points.slice(0, 400) as Point[], { cellSize: 5 }).grid, distance, first, second);
    return { pool, pairs, crossPairs: foundPairs(), usesSimd: grid.search.simd !== undefined };
  });
  expect([simd.usesSimd, plain.usesSimd]).toEqual([true, false]);
  expect(simd.pairs.length).toBeGreaterThan(5000);
  expect(`${simd.pairs} ${simd.crossPairs}`).toBe(`${plain.pairs} ${plain.crossPairs}`);
  const circles = liveCircles(simd.pool);
  expect(inOrder(simd.crossPairs).join()).toBe(allPairsWith(circles, circles.slice(0, 400), distance).join());
  expect(lowerRowFirst(simd.pairs).join()).toBe(allPairs(circles, distance).join());
});
