// Two tables change at random, and their grids are asked in random order. So each kind of call is at times the first after
// a rebuild, a sweep or a restore.

import { NONE, Snapshot } from 'framemem';
import { expect } from 'vitest';
import { allAlong, allNearestFirst, allPairs, allPairsWith, allWithin, liveCircles, nearestOfAll } from './model.js';
import {
  chooser,
  first,
  foundPairs,
  inOrder,
  lowerRowFirst,
  plainArena,
  sceneOf,
  second,
  simdArena,
  spawnAt,
} from './scenes.js';

const ODD = [NaN, Infinity, -Infinity, 0, -0, 1e-30, -1e-30, 1e-44, 3e38, -3e38, 1e19, 2 ** 44, 1e300];

/** Each gives one coordinate. */
export const LAYOUTS = {
  'an even spread': ({ spread }) => spread(200),
  'a lattice, with many pairs exactly on the edge': ({ spread }) => 4 * Math.round(spread(20)),
  'a lattice of tenths, which floats round': ({ spread }) => Math.round(spread(20)) / 10,
  'far-apart clusters': ({ pick, spread }, axis) => pick(axis ? [0, 2 ** 20] : [-3e6, 0, 1e8]) + spread(60),
  'one cell': ({ pick, random }) => pick([1, random()]),
  'a line': ({ spread }, axis) => (axis === 1 ? spread(3000) : 5),
  'huge coordinates': ({ pick, spread }, axis) => (axis ? 0 : pick([2 ** 35, 2 ** 40, 2 ** 44, -1e15])) + spread(60),
  'NaN, infinities and extremes': ({ pick, spread }) => pick([pick(ODD), spread(50), spread(50)]),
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
const TYPES = [Float32Array, Float32Array, Float32Array, Float32Array, Float64Array, Int32Array, Int16Array];

const STEPS = 24;

function randomTable({ arena, extraRows }, choose, place, axes: number) {
  const { pick } = choose;
  const radius = pick(RADII);
  const length = pick([0, 1, 2, 7, 41, 90, 130, 130]);
  const point = () => (radius && length > 0 ? [...place(), radius(choose)] : place());
  const cellSize = pick([0.1, 0.3, 4, 16, 16, 16, 50, 1e-20, 1e20]);
  // The capacity must not change an answer or its order.
  const spare = STEPS + extraRows;
  const scene = sceneOf(arena, Array.from({ length }, point), { cellSize, type: pick(TYPES), spare, axes });
  return { ...scene, point, built: liveCircles(scene.pool) };
}

/** Returns every answer, in its order. */
function play(home, axes: number, layout: string, seed: number) {
  const { arena, backends } = home;
  const choose = chooser(1000 * seed + layout.length + axes);
  const { pick, random, spread } = choose;
  const place = () => Array.from({ length: axes }, (_, axis) => LAYOUTS[layout](choose, axis));
  const tables = [0, 1].map(() => randomTable(home, choose, place, axes));
  const snapshot = new Snapshot(arena);
  snapshot.save();
  const answers = [];
  const check = (actual, expected) => expect(`${actual}`, `seed ${seed}, answer ${answers.length}`).toBe(`${expected}`);
  const circlesOf = ({ pool, built }) => built.filter(({ row }) => pool.isAlive(row));
  const killSome = ({ pool }) => {
    for (let row = 0; row < pool.count; row++) if (random() < 0.1) pool.kill(row);
  };
  const rebuild = (table) => {
    table.grid.rebuild();
    table.built = liveCircles(table.pool);
    backends.add(table.grid.backend);
  };

  const changes = [
    rebuild,
    killSome,
    // Answers are those of the last rebuild.
    ({ pool, point }) => {
      spawnAt(pool, point());
      pool.columns.x.subarray(0, pool.count).reverse();
    },
    (table) => {
      killSome(table);
      table.pool.sweep();
      rebuild(table);
    },
    () => {
      snapshot.restore();
      tables.forEach(rebuild);
    },
  ];
  const queries = [
    (table, distance, at) => {
      const expected = allWithin(circlesOf(table), at, distance);
      check([table.grid.within(...at, distance, first), first.view().toSorted()], [expected.length, expected]);
      return first.view();
    },
    (table, distance, at) => {
      const to = pick([place(), at.map((value) => value + spread(40)), at]);
      const expected = allAlong(circlesOf(table), at, to, distance);
      const along = () => table.grid.along(...at, ...to, distance, first);
      if (expected) check([along(), first.view()], [expected.length, expected]);
      else expect(along).toThrow(RangeError);
    },
    (table, distance, at) => check(table.grid.nearest(...at, distance), nearestOfAll(circlesOf(table), at, distance)),
    (table, distance, at) => {
      const expected = allNearestFirst(circlesOf(table), at, distance);
      const refusals = pick([0, 1, 5, 1000]);
      const asked = [];
      const row = table.grid.nearest(...at, distance, (candidate) => asked.push(candidate) > refusals);
      check([row, asked], [expected[refusals] ?? NONE, expected.slice(0, refusals + 1)]);
    },
    (table, distance) => {
      const expected = allPairs(circlesOf(table), distance);
      check([table.grid.pairs(distance, first, second), lowerRowFirst(foundPairs())], [expected.length, expected]);
      return foundPairs();
    },
    (table, distance) => {
      const other = pick(tables);
      const expected = allPairsWith(circlesOf(table), circlesOf(other), distance);
      const count = table.grid.pairsWith(other.grid, distance, first, second);
      check([count, inOrder(foundPairs())], [expected.length, expected]);
      return foundPairs();
    },
  ];
  for (let step = 0; step < STEPS; step++) {
    const table = pick(tables);
    if (random() < 0.5) pick(changes)(table);
    answers.push(`${pick(queries)(table, pick(DISTANCES), place())}`);
  }
  arena.reset();
  return answers;
}

export function playOnBothBackends(axes: number, layout: string, games: number) {
  const homes = [simdArena(), plainArena()].map((arena, index) => ({
    arena,
    extraRows: 500 * index,
    backends: new Set(),
  }));
  for (let seed = 0; seed < games; seed++) {
    const [simd, plain] = homes.map((home) => play(home, axes, layout, seed));
    expect(simd, `seed ${seed}`).toEqual(plain);
  }
  expect([homes[0].backends.has('simd'), ...homes[1].backends]).toEqual([true, 'javascript']);
}
