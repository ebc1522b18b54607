import { Arena, BlockPool, FrameMemory, LifetimeError, List, MemoryCorruptionError, NONE } from 'framemem';
import { expect, test } from 'vitest';

const blocksOf = (blockBytes: number, checked = false, align?: number) =>
  new BlockPool(new Arena({ bytes: 4096, checked }), { name: 'nodes', blockBytes, capacity: 4, align });

test.each([false, true])('gives the worked result (checked: %s)', (checked) => {
  const pool = blocksOf(32, checked);
  const [first, second] = [pool.alloc(), pool.alloc()];
  expect([pool.indexOf(first), pool.indexOf(second)]).toEqual([0, 1]);
  pool.free(first);
  expect([0, 0, 0].map(() => pool.indexOf(pool.alloc()))).toEqual([0, 2, 3]);
  expect([pool.tryAlloc(), pool.refusals, pool.peak]).toEqual([NONE, 1, 4]);
  expect(() => pool.alloc()).toThrow(/BlockPool "nodes" is full \(4 blocks\)/);
});

test.each([1, 4, 16, 24, 128, 256, 500])('a reused block of %i bytes is zeroed', (blockBytes) => {
  const pool = blocksOf(blockBytes, false, 1);
  const views = [0, 1].map(() => pool.array(Uint8Array, blockBytes).fill(9));
  pool.freeArray(views[0]);
  expect(pool.array(Uint8Array, blockBytes)).toEqual(new Uint8Array(blockBytes));
  expect(views[1]).toEqual(new Uint8Array(blockBytes).fill(9));
});

test('a stale write over the free list never hands out a live block', () => {
  const pool = blocksOf(32);
  const [, second, third] = [pool.alloc(), pool.alloc(), pool.alloc()];
  pool.free(second);
  pool.free(third);
  pool.arena.i32[third >> 2] = 0;
  expect(() => pool.alloc()).toThrow(MemoryCorruptionError);
});

test('refuses foreign views, and views that its alignment cannot hold', () => {
  const pool = blocksOf(12, false, 4);
  expect(() => pool.freeArray(new Uint8Array(4))).toThrow(RangeError);
  expect(() => pool.array(Float64Array, 1)).toThrow(/Raise align/);
  expect(pool.used).toBe(0);
});

test('dies with its arena, and empties its lists', () => {
  const memory = new FrameMemory({ frameBytes: 4096, levelBytes: 4096 });
  const options = { blockBytes: 64, capacity: 4 };
  expect(() => new BlockPool(memory.frame, options)).toThrow(LifetimeError);
  const pool = new BlockPool(memory.level, options);
  const list = new List(Int32Array, pool);
  const at = pool.alloc();
  list.push(1);
  expect(memory.gauges).toContain(pool);
  memory.unloadLevel();
  for (const call of [() => pool.tryAlloc(), () => pool.free(at), () => list.push(2)]) expect(call).toThrow(/died/);
  expect(list.length).toBe(0);
});
