import assert from 'node:assert/strict';
import { LifetimeError, ObjectPool, OutOfMemoryError } from 'framemem';
import { assertRefused, type Model, pick } from './choices.js';

const CAPACITY = 10;

export const objectPoolModel: Model = () => {
  const made: { dirty: boolean }[] = [];
  const out = new Set<object>();
  const pool = new ObjectPool({
    capacity: CAPACITY,
    prewarm: 3,
    create: () => made[made.push({ dirty: false }) - 1],
    reset: (item) => {
      item.dirty = false;
    },
  });

  return (choose) => {
    const item = pick(choose, made);
    if (choose(2)) {
      if (out.delete(item)) pool.release(item);
      else assertRefused(pool, LifetimeError, () => pool.release(item));
    } else if (out.size === CAPACITY) {
      assertRefused(pool, OutOfMemoryError, () => pool.acquire());
    } else {
      const taken = pool.acquire();
      assert(!taken.dirty && !out.has(taken));
      taken.dirty = true;
      out.add(taken);
    }
    assert.equal(pool.used, out.size);
    assert(made.length <= CAPACITY && made.every((other) => other.dirty === out.has(other)));
  };
};
