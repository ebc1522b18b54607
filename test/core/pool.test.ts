import {
  Arena,
  addScaled,
  FrameMemory,
  LifetimeError,
  MemoryCorruptionError,
  NONE,
  OutOfMemoryError,
  Pool,
} from 'framemem';
import { expect, test } from 'vitest';
import { pick, seededChoices } from './models/choices.js';

const setUp = (capacity: number, keepOrder = false) => {
  const memory = new FrameMemory({ frameBytes: 1024, levelBytes: 1 << 20 });
  const pool = new Pool(memory.level, { name: 'sparks', capacity, keepOrder, columns: { x: Float32Array } });
  return { memory, pool, x: pool.columns.x };
};

test('a spawn too many is refused and counted, and changes no row', () => {
  const { pool, x } = setUp(2);
  x[pool.spawn()] = 1;
  x[pool.spawn()] = 2;
  expect(pool.trySpawn()).toBe(NONE);
  expect(() => pool.spawn()).toThrow(
    new OutOfMemoryError('Pool "sparks" is full (2 rows). Raise its capacity, or call trySpawn() to skip the spawn.'),
  );
  expect([pool.refusals, pool.count, ...x]).toEqual([2, 2, 1, 2]);
  pool.kill(0);
  expect(() => pool.spawn()).toThrow(/1 killed rows await a sweep/);
});

test('a new row reads 0 whatever was written there before', () => {
  const { pool, x } = setUp(8);
  pool.spawn();
  x.fill(5);
  expect([x[pool.spawn()], x[pool.spawnMany(3) + 2]]).toEqual([0, 0]);
});

test('rows that make no sense are refused', () => {
  const { pool } = setUp(8);
  pool.spawn();
  for (const row of [NONE, 1, 0.5, Number.NaN, undefined]) {
    expect(() => pool.kill(row)).toThrow(RangeError);
    expect(() => pool.handle(row)).toThrow(RangeError);
    expect(pool.isAlive(row)).toBe(false);
  }
  expect(() => pool.trySpawnMany(-1)).toThrow(RangeError);
  expect(pool.liveCount).toBe(1);
});

test.each([false, true])('sweeping 10,000 kills writes each survivor at most once (keepOrder: %s)', (keepOrder) => {
  const { memory, pool, x } = setUp(20_000, keepOrder);
  for (let row = 0; row < 20_000; row++) x[pool.spawn()] = row;
  for (let row = 0; row < 20_000; row += 2) pool.kill(row);
  let moved = 0;
  const { moveRows, slideRows } = pool.storage;
  pool.storage.moveRows = function (rows, sourcesAt, count) {
    moved += count;
    moveRows.call(this, rows, sourcesAt, count);
  };
  pool.storage.slideRows = function (target, from, to) {
    moved += to - from;
    slideRows.call(this, target, from, to);
  };
  memory.endTick();
  const left = x.slice(0, pool.count);
  expect(moved).toBe(keepOrder ? 10_000 : 5000);
  expect([...(keepOrder ? left : left.sort())]).toEqual(Array.from({ length: 10_000 }, (_, index) => 2 * index + 1));
  expect(pool.peak).toBe(20_000);
});

test.each(['unload', 'rewind'])('a pool dies at an %s', (how) => {
  const memory = new FrameMemory({ frameBytes: 64, levelBytes: 4096 });
  const mark = memory.level.mark();
  const pool = new Pool(memory.level, { name: 'sparks', capacity: 4, columns: { x: Float32Array } });
  const handle = pool.handle(pool.spawn());
  if (how === 'unload') memory.unloadLevel();
  else memory.level.rewind(mark);
  for (const call of [
    'spawn',
    'trySpawn',
    'spawnMany',
    'trySpawnMany',
    'kill',
    'isAlive',
    'handle',
    'sweep',
    'clear',
  ]) {
    expect(() => pool[call](0), call).toThrow(/Pool "sparks" died when Arena "level" was reset/);
  }
  expect(() => pool.rowOf(handle)).toThrow(LifetimeError);
  expect(() => addScaled(pool, 'x', 'x', 1)).toThrow(LifetimeError);
  expect([pool.columns.x.length, pool.count, pool.disposed]).toEqual([0, 0, true]);
  expect(memory.gauges).not.toContain(pool);
  memory.endTick();
});

test('a pool that cannot be made takes nothing', () => {
  const memory = new FrameMemory({ frameBytes: 4096, levelBytes: 1000, twoTickBytes: 4096 });
  const options = { name: 'sparks', capacity: 8, columns: { x: Float32Array } };
  expect(() => new Pool(memory.frame, options)).toThrow(/cannot live in Arena "frame"/);
  expect(() => new Pool(memory.twoTick, options)).toThrow(LifetimeError);
  expect(() => new Pool(memory.level, { ...options, capacity: 100 })).toThrow(/Pool "sparks" needs \d+ bytes/);
  expect(() => new Pool(memory.level, { ...options, capacity: 1.5 })).toThrow(RangeError);
  for (const x of [Array, BigInt64Array, 'f32', undefined]) {
    expect(() => new Pool(memory.level, { ...options, columns: { x } })).toThrow(/"x" must be a class/);
  }
  expect([memory.level.peak, memory.frame.peak, memory.gauges.length]).toEqual([0, 0, 3]);
});

