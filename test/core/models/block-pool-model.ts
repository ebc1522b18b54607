import assert from 'node:assert/strict';
import { Arena, BlockPool, LifetimeError, NONE, OutOfMemoryError } from 'framemem';
import { assertFilled, assertRefused, type Model, pick } from './choices.js';

const CAPACITY = 12;
const BLOCK_BYTES = 27;
const ALIGN = 32;

export const blockPoolModel: Model = (checked) => {
  const arena = new Arena({ bytes: 1024, checked });
  arena.alloc(5);
  const pool = new BlockPool(arena, { blockBytes: BLOCK_BYTES, capacity: CAPACITY, align: ALIGN });
  const live = new Map<number, number>();
  let freed: number[] = [];
  let serial = 0;

  return (choose) => {
    const operation = choose(40);
    if (operation < 20 && live.size === CAPACITY) {
      assert.equal(pool.tryAlloc(), NONE);
      assertRefused(pool, OutOfMemoryError, () => pool.alloc());
    } else if (operation < 20) {
      const at = pool.alloc();
      if (freed.length > 0) assert.equal(at, freed.pop());
      else assert.equal(pool.indexOf(at), live.size);
      assert(at % ALIGN === 0 && !live.has(at));
      assertFilled(arena.u8, at, at + BLOCK_BYTES, 0);
      const fill = 1 + (serial++ % 255);
      live.set(at, fill);
      arena.u8.fill(fill, at, at + BLOCK_BYTES);
    } else if (operation < 35 && live.size > 0) {
      const at = pick(choose, [...live.keys()]);
      pool.free(at);
      live.delete(at);
      freed.push(at);
    } else if (operation < 37 && freed.length > 0) {
      assertRefused(pool, LifetimeError, () => pool.free(pick(choose, freed)));
    } else if (operation < 39) {
      assertRefused(pool, RangeError, () => pool.free(pick(choose, [NONE, 0, ALIGN + 4, 1 << 20, Number.NaN])));
    } else {
      pool.freeAll();
      live.clear();
      freed = [];
    }
    pool.check();
    arena.check();
    assert.equal(pool.used, live.size);
    for (const [at, fill] of live) assertFilled(arena.u8, at, at + BLOCK_BYTES, fill);
  };
};
