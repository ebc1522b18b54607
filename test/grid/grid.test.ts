import { Arena, FrameMemory, Grid, Grid3D, LifetimeError, List, NONE, OutOfMemoryError, Pool } from 'framemem';
import { describe, expect, test } from 'vitest';
import {
  first,
  foundPairs,
  inOrder,
  type Point,
  plainArena,
  sceneOf,
  second,
  seededRandom,
  simdArena,
} from './scenes.js';

const XY = { x: 'x', y: 'y', cellSize: 16 } as const;
const poolIn = (arena, capacity = 8) =>
  new Pool(arena, { name: 'ships', capacity, columns: { x: Float32Array, y: Float32Array } });
const queriesOf = (grid, other) => [
  () => grid.within(0, 0, 1, first),
  () => grid.along(0, 0, 1, 1, 1, first),
  () => grid.nearest(0, 0, 1),
  () => grid.nearest(0, 0, 1, () => true),
  () => grid.pairs(1, first, second),
  () => grid.pairsWith(other, 1, first, second),
  () => other.pairsWith(grid, 1, first, second),
];

describe.each([
  ['with SIMD', simdArena],
  ['without SIMD', plainArena],
])('%s', (_, newArena) => {
  test('the edge is inside, and 64-bit arithmetic decides where it is', () => {
    const { grid } = sceneOf(newArena(), [
      [0, 0],
      [3, 4],
      [100, 0],
      [100, 0.1],
    ]);
    expect([grid.within(0, 0, 5, first), grid.within(0, 0, 5 - 1e-12, first)]).toEqual([2, 1]);
    const counts = [5, 5 - 1e-12, Math.fround(0.1), 0.1].map((distance) => grid.pairs(distance, first, second));
    expect(counts).toEqual([2, 1, 1, 0]);
  });

  test.each([Float32Array, Int16Array, Float64Array])('the first query after a rebuild is right (%o)', (type) => {
    const { grid } = sceneOf(
      newArena(),
      [0, 500, 1000].map((x): Point => [x, 0]),
      { type },
    );
    expect(grid.nearest(0, 0)).toBe(0);
    grid.rebuild();
    expect([grid.within(0, 0, 1, first), first.get(0)]).toEqual([1, 0]);
  });

  test('finds a pair whose difference rounds down to one cell, across two borders', () => {
    const { grid } = sceneOf(newArena(), [
      [-1e-30, 0],
      [16, 0],
    ]);
    expect([grid.pairs(16, first, second), grid.within(16, 0, 16, first)]).toEqual([1, 2]);
  });

  test('measures between edges, and a negative distance asks for overlap', () => {
    const { grid } = sceneOf(newArena(), [
      [0, 0, 1],
      [100, 0, 101],
    ]);
    expect([0, -2, -2.5].map((distance) => grid.pairs(distance, first, second))).toEqual([1, 1, 0]);
    expect([grid.nearest(2, 0), grid.nearest(-5, 0), grid.nearest(-5, 0, 3)]).toEqual([1, 0, NONE]);
  });

  test('a grid with itself gives both orders, and each row with itself', () => {
    const { grid } = sceneOf(newArena(), [
      [0, 0],
      [1, 0],
    ]);
    grid.pairsWith(grid, 1, first, second);
    expect(inOrder(foundPairs()).join(' ')).toBe('0,0 0,1 1,0 1,1');
  });

  test('pairs up with a grid in another arena', () => {
    const { grid } = sceneOf(newArena(), [[0, 0]], { cellSize: 1 });
    const other = sceneOf(simdArena(), [
      [500, 0],
      [0, 7, 2],
    ]);
    expect([grid.pairsWith(other.grid, 5, first, second), foundPairs()]).toEqual([1, [[0, 1]]]);
    expect([other.grid.pairsWith(grid, 5, first, second), foundPairs()]).toEqual([1, [[1, 0]]]);
  });

  test('lists that cannot grow keep their content', () => {
    const { grid } = sceneOf(newArena(), new Array(50).fill([0, 0]));
    const small = new List(Int32Array, new Arena({ bytes: 128 }));
    small.push(7);
    first.assign(Int32Array.of(8));
    expect(() => grid.within(0, 0, 1, small)).toThrow(OutOfMemoryError);
    for (const [one, other] of [
      [small, first],
      [first, small],
    ]) {
      expect(() => grid.pairs(1, one, other)).toThrow(OutOfMemoryError);
      expect(() => grid.pairsWith(grid, 1, one, other)).toThrow(OutOfMemoryError);
    }
    expect([...small.view(), ...first.view()]).toEqual([7, 8]);
  });

  test.each([5, 50])('arrays get the same answer as lists, or keep their content (%d rows)', (length) => {
    const { grid } = sceneOf(newArena(), new Array(length).fill([0, 0]));
    const queries = [
      (one) => grid.within(0, 0, 1, one),
      (one) => grid.along(-5, 0, 5, 0, 1, one),
      (one, other) => grid.pairs(1, one, other),
      (one, other) => grid.pairsWith(grid, 1, one, other),
    ];
    for (const query of queries) {
      const count = query(first, second);
      const [exact, long, short] = [count, count + 1, count - 1].map((size) => new Int32Array(size).fill(-1));
      expect(() => query(short, long)).toThrow(`needs at least ${count} elements, but its Int32Array has ${count - 1}`);
      if (query.length > 1) expect(() => query(long, short)).toThrow(OutOfMemoryError);
      expect(new Set([...short, ...long])).toEqual(new Set([-1]));
      expect([query(long, exact), ...long]).toEqual([count, ...first.view(), -1]);
      if (query.length > 1) expect(exact).toEqual(second.view());
    }
  });

  test('refuses 1.25 billion pairs as soon as the lists do', () => {
    const { grid } = sceneOf(newArena(8 << 20), new Array(50_000).fill([0, 0]));
    const arena = new Arena({ bytes: 1 << 20 });
    expect(() => grid.pairs(1, new List(Int32Array, arena), new List(Int32Array, arena))).toThrow(OutOfMemoryError);
    expect(() => grid.pairs(1, new Int32Array(9), new Int32Array(9))).toThrow(OutOfMemoryError);
  });

  test('refuses 30 million pairs of a few rows with many as soon as the lists do', () => {
    const home = newArena(8 << 20);
    const [few, many] = [600, 50_000].map((length) => sceneOf(home, new Array(length).fill([0, 0])).grid);
    const arena = new Arena({ bytes: 1 << 20 });
    const lists = [new List(Int32Array, arena), new List(Int32Array, arena)] as const;
    expect(() => few.pairsWith(many, 1, ...lists)).toThrow(OutOfMemoryError);
  });

  test('finds thousands of rows around a point', () => {
    const { grid } = sceneOf(newArena(), new Array(7000).fill([0, 0]));
    expect([grid.within(0, 0, 1, first), new Set(first.view()).size]).toEqual([7000, 7000]);
  });

  test('follows a pool that grows, loses rows and shrinks', () => {
    const pool = poolIn(newArena(), 40);
    const grid = new Grid(pool, XY);
    const foundRows = () => {
      grid.rebuild();
      grid.within(0, 0, 1, first);
      return [...first.view()];
    };
    const upTo = (length) => Array.from({ length }, (_, row) => row);
    pool.spawnMany(5);
    expect(foundRows()).toEqual(upTo(5));
    pool.spawnMany(9);
    expect(foundRows()).toEqual(upTo(14));
    pool.kill(0);
    expect(foundRows()).toEqual(upTo(14).slice(1));
    pool.sweep();
    expect(foundRows()).toEqual(upTo(13));
  });

  test('a rebuild touches memory for the live rows only', () => {
    const arena = newArena();
    const pool = poolIn(arena, 50_000);
    pool.spawnMany(10);
    const before = arena.u8.slice();
    const grid = new Grid(pool, XY);
    grid.rebuild();
    expect(grid.pairs(1, first, second)).toBe(45);
    expect(arena.u8.reduce((changed, byte, index) => changed + +(byte !== before[index]), 0)).toBeLessThan(500);
  });

  test('queries need a rebuild at first, and after rows have moved', () => {
    const pool = poolIn(newArena());
    const grid = new Grid(pool, XY);
    const other = sceneOf(newArena(), []).grid;
    const expectRefusal = (message) => {
      for (const query of queriesOf(grid, other)) {
        expect(query).toThrow(LifetimeError);
        expect(query).toThrow(message);
      }
      grid.rebuild();
    };
    pool.spawnMany(3);
    expectRefusal('The grid of Pool "ships" was never built. Call rebuild() first.');
    pool.sweep();
    pool.kill(0);
    expect(grid.nearest(0, 0)).toBe(1);
    pool.sweep();
    expectRefusal(/out of date/);
    expect(grid.within(0, 0, 0, first)).toBe(2);
    pool.clear();
    expectRefusal(/out of date/);
    expect(grid.nearest(0, 0)).toBe(NONE);
  });

  test('ends at a rewind, or with its table', () => {
    const arena = newArena();
    const pool = poolIn(arena);
    const older = new Grid(pool, XY);
    const mark = arena.mark();
    const newer = new Grid(pool, XY);
    const other = sceneOf(newArena(), []).grid;
    arena.rewind(mark);
    older.rebuild();
    for (const call of [() => newer.rebuild(), ...queriesOf(newer, other)]) expect(call).toThrow(/grid of .* died/);
    arena.reset();
    for (const call of [() => older.rebuild(), ...queriesOf(older, other)]) expect(call).toThrow(LifetimeError);
    expect(() => new Grid(pool, XY)).toThrow(LifetimeError);
  });

  test('a call after its end writes nothing to the memory that it had', () => {
    const arena = newArena();
    const pool = poolIn(arena);
    const mark = arena.mark();
    const grid = new Grid(pool, XY);
    arena.rewind(mark);
    const bytes = arena.array(Uint8Array, 4096);
    expect(() => grid.along(1.1, 2.2, 3.3, 4.4, 5.5, first)).toThrow(LifetimeError);
    expect(bytes.every((byte) => byte === 0)).toBe(true);
  });

  test('50 shots at 50 px a tick all hit a target of radius 8', () => {
    const { grid } = sceneOf(newArena(), [[500, 0, 8]]);
    const hits = Array.from({ length: 50 }, (_, start) =>
      Array.from({ length: 20 }, (_, tick) => start + 50 * tick).some((x) => grid.along(x, 3, x + 50, 3, 0, first) > 0),
    );
    expect(hits).toEqual(new Array(50).fill(true));
  });

  test('along gives the first touched first, and of equals the lowest row', () => {
    const { grid } = sceneOf(newArena(), [
      [50, 3, 3],
      [50, -3, 3],
      [60, 0, 30],
      [1, 0, 2],
      [-1, 0, 2],
      [50, 3.5, 3],
      [102, 0, 2],
    ]);
    const along = (...segment) => {
      grid.along(...segment, first);
      return [...first.view()];
    };
    expect(along(0, 0, 100, 0, 0)).toEqual([3, 4, 2, 0, 1, 6]);
    expect(along(100, 0, 0, 0, 0.5)).toEqual([6, 2, 0, 1, 5, 3, 4]);
    expect(along(0, 0, 0, 0, 0)).toEqual([3, 4]);
    expect(along(0, 0, 1e30, 0, 0)).toEqual([3, 4, 2, 0, 1, 6]);
    expect(along(0, 0, NaN, 0, 0)).toEqual([]);
    expect(() => along(0, 0, Infinity, 0, 0)).toThrow('along() needs a segment of finite length');
  });

  test('accept may search the grid, kill rows and throw, but not move them', () => {
    const { pool, grid } = sceneOf(
      newArena(),
      Array.from({ length: 200 }, (_, row) => [10 * row, 0]),
    );
    const otherThan = (row) => grid.nearest(10 * row, 0, Infinity, (other) => other !== row);
    expect(grid.nearest(0, 0, Infinity, (row) => grid.within(0, 0, 500, first) > 0 && otherThan(row) === 20)).toBe(21);
    const killNext = (row) => {
      if (row === 2) pool.kill(3);
      return row >= 3;
    };
    expect(grid.nearest(0, 0, Infinity, killNext)).toBe(4);
    expect(() => grid.nearest(0, 0, 5, () => JSON.parse('{'))).toThrow(SyntaxError);
    expect(otherThan(0)).toBe(1);
    expect(() => grid.nearest(0, 0, 5, () => pool.sweep() !== null)).toThrow(/out of date/);
  });

  test('no search of finite reach tests the rows at Infinity, so they cost linear time', () => {
    const parked = Array.from({ length: 3000 }, (_, row) => [row % 2 ? Infinity : -Infinity, row % 3 ? Infinity : 0]);
    const { grid } = sceneOf(newArena(), [[0, 0], ...parked]);
    const sorted = grid.sortedRows();
    const slotsTested = (...query) => {
      sorted.query.set([query[0], query[1], 0, 0, 0, 0, query[2]]);
      const words = sorted.runs.subarray(0, sorted.around());
      return words.reduce((sum, word, index) => sum + [-word, word, 0][index % 3], 0);
    };
    expect(slotsTested(Infinity, Infinity, 16)).toBe(0);
    expect(slotsTested(0, 0, 1e9)).toBe(1);
    expect(slotsTested(0, 0, Infinity)).toBe(3001);
    expect(grid.pairs(16, first, second)).toBe(0);
  });
});

