import { Arena, Pool } from 'framemem';
import { expect, test } from 'vitest';

test('over two whole cycles, no handle is issued while it lives or within 2^28 spawns of its death', () => {
  const pool = new Pool(new Arena({ bytes: 1 << 20 }), { capacity: 4096 + 64, columns: {}, keepOrder: true });
  const batch = Int32Array.from({ length: 4096 }, (_, index) => index);
  const deadSince = new Map(Array.from({ length: 64 }, () => [pool.handle(pool.spawn()), Number.POSITIVE_INFINITY]));
  const [lowest, highest] = [Math.min(...deadSince.keys()), Math.max(...deadSince.keys())];
  const outcomes = { faults: 0, comebacks: 0 };
  for (let spawns = 0; spawns < 1.6e9; spawns += 4096) {
    if (spawns % 2 ** 24 === 0 && pool.count > 0) {
      deadSince.set(pool.handle(0), spawns);
      pool.kill(0);
      pool.sweep();
    }
    const first = pool.spawnMany(4096);
    for (let row = first; row < pool.count; row++) {
      const handle = pool.handle(row);
      if (handle < 2 ** 28 || handle >= 2 ** 30 || handle % 32 === 0) outcomes.faults++;
      if (handle >= lowest && handle <= highest)
        outcomes[spawns - deadSince.get(handle) < 2 ** 28 ? 'faults' : 'comebacks']++;
      batch[row - first] = row;
    }
    pool.killMany(batch, 4096);
    pool.sweep();
  }
  expect([outcomes.faults, outcomes.comebacks > 0]).toEqual([0, true]);
});
