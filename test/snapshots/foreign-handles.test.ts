import { HandleArray, List, NO_HANDLE, NONE, Pool, Snapshot } from 'framemem';
import { createArenaWorld, EntityPool } from 'framemem/bitecs';
import { describe, expect, test } from 'vitest';
import { CURSOR, EPOCH } from '../../src/core/pool/handle-sequence.js';
import { newMemory } from './game.js';

const FOREIGN = /taken as a level was built/;

const TABLES = {
  pool: (level, name) => new Pool(level, { name, capacity: 8, columns: {} }),
  'entity pool': (level, name) =>
    new EntityPool(createArenaWorld(level, { maxEntities: 8 }), { name, capacity: 8, components: [] }).view({}),
};

/** Each makes a place for one handle. */
const HOLDERS = {
  column(level) {
    const pool = new Pool(level, { name: 'escort', capacity: 1, columns: { target: HandleArray } });
    pool.spawn();
    return () => pool.columns.target;
  },
  list(level) {
    const list = new List(Int32Array, level, { name: 'targets' });
    list.push(0);
    return () => list.view();
  },
};

function bytesOf(snapshot) {
  snapshot.save();
  return snapshot.toBytes();
}

function load(snapshot, bytes, options?) {
  snapshot.fromBytes(bytes, options);
  snapshot.restore();
}

describe.each(Object.entries(TABLES))('a handle into a renumbered %s', (_, makeTable) => {
  /** The next level, which numbers its rows in a way of its own. The holder gets the second ship's handle. */
  function build(memory, makeHolder?, { name = 'ships', excludes = false } = {}) {
    memory.unloadLevel();
    const ships = makeTable(memory.level, name);
    const [first, second] = [0, 1].map(() => ships.handle(ships.trySpawn()));
    const holder = makeHolder?.(memory.level);
    if (holder) holder()[0] = second;
    const exclude = excludes ? [ships.lifetime.partOf?.content.subject ?? ships] : [];
    const follow = () => ships.rowOf(holder()[0]);
    return { ships, first, second, holder, follow, snapshot: new Snapshot(memory.level, { exclude }) };
  }

  test.each(Object.entries(HOLDERS))('in a new %s is refused after every later load too', (_, makeHolder) => {
    const memory = newMemory();
    const old = build(memory);
    old.ships.kill(old.ships.rowOf(old.first));
    let bytes = bytesOf(old.snapshot);
    for (const name of ['ships', 'ships', 'boats', 'boats']) {
      const { ships, snapshot, follow } = build(memory, makeHolder, { name });
      bytesOf(snapshot);
      load(snapshot, bytes, { rename: { ships: name } });
      expect(follow).toThrow(FOREIGN);
      expect([ships.rowOf(old.first), ships.rowOf(old.second) !== NONE]).toEqual([NONE, true]);
      bytes = bytesOf(snapshot);
    }
  });

  test.each([true, false])('that the bytes left out is refused after later loads (still excluded: %s)', (excludes) => {
    const memory = newMemory();
    let bytes = bytesOf(build(memory, HOLDERS.column, { excludes: true }).snapshot);
    for (let round = 0; round < 3; round++) {
      const { snapshot, follow } = build(memory, HOLDERS.column, { excludes });
      load(snapshot, bytes);
      expect(follow).toThrow(FOREIGN);
      bytes = bytesOf(snapshot);
    }
  });

  test('is listed in the bytes only while they hold it, whenever it was stored', () => {
    const memory = newMemory();
    const clean = bytesOf(build(memory, HOLDERS.column).snapshot);
    const { snapshot, holder, second } = build(memory, HOLDERS.column);
    load(snapshot, clean);
    expect(bytesOf(snapshot).length).toBe(clean.length);
    holder()[0] = second;
    const stale = bytesOf(snapshot);
    const next = build(memory, HOLDERS.column);
    next.snapshot.fromBytes(stale);
    expect(next.snapshot.toBytes().length).toBe(stale.length);
    next.snapshot.restore();
    expect(next.follow).toThrow(FOREIGN);
    next.holder()[0] = NO_HANDLE;
    expect(bytesOf(next.snapshot).length).toBe(clean.length);
  });
});

test('a foreign handle is still refused once the cursor has entered another epoch', () => {
  const memory = newMemory();
  const { sequence } = TABLES.pool(memory.level, 'ships').handles;
  sequence.words[CURSOR] |= EPOCH - 1;
  sequence.next();
  const bytes = bytesOf(new Snapshot(memory.level));
  memory.unloadLevel();
  const ships = TABLES.pool(memory.level, 'ships');
  const handle = ships.handle(ships.spawn());
  load(new Snapshot(memory.level), bytes);
  expect(() => ships.rowOf(handle)).toThrow(FOREIGN);
});
