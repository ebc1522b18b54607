import { Arena, addScaled, FrameMemory, LifetimeError, NO_HANDLE, NONE, OutOfMemoryError, Pool } from 'framemem';
import { expect, test } from 'vitest';
import { HandleTable } from '../../src/core/pool/handle-table.js';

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
  pool.storage.moveRows = function (targets, sources, count) {
    moved += count;
    moveRows.call(this, targets, sources, count);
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

test('bookkeeping takes at most 16 bytes a row', () => {
  const arena = new Arena({ bytes: 1 << 24 });
  new Pool(arena, { capacity: 100_000, columns: { x: Float32Array } });
  expect(arena.used / 100_000 - 4).toBeLessThan(9.1);
});

test("0, a killed row's handle and other pools' handles are NONE", () => {
  const pools = Array.from({ length: 20 }, () => setUp(100).pool);
  const handles = pools.map((pool) => Array.from({ length: 100 }, () => pool.handle(pool.spawn())));
  const [pool] = pools;
  for (const handle of [NO_HANDLE, NONE, ...handles.slice(1).flat()]) expect(pool.rowOf(handle)).toBe(NONE);
  pool.kill(5);
  expect([pool.rowOf(handles[0][5]), pool.handle(5), pool.rowOf(handles[0][6])]).toEqual([NONE, NO_HANDLE, 6]);
});

test('a dead handle stays dead for 2^28 spawns into the only free row', () => {
  const capacity = 63;
  const table = new HandleTable(capacity);
  const dead = Array.from({ length: capacity }, (_, row) => table.handleOf(row))[0];
  let faults = 0;
  for (let spawn = 0; spawn < 2 ** 28; spawn++) {
    table.release(0);
    const handle = table.handleOf(0);
    if (handle === dead || handle <= 0 || handle >= 2 ** 30) faults++;
  }
  expect([faults, table.rowOf(dead)]).toEqual([0, NONE]);
});
