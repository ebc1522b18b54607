import {
  BlockPool,
  FrameMemory,
  History,
  LifetimeError,
  List,
  NONE,
  OutOfMemoryError,
  Pool,
  Snapshot,
  withScope,
} from 'framemem';
import { describe, expect, test, vi } from 'vitest';
import { seededChoices } from '../core/models/choices.js';
import { retainedHeapBytes } from '../support/retained-heap.js';
import { newMemory } from './game.js';

const poolIn = (arena, name = 'ships', capacity = 100) =>
  new Pool(arena, { name, capacity, columns: { x: Float32Array } });

function setUp(options = {}) {
  const memory = newMemory();
  const pool = poolIn(memory.level);
  pool.columns.x[pool.spawn()] = 1;
  return { memory, level: memory.level, pool, x: pool.columns.x, snapshot: new Snapshot(memory.level, options) };
}

describe('Snapshot', () => {
  test('restores as often as asked, into the columns that the game kept', () => {
    const { memory, pool, x, snapshot } = setUp();
    const handle = pool.handle(0);
    snapshot.save();
    for (let round = 0; round < 3; round++) {
      pool.kill(0);
      x[pool.spawn()] = 7;
      memory.endTick();
      const { rowVersion } = pool;
      snapshot.restore();
      expect([pool.count, x[0], pool.rowOf(handle), pool.rowVersion === rowVersion]).toEqual([1, 1, 0, false]);
    }
  });

  test('leaves what is excluded alone, and out of the checksum', () => {
    const { level, x } = setUp();
    const sparks = poolIn(level, 'sparks');
    const snapshot = new Snapshot(level, { exclude: [sparks] });
    snapshot.save();
    const checksum = snapshot.checksum();
    x[0] = sparks.columns.x[sparks.spawn()] = 5;
    snapshot.restore();
    snapshot.save();
    expect([x[0], sparks.columns.x[0], sparks.count, snapshot.checksum()]).toEqual([1, 5, 1, checksum]);
  });

  test('kept for the next level, it excludes what has the same name there', () => {
    const { memory, level, pool } = setUp();
    const snapshot = new Snapshot(level, { exclude: [pool] });
    memory.unloadLevel();
    const [ships, rocks] = [poolIn(level), poolIn(level, 'rocks')];
    snapshot.save();
    for (const each of [ships, rocks]) each.spawn();
    snapshot.restore();
    expect([ships.count, rocks.count]).toEqual([1, 0]);
    poolIn(level);
    expect(() => snapshot.save()).toThrow(/cannot tell which Pool "ships"/);
  });

  test('a replay that makes a list again has the same checksum', () => {
    const { level, snapshot } = setUp();
    const other = new Snapshot(level);
    snapshot.save();
    const [first, second] = [0, 1].map(() => {
      snapshot.restore();
      new List(Int32Array, level).push(1);
      other.save();
      return other.checksum();
    });
    expect(second).toBe(first);
  });

  test('ends what was made after the save, and runs its destructors', () => {
    const { memory, level, snapshot } = setUp();
    const [older, newer] = [vi.fn(), vi.fn(() => JSON.parse('{'))];
    level.onReset(older);
    snapshot.save();
    const { used } = level;
    const [late, mark] = [poolIn(level, 'late'), level.mark()];
    level.onReset(newer);
    expect(() => snapshot.restore()).toThrow(SyntaxError);
    expect([late.disposed, memory.gauges.includes(late), level.used]).toEqual([true, false, used]);
    expect([older.mock.calls.length, newer.mock.calls.length]).toEqual([0, 1]);
    expect(() => level.rewind(mark)).toThrow(RangeError);
  });

  test.each([
    [/Pool "doomed" has ended/, (level) => poolIn(level, 'doomed')],
    [/a destructor has run/, (level) => level.onReset(() => {})],
  ])('is refused, with nothing changed, when %s', (cause, make) => {
    const { level, x, snapshot } = setUp();
    const mark = level.mark();
    make(level);
    snapshot.save();
    level.rewind(mark);
    make(level);
    x[0] = 2;
    expect(() => snapshot.restore()).toThrow(cause);
    expect(x[0]).toBe(2);
  });

  test("is refused after a block pool's destructor has run, and inside a destructor", () => {
    const { level, snapshot } = setUp();
    const blocks = new BlockPool(level, { capacity: 1, blockBytes: 4 });
    blocks.onReset(() => {});
    snapshot.save();
    blocks.freeAll();
    expect(() => snapshot.restore()).toThrow(/a destructor has run/);
    snapshot.save();
    const restoreAtEnd = () => level.onReset(() => snapshot.restore());
    expect(() => withScope(level, restoreAtEnd)).toThrow(/being reset/);
  });

  test('outlives an unload as bytes, and then serves the next level', () => {
    const { memory, level, snapshot } = setUp();
    snapshot.save();
    memory.unloadLevel();
    const next = poolIn(level);
    expect(() => snapshot.restore()).toThrow(/was reset after the save/);
    snapshot.fromBytes(snapshot.toBytes());
    snapshot.restore();
    expect([next.count, next.columns.x[0]]).toEqual([1, 1]);
  });

  test("a restore in retain's callback is an error, and the list is as it was saved", () => {
    const { level, snapshot } = setUp();
    const list = new List(Int32Array, level);
    list.assign(Int32Array.of(1, 2, 3));
    snapshot.save();
    list.push(4);
    expect(() => list.retain((value) => value > 2 && !snapshot.restore())).toThrow(LifetimeError);
    expect([...list.view()]).toEqual([1, 2, 3]);
  });

  test('a save that fails keeps the one before', () => {
    const { level, x, snapshot } = setUp();
    const blocks = new BlockPool(level, { capacity: 4, blockBytes: 4 });
    const offsets = [blocks.alloc(), blocks.alloc()];
    snapshot.save();
    for (const offset of offsets) blocks.free(offset);
    level.i32[offsets[1] / 4] = x[0] = 99;
    expect(() => snapshot.save()).toThrow(/a free block was written/);
    snapshot.restore();
    expect([x[0], blocks.used]).toEqual([1, 2]);
  });

  test('the checksum sees each change of one bit, and pairs of flipped signs', () => {
    const { level, pool, x, snapshot } = setUp();
    pool.spawnMany(20);
    const raw = level.array(Uint8Array, 3);
    const checksums = new Set();
    const note = () => checksums.add([snapshot.save(), snapshot.checksum()][1]);
    const flipping = (bytes, ...bits) => {
      for (const bit of bits) bytes[bit >> 3] ^= 1 << (bit & 7);
      note();
      for (const bit of bits) bytes[bit >> 3] ^= 1 << (bit & 7);
    };
    const column = new Uint8Array(x.buffer, x.byteOffset, 4 * pool.count);
    for (const bytes of [column, raw]) for (let bit = 0; bit < 8 * bytes.length; bit++) flipping(bytes, bit);
    for (let row = 1; row < pool.count; row++) flipping(column, 31, 32 * row + 31);
    pool.kill(0);
    note();
    expect(checksums.size).toBe(8 * (column.length + raw.length) + pool.count);
  });

  test('the checksum depends neither on capacities, nor on checked mode, nor on earlier levels', () => {
    const checksums = [100, 5000].flatMap((capacity) =>
      [false, true].map((checked) => {
        const { level } = newMemory(checked);
        for (let earlier = 0; earlier < capacity % 3; earlier++) level.reset(poolIn(level));
        poolIn(level, 'ships', capacity).spawnMany(5);
        const snapshot = new Snapshot(level);
        snapshot.save();
        return snapshot.checksum();
      }),
    );
    expect(new Set(checksums).size).toBe(1);
  });

  test('says what is wrong with a call', () => {
    const { memory, level, snapshot } = setUp();
    for (const call of ['restore', 'checksum', 'toBytes']) expect(() => snapshot[call]()).toThrow(/holds nothing yet/);
    expect(() => new Snapshot(memory.frame)).toThrow(LifetimeError);
    expect(() => new Snapshot(memory)).toThrow(/needs an Arena/);
    expect(() => new Snapshot(level, { excludes: [] })).toThrow(/Did you mean "exclude"/);
    for (const thing of [poolIn(newMemory().level), new List(Int32Array, level), undefined]) {
      expect(() => new Snapshot(level, { exclude: [thing] })).toThrow(/exclude takes live pools/);
    }
  });
});