test('bookkeeping takes 9 bytes a row, handles included', () => {
  const arena = new Arena({ bytes: 1 << 24 });
  const pool = new Pool(arena, { capacity: 100_000, columns: { x: Float32Array } });
  pool.handle(pool.spawn());
  expect(arena.used / 100_000 - 4).toBeCloseTo(9, 1);
});

test('killMany kills each row once, or none if one is not there', () => {
  const { pool } = setUp(8);
  pool.spawnMany(5);
  expect(() => pool.killMany(Int32Array.of(1, 5), 2)).toThrow(/no row 5/);
  expect(() => pool.killMany(Int32Array.of(1, -1), 2)).toThrow(/no row -1/);
  expect(() => pool.killMany([1] as never, 1)).toThrow(/killMany\(\) takes an Int32Array/);
  expect(() => pool.killMany(Int32Array.of(1), 2)).toThrow(RangeError);
  expect([pool.liveCount, pool.isAlive(1)]).toEqual([5, true]);
  pool.killMany(Int32Array.of(1, 3, 1, 4), 3);
  expect([pool.liveCount, ...pool.rowStates.subarray(pool.firstRow, pool.endRow)]).toEqual([3, 0, 1, 0, 1, 0]);
});

test('rowVersion changes when rows move, and only then', () => {
  const { pool } = setUp(8);
  const changes = (step) => {
    const before = pool.rowVersion;
    step();
    return pool.rowVersion !== before;
  };
  const steps = [
    () => pool.spawnMany(3),
    () => pool.sweep(),
    () => pool.kill(0),
    () => pool.sweep(),
    () => pool.clear(),
  ];
  expect(steps.map(changes)).toEqual([false, false, false, true, true]);
});

test('columns cannot be replaced', () => {
  const { pool, x } = setUp(8);
  for (const swap of [{ x: new Float32Array(8) }, { y: x }]) {
    expect(() => Object.assign(pool.columns, swap)).toThrow(TypeError);
  }
  expect(() => Object.assign(pool, { columns: { x: new Float32Array(8) } })).toThrow(TypeError);
  expect(Object.entries(pool.columns)).toEqual([['x', x]]);
  expect(pool.columns.x).toBe(x);
});

test('a capacity cannot be raised by assignment', () => {
  const { memory, pool } = setUp(8);
  for (const allocator of [pool, memory.level]) {
    expect(() => Object.assign(allocator, { capacity: 1 << 30 })).toThrow(/read only property 'capacity'/);
  }
  expect(() => pool.spawnMany(9)).toThrow(/is full \(8 rows/);
});

test("a pool is a view of its arena's bytes", () => {
  const { memory, pool, x } = setUp(100);
  const handles = Array.from({ length: 50 }, () => pool.handle(pool.spawn()));
  x.set([...handles.keys()]);
  pool.kill(7);
  const bytes = memory.level.u8.slice(0, memory.level.used);
  const play = () => {
    pool.kill(3);
    memory.endTick();
    return [pool.handle(pool.spawn()), pool.count, handles.map((handle) => x[pool.rowOf(handle)])];
  };
  const first = play();
  memory.level.u8.set(bytes);
  expect([pool.count, pool.liveCount, pool.rowOf(handles[3]), pool.rowOf(handles[49])]).toEqual([50, 49, 3, 49]);
  expect(play()).toEqual(first);
});

test.each([false, true])(
  'no stray write makes a pool loop forever or touch its neighbour (keepOrder: %s)',
  (keepOrder) => {
    const choose = seededChoices(3);
    let refused = 0;
    for (let round = 0; round < 300; round++) {
      const arena = new Arena({ bytes: 4096 });
      const pool = new Pool(arena, { capacity: 40, keepOrder, columns: { x: Float32Array } });
      const words = arena.used >> 2;
      const neighbour = arena.array(Uint8Array, 256).fill(9);
      for (let row = 0; row < 30; row++) pool.handle(pool.spawn());
      for (let row = 0; row < 10; row++) pool.kill(choose(30));
      for (let write = 0; write < 8; write++) {
        arena.i32[choose(2) ? choose(32) : choose(words)] = pick(choose, [
          -1,
          0,
          1,
          35,
          0x01010101,
          2 ** 30,
          -(2 ** 31),
        ]);
      }
      try {
        for (let tick = 0; tick < 3; tick++) {
          pool.sweep();
          pool.kill(pool.rowOf(pool.handle(pool.spawn())));
        }
      } catch (error) {
        if (error instanceof MemoryCorruptionError) refused++;
      }
      expect(neighbour.every((byte) => byte === 9)).toBe(true);
    }
    expect(refused).toBeGreaterThan(0);
  },
);
