import { Arena, FrameMemory, History, LifetimeError, NO_HANDLE, NONE, Pool, Snapshot } from 'framemem';
import { createArenaWorld, EntityPool } from 'framemem/bitecs';
import { describe, expect, test } from 'vitest';
import { CURSOR, EPOCH, FIRST_HANDLE } from '../../src/core/pool/handle-sequence.js';

const newMemory = () => new FrameMemory({ frameBytes: 0, levelBytes: 1 << 20 });
const poolIn = (arena, capacity = 100, name = 'sparks') => new Pool(arena, { name, capacity, columns: {} });
const fill = (pool, rows = pool.capacity) => Array.from({ length: rows }, () => pool.handle(pool.spawn()));

/** As if the rows up to there had come and gone. */
function moveCursor({ handles: { sequence } }, cursor) {
  sequence.words[CURSOR] = cursor;
  sequence.limit = 0;
}

test("0, a killed row's handle, and those of other pools and earlier levels are NONE", () => {
  const memory = newMemory();
  const foreign = fill(poolIn(new Arena({ bytes: 4096 })));
  for (let level = 0; level < 10; level++) {
    memory.unloadLevel();
    foreign.push(...fill(poolIn(memory.level)), ...fill(poolIn(memory.level, 100, 'other')));
  }
  const pool = poolIn(memory.level);
  const handles = fill(pool);
  for (const handle of [NO_HANDLE, NONE, Number.NaN, undefined, ...foreign]) expect(pool.rowOf(handle)).toBe(NONE);
  pool.kill(5);
  expect([pool.rowOf(handles[5]), pool.handle(5), pool.rowOf(handles[6])]).toEqual([NONE, NO_HANDLE, 6]);
});

test('equal programs get equal handles, whatever ran before and whatever the capacity', () => {
  const play = (capacity) => {
    const pool = poolIn(newMemory().level, capacity);
    const handles = fill(pool, 100);
    for (let row = 0; row < 500; row++) {
      pool.kill(row % 7);
      pool.sweep();
      handles.push(...fill(pool, 1));
    }
    return handles;
  };
  expect(play(5000)).toEqual(play(100));
});

test('every handle that went through a Float32Array is known as rounded', () => {
  const pool = poolIn(newMemory().level, 1000);
  for (const start of [FIRST_HANDLE, 2 ** 29 - 500, 2 ** 30 - 500]) {
    pool.clear();
    moveCursor(pool, start);
    const handles = fill(pool);
    for (const rounded of Float32Array.from(handles)) expect(() => pool.rowOf(rounded)).toThrow(/rounded.*HandleArray/);
    expect(handles.map((handle) => pool.rowOf(handle))).toEqual(handles.map((_, row) => row));
  }
});

test.each([0, 1, 2, 3, 6, 12])(
  'a handle that lives for %i epochs is not issued again when the cursor comes round',
  (life) => {
    const memory = newMemory();
    const pool = poolIn(memory.level, 400);
    const snapshot = new Snapshot(memory.level);
    const [old] = fill(pool, 1);
    const churn = () => {
      const handles = fill(pool, 200);
      for (const handle of handles) pool.kill(pool.rowOf(handle));
      memory.endTick();
      return handles;
    };
    const reissuedIn = [];
    for (let epoch = 0, edge = old - (old % EPOCH); epoch <= life + 6; epoch++) {
      if (epoch > 0) {
        moveCursor(pool, edge + EPOCH - 50);
        churn();
        edge = edge + EPOCH < 2 ** 30 ? edge + EPOCH : FIRST_HANDLE;
      }
      if (epoch === life) pool.clear();
      snapshot.save();
      snapshot.fromBytes(snapshot.toBytes());
      snapshot.restore();
      if (epoch === 0 || epoch % 6 !== 0) continue;
      moveCursor(pool, old - 10);
      if (churn().includes(old)) reissuedIn.push(epoch);
    }
    // It comes back only once it has been dead for three whole epochs.
    expect(reissuedIn).toEqual([6, 12, 18].filter((epoch) => epoch - life > 3 && epoch <= life + 6));
  },
);

const TABLES = {
  pool: (level) => poolIn(level, 10),
  'entity pool': (level) =>
    new EntityPool(createArenaWorld(level, { maxEntities: 10 }), { capacity: 10, components: [] }).view({}),
};

describe.each(Object.entries(TABLES))('in a %s', (_, makeTable) => {
  function build(memory = newMemory()) {
    const table = makeTable(memory.level);
    const rows = Array.from({ length: 6 }, () => table.trySpawn());
    return { memory, table, rows, snapshot: new Snapshot(memory.level) };
  }

  test('a handle that was taken after a save finds its row after the restore', () => {
    const { memory, table, rows } = build();
    const history = new History(memory.level, { bytes: 4096 });
    history.save(0);
    const handle = table.handle(rows[4]);
    history.restore(0);
    table.handle(rows[2]);
    expect(table.rowOf(handle)).toBe(rows[4]);
  });

  test('asking changes no checksum, no byte and no later handle', () => {
    const [hovered, ignored] = [true, false].map((hovers) => {
      const { memory, table, rows, snapshot } = build();
      if (hovers) table.rowOf(table.handle(rows[3]));
      table.kill(rows[0]);
      memory.endTick();
      snapshot.save();
      return [snapshot.checksum(), snapshot.toBytes(), memory.level.u8.slice(0, 1024), table.handle(table.trySpawn())];
    });
    expect(hovered).toEqual(ignored);
  });

  test('equal levels have equal checksums, however many came before', () => {
    const memory = newMemory();
    const checksums = [0, 1].map(() => {
      memory.unloadLevel();
      const { snapshot } = build(memory);
      snapshot.save();
      return snapshot.checksum();
    });
    expect(checksums[0]).toBe(checksums[1]);
  });

  test('a saved handle into a pool that the bytes leave out finds its row, or says why it cannot', () => {
    const first = build();
    const handle = first.table.handle(first.rows[1]);
    const snapshot = new Snapshot(first.memory.level, {
      exclude: [first.table.lifetime.partOf?.content.subject ?? first.table],
    });
    snapshot.save();
    const bytes = snapshot.toBytes();
    const load = (memory) => {
      const next = build(memory);
      next.snapshot.fromBytes(bytes);
      next.snapshot.restore();
      return next.table.rowOf(handle);
    };
    expect(load(newMemory())).toBe(first.rows[1]);
    first.memory.unloadLevel();
    expect(() => load(first.memory)).toThrow(/save both this pool and the column/);
  });

  test('a handle from the building of a level finds its row in loaded bytes, or says why it cannot', () => {
    const first = build();
    const [saved, dead] = [first.table.handle(first.rows[1]), first.table.handle(first.rows[5])];
    first.table.kill(first.rows[5]);
    first.memory.endTick();
    first.snapshot.save();
    const bytes = first.snapshot.toBytes();
    const load = (memory) => {
      const { table, rows, snapshot } = build(memory);
      const built = table.handle(rows[1]);
      memory.endTick();
      const played = table.handle(table.trySpawn());
      snapshot.fromBytes(bytes);
      snapshot.restore();
      const others = [saved, dead, played, NO_HANDLE].map((handle) => table.rowOf(handle));
      expect(others).toEqual([rows[1], NONE, NONE, NONE]);
      return table.rowOf(built);
    };
    expect(load(newMemory())).toBe(first.rows[1]);
    first.memory.unloadLevel();
    expect(() => load(first.memory)).toThrow(/taken as a level was built.*after restore/);
    first.memory.unloadLevel();
    expect(() => load(first.memory)).toThrow(LifetimeError);
  });
});
