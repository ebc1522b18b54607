import { readFileSync } from 'node:fs';
import * as framemem from 'framemem';
import { compileKernel, LifetimeError, Random, Snapshot } from 'framemem';
import { describe, expect, test } from 'vitest';
import { repoPath } from '../support/site.js';
import { buildReleasedLevel, RELEASED_FILE } from './released-level.js';
import { arenaFor, BACKENDS, poolOf } from './tables.js';

const DRAWS = 50_000;
const arena = arenaFor('simd', 8 << 20);
const times = (count: number, draw: () => unknown) => Array.from({ length: count }, draw);

/** Whether the pairs fill a 16 by 16 grid evenly: chi-squared with 255 degrees of freedom, within four deviations. */
function isEven(a: ArrayLike<number>, b: ArrayLike<number>) {
  const cells = new Array(256).fill(0);
  for (let index = 0; index < b.length; index++) cells[16 * Math.floor(16 * a[index]) + Math.floor(16 * b[index])]++;
  const expected = b.length / 256;
  const chiSquared = cells.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  return cells.length === 256 && Math.abs(chiSquared - 255) < 4 * Math.sqrt(510);
}

function drawRows(seed: number | undefined, calls = 1, text = 'x = random(); y = random()') {
  const pool = poolOf(arena, { x: Float32Array, y: Float32Array }, DRAWS);
  times(calls, compileKernel(pool, [], text, { seed }));
  return pool.columns;
}

test('random() is even, and unrelated between rows, places, calls, seeds and formulas', () => {
  const { x, y } = drawRows(1);
  const others = [x.subarray(1), x.subarray(16), y, drawRows(1, 2).x, drawRows(2).x, drawRows(2 ** 32 + 1).x];
  expect(others.map((other) => isEven(x, other))).toEqual(others.map(() => true));
  expect(isEven(drawRows(undefined, 1, 'x = random()').x, drawRows(undefined, 1, 'y = random()').y)).toBe(true);
});

test('control: one seed gives the same numbers twice, and they are not even against themselves', () => {
  const [first, second] = [drawRows(1).x, drawRows(1).x];
  expect([first.every((value, row) => value === second[row]), isEven(first, second)]).toEqual([true, false]);
});

describe.each(BACKENDS)('%s', (backend) => {
  function drawCopies(level) {
    const pools = [0, 1].map(() => poolOf(level, { x: Float32Array }, DRAWS));
    return [pools[0], pools[0], pools[1]].map((pool) => {
      compileKernel(pool, [], 'x = random()')();
      return pool.columns.x.slice();
    });
  }

  test('copies of one text draw unrelated numbers, on one pool and on unnamed ones', () => {
    const [a, b, c] = drawCopies(arenaFor(backend, 2 << 20));
    expect([isEven(a, b), isEven(a, c), isEven(b, c)]).toEqual([true, true, true]);
  });

  test('a level draws the same numbers whatever was built before it', () => {
    const firstDraws = (level) => drawCopies(level).map(([first]) => first);
    const level = arenaFor(backend, 2 << 20);
    const expected = firstDraws(level);
    level.reset();
    const mark = level.mark();
    expect(firstDraws(level)).toEqual(expected);
    level.rewind(mark);
    expect([firstDraws(level), firstDraws(arenaFor('simd', 2 << 20))]).toEqual([expected, expected]);
  });

  test('bytes from 0.2.0 go on with the numbers that 0.2.0 drew next', () => {
    const level = buildReleasedLevel(framemem, arenaFor(backend));
    level.snapshot.fromBytes(readFileSync(repoPath(RELEASED_FILE)));
    level.snapshot.restore();
    for (const kernel of level.kernels) kernel();
    expect(level.describe()).toEqual([
      [2.586014986038208, 3.0698957443237305, 3.580082654953003, 2.478938102722168],
      [1.3237922191619873, 1.789427638053894, 1.8563711643218994, 1.674839735031128],
      [1, 2, 3],
    ]);
  });
});

test('a Random is even, and unrelated between draws and seeds', () => {
  const [first, ...others] = [0, 1, -1, 2 ** 40].map((seed) => {
    const random = new Random(arena, seed);
    return times(DRAWS, () => random.float());
  });
  expect([first.slice(1), ...others].map((other) => isEven(first, other))).toEqual([true, true, true, true]);
});

test('its whole numbers cover their range, and no more, without favouring the low ones', () => {
  const random = new Random(arena, 7);
  expect(new Set(times(200, () => random.between(-2, 2)))).toEqual(new Set([-2, -1, 0, 1, 2]));
  const share = (draw) => times(DRAWS, draw).filter(Boolean).length / DRAWS;
  expect(share(() => random.below(3 << 28) < 1 << 28)).toBeCloseTo(1 / 3, 1);
  expect(share(() => random.chance(1, 4))).toBeCloseTo(1 / 4, 1);
});

test('it refuses what is not a whole number, and dies with its arena', () => {
  const level = arenaFor('javascript');
  const random = new Random(level, 1);
  for (const bound of [0, 0.5, 2 ** 30, undefined]) expect(() => random.below(bound)).toThrow(RangeError);
  expect(() => random.between(2, 1)).toThrow('the lower first');
  expect(() => random.chance(0.25)).toThrow('such as (1, 4)');
  expect(() => new Random(level, 0.5)).toThrow('seed must be a whole number');
  expect(() => new Random(7)).toThrow(/seed must be|needs an Arena/);
  level.reset();
  expect(() => random.float()).toThrow(LifetimeError);
});

test('a restore rewinds it, unless it is excluded', () => {
  const level = arenaFor('simd');
  const generators = [new Random(level, 1), new Random(level, 1, { name: 'cosmetic' })];
  const snapshot = new Snapshot(level, { exclude: [generators[1]] });
  snapshot.save();
  const first = generators.map((random) => random.float());
  snapshot.restore();
  expect(generators.map((random, index) => random.float() === first[index])).toEqual([true, false]);
});