test('one huge radius does not widen the search for the others', () => {
  const random = seededRandom(1);
  const points: Point[] = Array.from({ length: 500 }, () => [random() * 900, random() * 900, 40]);
  const { grid } = sceneOf(plainArena(), [[0, 0, 5000], [0, 0, Infinity], ...points]);
  const { slots } = grid.sortedRows();
  expect([slots.header.at(-1), ...slots.rows.subarray(500, 502)]).toEqual([40, 0, 1]);
});

test('runs in SIMD whenever the values fit 32-bit floats', () => {
  for (const type of [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array]) {
    const { pool, grid } = sceneOf(
      simdArena(),
      [
        [-256, 1],
        [-100, 200],
        [3, 4],
      ],
      { type },
    );
    const { x, y } = pool.columns;
    expect([grid.backend, grid.nearest(x[1], y[1], 0)]).toEqual([type === Uint32Array ? 'javascript' : 'simd', 1]);
  }
  const { pool, grid } = sceneOf(
    simdArena(),
    [
      [0, 0],
      [2 ** 24, 0],
    ],
    { type: Int32Array },
  );
  const backends = [2 ** 24 + 1, 2 ** 24 + 2].map((x) => {
    pool.columns.x[0] = x;
    grid.rebuild();
    expect([grid.nearest(x, 0, 0), grid.pairs(0, first, second)]).toEqual([0, 0]);
    return grid.backend;
  });
  expect(backends).toEqual(['javascript', 'simd']);
});