describe('History', () => {
  test('holds the newest ticks that fit, as saves of changing sizes come and go', () => {
    const { level, pool, x } = setUp();
    const history = new History(level, { bytes: 3000 });
    const choose = seededChoices(1);
    let held: [tick: number, rows: number][] = [];
    for (let round = 0, tick = 0; round < 2000; round++) {
      tick = Math.max(0, tick + (choose(6) ? 1 + choose(2) : -choose(8)));
      pool.clear();
      x.fill(tick, pool.spawnMany(choose(100)), pool.count);
      history.save(tick);
      held = [...held.filter(([other]) => other < tick && other >= history.oldestTick), [tick, pool.count]];
      expect([history.oldestTick, history.newestTick, history.has(tick + 1)]).toEqual([held[0][0], tick, false]);
      expect(history.used).toBeLessThanOrEqual(3000);
      const [saved, rows] = held[choose(held.length)];
      history.restore(saved);
      expect([...x.subarray(0, pool.count)]).toEqual(new Array(rows).fill(saved));
    }
    expect(history.peak).toBeGreaterThan(2500);
  });

  test('keeps nothing of the saves that later ones have replaced', () => {
    const { level } = setUp();
    const history = new History(level, { bytes: 1 << 20 });
    history.save(0);
    const redo = (rounds: number) => {
      for (let round = 0; round < rounds; round++) {
        history.restore(0);
        new Pool(level, { capacity: 1, columns: { x: Float32Array } });
        history.save(1);
      }
      return retainedHeapBytes();
    };
    const before = redo(500);
    // Each save that stayed would hold over 3 kB.
    expect(redo(2000) - before).toBeLessThan(1_000_000);
    expect([history.oldestTick, history.newestTick]).toEqual([0, 1]);
  });

  test('refuses a save that is too large and a tick that it lacks, and keeps what it has', () => {
    const { level, pool } = setUp();
    const history = new History(level, { bytes: 300 });
    expect(() => history.restore(0)).toThrow(/no save of tick 0. It is empty/);
    history.save(5);
    pool.spawnMany(99);
    expect(() => history.save(2)).toThrow(OutOfMemoryError);
    for (const tick of [-1, 1.5, undefined]) expect(() => history.save(tick)).toThrow(RangeError);
    for (const tick of [4, 6, NONE, undefined]) expect(() => history.restore(tick)).toThrow(/run from 5 to 5/);
    history.restore(5);
    expect([pool.count, history.refusals]).toEqual([1, 1]);
  });

  test('on the persistent arena, it leaves the gauges at that reset', () => {
    const memory = new FrameMemory({ frameBytes: 0, levelBytes: 0, persistentBytes: 64 });
    new History(memory.persistent, { bytes: 1000 }).save(0);
    memory.unloadLevel();
    expect(memory.gauges.length).toBe(2);
    memory.persistent.reset();
    expect(memory.gauges).toEqual([memory.persistent]);
  });

  test('is a gauge, is emptied by an unload, and does not pile up', () => {
    const { memory, level } = setUp();
    const history = new History(level, { bytes: 1000, name: 'rewind' });
    history.save(9);
    expect(memory.gauges.at(-1)).toMatchObject({ kind: 'History', name: 'rewind', capacity: 1000 });
    memory.unloadLevel();
    expect([history.used, history.newestTick, history.has(9), memory.gauges.length]).toEqual([0, NONE, false, 2]);
    history.save(10);
    expect([history.oldestTick, memory.gauges.includes(history)]).toEqual([10, true]);
  });
});
