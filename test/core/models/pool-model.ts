import assert from 'node:assert/strict';
import { countDown, FrameMemory, type Handle, LifetimeError, NONE, OutOfMemoryError, Pool } from 'framemem';
import { assertRefused, type Choose, type Model, pick } from './choices.js';

const CAPACITY = 40;
const COLUMNS = { id: Uint32Array, life: Float32Array, wide: Float64Array, half: Int16Array, byte: Uint8Array };

interface PlainRow {
  id: number;
  life: number;
  alive: boolean;
  handle?: Handle;
}

export const poolModel: Model = (checked) => {
  const memory = new FrameMemory({ frameBytes: 64, levelBytes: 4096, checked });
  let keepOrder = false;
  let pool = new Pool(memory.level, { capacity: CAPACITY, columns: COLUMNS });
  let rows: PlainRow[] = [];
  let deadHandles: Handle[] = [];
  let serial = 0;

  const valuesOf = ({ id, life }: PlainRow) => [id, life, id / 3, -(id % 30_000) - 1, id % 251];
  const readRow = (row: number) => Object.values(pool.columns).map((column) => column[row]);

  function bury(row: PlainRow) {
    if (row.alive && row.handle) deadHandles = [row.handle, ...deadHandles.slice(0, 20)];
    row.alive = false;
  }

  function spawn(choose: Choose) {
    const count = choose(3) ? 1 : choose(20);
    if (rows.length + count > CAPACITY) {
      assert.equal(count === 1 ? pool.trySpawn() : pool.trySpawnMany(count), NONE);
      return assertRefused(pool, OutOfMemoryError, () => (count === 1 ? pool.spawn() : pool.spawnMany(count)));
    }
    const first = count === 1 ? pool.spawn() : pool.spawnMany(count);
    assert.equal(first, rows.length);
    for (let row = first; row < first + count; row++) {
      assert.deepEqual(readRow(row), [0, 0, 0, 0, 0]);
      rows.push({ id: ++serial, life: 1 + choose(12), alive: true });
      const values = valuesOf(rows[row]);
      for (const [index, column] of Object.values(pool.columns).entries()) column[row] = values[index];
    }
  }

  function kill(choose: Choose) {
    const row = choose(rows.length + 1);
    if (row === rows.length) return assertRefused(pool, RangeError, () => pool.kill(row));
    pool.kill(row);
    bury(rows[row]);
  }

  function takeHandle(choose: Choose) {
    const row = choose(rows.length);
    if (!rows[row]?.alive) return;
    const handle = pool.handle(row);
    assert(handle > 0 && handle < 2 ** 30);
    assert.equal(handle, rows[row].handle ?? handle);
    rows[row].handle = handle;
  }

  function age() {
    countDown(pool, 'life', 1);
    for (const row of rows) if (--row.life <= 0) bury(row);
  }

  function endTick() {
    memory.endTick();
    rows = rows.filter((row) => row.alive);
    if (keepOrder) return;
    const ids = Array.from(pool.columns.id.subarray(0, pool.count));
    rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  }

  function restart(choose: Choose) {
    if (choose(8) > 0) return;
    rows.splice(0).forEach(bury);
    if (choose(2)) return pool.clear();
    memory.unloadLevel();
    assert.throws(() => pool.trySpawn(), LifetimeError);
    assert.equal(memory.level.remaining, memory.level.capacity);
    keepOrder = choose(2) > 0;
    deadHandles = [];
    pool = new Pool(memory.level, { capacity: CAPACITY, columns: COLUMNS, keepOrder });
  }

  const operations = [spawn, spawn, spawn, kill, kill, takeHandle, takeHandle, age, endTick, restart];
  return (choose) => {
    pick(choose, operations)(choose);
    assert.equal(pool.count, rows.length);
    assert.equal(pool.liveCount, rows.filter((row) => row.alive).length);
    for (const [index, row] of rows.entries()) {
      assert.equal(pool.isAlive(index), row.alive);
      const actual = readRow(index);
      assert(valuesOf(row).every((value, column) => value === actual[column]));
      if (row.handle) assert.equal(pool.rowOf(row.handle), row.alive ? index : NONE);
    }
    for (const handle of deadHandles) assert.equal(pool.rowOf(handle), NONE);
  };
};