test('stays inside its memory, in checked mode and at full capacity', () => {
  const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: 1 << 20, checked: true });
  for (const length of [1, 8, 51, 52, 56]) {
    const { grid } = sceneOf(memory.level, new Array(length).fill([1, 1, 1]));
    expect(grid.pairs(0, first, second)).toBe((length * (length - 1)) / 2);
  }
  memory.endTick();
  memory.unloadLevel();
});

test.each([
  [Float32Array, 46, 2],
  [Float64Array, 74, 2],
  [Float32Array, 50, 3],
  [Float64Array, 82, 3],
])('takes no more memory than it says', (type, bytesPerRow, axes) => {
  const arena = plainArena();
  const pool = new Pool(arena, { capacity: 13_108, columns: { x: type, y: type } });
  const before = arena.used;
  if (axes === 3) new Grid3D(pool, { ...XY, z: 'x', radius: 'x' });
  else new Grid(pool, { ...XY, radius: 'x' });
  expect(arena.used - before).toBeLessThan(bytesPerRow * pool.capacity + 2048);
});

test('names each mistake', () => {
  const pool = poolIn(plainArena());
  const make = (options) => () => new Grid(pool, { ...XY, ...options });
  expect(() => new Grid({} as never, XY)).toThrow(/Grid needs a table/);
  expect(() => new Grid(pool, undefined as never)).toThrow(/needs an object of options/);
  expect(make({ cellsize: 3 })).toThrow('Did you mean "cellSize"?');
  expect(make({ y: 'Y' })).toThrow('there is no column "Y". Did you mean "y"?');
  expect(make({ radius: 4 })).toThrow('radius must be the name of a column: x, y.');
  expect(make({ x: undefined })).toThrow('x must be the name of a column');
  for (const cellSize of [0, -1, NaN, Infinity, undefined, '16'])
    expect(make({ cellSize })).toThrow(/cellSize must be/);
  expect(() => new Grid(poolIn(new Arena({ bytes: 30_000 }), 1000), XY)).toThrow(OutOfMemoryError);

  const grid = make({})();
  grid.rebuild();
  expect(() => grid.within(0, 0, 1, [] as never)).toThrow(/needs a List of Int32Array/);
  expect(() => grid.pairs(1, new List(Uint16Array) as never, second)).toThrow(/needs a List of Int32Array/);
  expect(() => grid.within(0, 0, 1, new Uint32Array(8) as never)).toThrow(/or an Int32Array/);
  expect(() => grid.pairs(1, first, first)).toThrow(/two different lists/);
  expect(() => grid.pairsWith(grid, 1, first, first)).toThrow(/two different lists/);
  expect(() => grid.pairsWith(pool as never, 1, first, second)).toThrow(/needs another Grid/);
  expect(() => grid.pairs(undefined as never, first, second)).toThrow(/distance must be a number/);
  expect(() => grid.nearest(0, 0, 1, 5 as never)).toThrow('accept must be a function');

  expect(make({ z: 'x' })).toThrow('For z, use Grid3D.');
  expect(() => new Grid3D(pool, XY as never)).toThrow('z must be the name of a column');
  const space = new Grid3D(pool, { ...XY, z: 'x' });
  space.rebuild();
  expect(() => grid.pairsWith(space as never, 1, first, second)).toThrow('a Grid and a Grid3D have no pairs');
  for (const flat of queriesOf(space, space).slice(0, 2)) expect(flat).toThrow(/must be a number/);
  expect(() => space.nearest(0, 0)).toThrow(/must be a number/);
});
