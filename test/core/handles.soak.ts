import { Arena, NONE, Pool } from 'framemem';
import { expect, test } from 'vitest';

test('a dead handle stays dead for 2^28 spawns into the only free row of the fullest table', () => {
  const pool = new Pool(new Arena({ bytes: 4096 }), { capacity: 64, columns: {} });
  const [dead] = Array.from({ length: 64 }, () => pool.handle(pool.spawn()));
  const table = pool.handles;
  let faults = 0;
  for (let spawn = 0; spawn < 2 ** 28; spawn++) {
    table.release(0);
    const handle = table.handleOf(0);
    if (handle === dead || handle <= 0 || handle >= 2 ** 30) faults++;
  }
  expect([faults, table.rowOf(dead)]).toEqual([0, NONE]);
});
