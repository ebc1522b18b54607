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

function randomScene(choose, layout, lengths = [0, 1, 2, 7, 41, 90, 150, 150], radii = RADII) {
  const { pick } = choose;
  const radius = pick(radii);
  const points: Point[] = Array.from({ length: pick(lengths) }, () =>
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

  test('a few rows with many equal a full search, in one order, whatever was asked before', () => {
    const arenas = [simdArena(), plainArena()];
    let streams = 0;
    for (let seed = 0; seed < Number(process.env.GRID_SCENES ?? 40); seed++) {
      const choose = chooser(1000 * seed + name.length);
      const builders = [
        randomScene(choose, layout, [0, 1, 5, 15, 15]),
        randomScene(choose, layout, [400, 401, 402, 403], [undefined, undefined, ...RADII]),
      ];
      const distance = choose.pick([choose.pick(DISTANCES), 0, 0.3, 4, 16, -1]);
      const [simd, plain] = arenas.map((arena) => {
        const mark = arena.mark();
        const [few, many] = builders.map((build) => build(arena, 0));
        few.grid.pairsWith(many.grid, distance, first, second);
        const pairs = foundPairs();
        streams += +!many.grid.search.isSorted;
        expect(inOrder(pairs).join(), `seed ${seed}`).toBe(allPairsWith(few.circles, many.circles, distance).join());
        many.grid.nearest(0, 0);
        many.grid.pairsWith(few.grid, distance, second, first);
        expect(foundPairs().join(), `seed ${seed}`).toBe(pairs.join());
        arena.rewind(mark);
        return pairs.join();
      });
      expect(simd, `seed ${seed}`).toBe(plain);
    }
    expect(streams).toBeGreaterThan(0);
  });
});

test.each([
  ['a crowd that fills many batches', 2000, 300, undefined],
  ['a crowd of circles', 2000, 400, 4],
  ['more rows in one cell than a group has room for in a batch', 2300, 15, undefined],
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

test.each([
  ['a screen of bullets', { few: 150, width: 900, radius: 24, isStreamed: true }],
  ['long chains, which fill many batches', { few: 150, width: 100, radius: 24, isStreamed: true }],
  ['the last cells that a stencil takes', { few: 100, width: 30, radius: 1, middle: 24_500, isStreamed: true }],
  ['cells beyond those', { few: 100, width: 30, radius: 1, middle: 400_000, isStreamed: false }],
  ['a boss', { few: 100, width: 900, radius: 16, bosses: [300], isStreamed: true }],
  ['a boss too wide for a stencil', { few: 100, width: 900, radius: 16, bosses: [700], isStreamed: false }],
  ['bosses with too many cells', { few: 100, width: 900, radius: 16, bosses: [330, 330], isStreamed: false }],
])('a few circles with thousands of points: %s', (_, { few, width, radius, middle = 0, bosses = [], isStreamed }) => {
  const { spread, random } = chooser(width);
  const place = () => [middle + spread(width), middle + spread(width)];
  const radii = [...bosses, radius, ...Array.from({ length: few }, () => radius * random())];
  const scenes = [radii.map((size) => [...place(), size]), Array.from({ length: 2503 }, place)] as Point[][];
  const [simd, plain] = [simdArena(), plainArena()].map((arena) => {
    const [circles, points] = scenes.map((scene) => sceneOf(arena, scene, { cellSize: 2 * radius }));
    circles.grid.pairsWith(points.grid, 0, first, second);
    expect(points.grid.search.isSorted).toBe(!isStreamed);
    return { pairs: foundPairs(), circles: liveCircles(circles.pool), points: liveCircles(points.pool) };
  });
  expect(simd.pairs.length).toBeGreaterThan(200);
  expect(simd.pairs.join()).toBe(plain.pairs.join());
  expect(inOrder(simd.pairs).join()).toBe(allPairsWith(simd.circles, simd.points, 0).join());
});

test.each([
  ['near the origin, at any angle', 0, (random) => 2 * Math.PI * random()],
  ['far out, where they touch the sides of their box', 20_000, (random) => (Math.floor(4 * random()) * Math.PI) / 2],
])('points on the rims of circles, %s', (_, middle, angleOf) => {
  const { random, spread } = chooser(middle);
  const arena = simdArena();
  for (let round = 0; round < 10; round++) {
    const circles = Array.from({ length: 150 }, () =>
      [middle + spread(200), middle + spread(200), 0.5 + Math.floor(512 * random()) / 512].map(Math.fround),
    ) as Point[];
    const rim = Array.from({ length: 16 * circles.length }, (_, index): Point => {
      const [x, y, radius] = circles[index % circles.length];
      const angle = angleOf(random);
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    });
    const [few, many, some] = [circles, rim, rim.slice(0, 900)].map((scene) => sceneOf(arena, scene, { cellSize: 1 }));
    for (const { grid, pool } of [many, some]) {
      few.grid.pairsWith(grid, 0, first, second);
      expect(inOrder(foundPairs()).join()).toBe(allPairsWith(liveCircles(few.pool), liveCircles(pool), 0).join());
    }
    expect(many.grid.search.isSorted).toBe(false);
  }
});

test('a pair that 32-bit floats would misjudge is judged in 64 bits', () => {
  const { random } = chooser(1);
  const arena = simdArena();
  for (let round = 0; round < 100; round++) {
    const [x, y] = [random(), random()].map(Math.fround);
    const scenes: Point[][] = [
      [[0, 0]],
      [[x, y]],
      [
        [0, 0],
        [x, y],
      ],
    ];
    const [one, other, both] = scenes.map((scene) => sceneOf(arena, scene).grid);
    const counts = [1 - 1e-12, 1 + 1e-12].flatMap((share) => [
      both.pairs(share * Math.hypot(x, y), first, second),
      one.pairsWith(other, share * Math.hypot(x, y), first, second),
    ]);
    expect(counts).toEqual([0, 0, 1, 1]);
  }
});

test('a streamed row whose radius makes the reach negative is not found', () => {
  const arena = simdArena();
  const many = sceneOf(arena, [[0, 0, -1], ...new Array(300).fill([0, 0, -3])]).grid;
  expect(sceneOf(arena, [[0, 0, 2]]).grid.pairsWith(many, 0, first, second)).toBe(1);
});

test.each([
  ['spread out', 0],
  ['with a third in one band of the ring', 1 / 3],
])('a huge table, %s, is sorted as in JavaScript', (_, clumped) => {
  const { random, spread } = chooser(1);
  const points = Array.from({ length: 100_001 }, (_, row): Point => {
    if (row % 1000 === 7) return [Number.NaN, 0];
    return random() < clumped ? [1500 * random(), 0] : [spread(600), spread(600)];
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
