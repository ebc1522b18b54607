import { History, NONE, Pool, Snapshot } from 'framemem';
import { createArenaWorld, EntityPool } from 'framemem/bitecs';
import { describe, expect, test } from 'vitest';
import { CURSOR, EPOCH } from '../../src/core/pool/handle-sequence.js';
import { newMemory } from './game.js';

/** Each gives a table, and what `exclude` takes for it. */
const TABLES = {
  pool(level) {
    const pool = new Pool(level, { name: 'sparks', capacity: 8, columns: {} });
    return [pool, pool];
  },
  'entity pool'(level) {
    const world = createArenaWorld(level, { name: 'sparks', maxEntities: 8 });
    return [new EntityPool(world, { name: 'motes', capacity: 8, components: [] }).view({}), world];
  },
};

/** A new run of the game, with one row that the level is built with. */
function start(makeTable, { excludes = true, unloads = false } = {}) {
  const memory = newMemory();
  if (unloads) {
    makeTable(memory.level);
    memory.unloadLevel();
  }
  const [sparks, subject] = makeTable(memory.level);
  const spawn = () => sparks.handle(sparks.trySpawn());
  const lamp = spawn();
  const snapshot = new Snapshot(memory.level, { exclude: excludes ? [subject] : [] });
  memory.endTick();
  const save = () => {
    snapshot.save();
    return snapshot.toBytes();
  };
  const load = (bytes, options?) => {
    snapshot.fromBytes(bytes, options);
    snapshot.restore();
  };
  return { memory, sparks, lamp, spawn, save, load };
}

describe.each(Object.entries(TABLES))('a saved handle into a left-out %s finds no row of a later run', (_, table) => {
  const ROUTES = {
    'that loads it': (bytes, game) => game.load(bytes),
    'that has saved before': (bytes, game) => [game.save(), game.load(bytes)],
    'after a run that numbered its rows differently'(bytes, game) {
      const between = start(table, { unloads: true });
      between.load(bytes);
      game.load(between.save());
    },
  };

  describe.each([true, false])('(still excluded: %s)', (excludes) => {
    test.each(Object.entries(ROUTES))('%s', (_, route) => {
      const [first, later] = [start(table), start(table, { excludes })];
      const handle = first.spawn();
      route(first.save(), later);
      const fresh = later.spawn();
      expect([handle, fresh, later.lamp].map((it) => later.sparks.rowOf(it) !== NONE)).toEqual([false, true, true]);
    });
  });

  test('that drops it', () => {
    const [first, later, control] = [start(table, { excludes: false }), start(table), start(table)];
    const handle = first.spawn();
    later.load(first.save(), { drop: ['sparks'] });
    expect([control.spawn() === handle, later.spawn() === handle]).toEqual([true, false]);
  });
});

test('a pool that is moved on through epochs goes on as the saved one does', () => {
  const [first, later] = [start(TABLES.pool), start(TABLES.pool)];
  const { sequence } = first.sparks.handles;
  for (let epoch = 0; epoch < 3; epoch++) {
    sequence.words[CURSOR] |= EPOCH - 1;
    sequence.next();
  }
  later.load(first.save());
  expect([later.spawn(), later.sparks.handles.sequence.skipped]).toEqual([first.spawn(), sequence.skipped]);
  expect(sequence.skipped).toEqual([first.lamp]);
});

test('loads do not make the bytes grow, and a rollback leaves an excluded pool alone', () => {
  const [game, control] = [start(TABLES.pool), start(TABLES.pool)];
  const history = new History(game.memory.level, { bytes: 4096, exclude: [game.sparks] });
  const bytes = game.save();
  history.save(0);
  expect(game.spawn()).toBe(control.spawn());
  history.restore(0);
  game.load(bytes, {});
  expect([game.spawn(), game.save().length]).toEqual([control.spawn(), bytes.length]);
});
