import { readFileSync } from 'node:fs';
import * as ecs from 'bitecs';
import fc from 'fast-check';
import { Arena, FrameMemory, Snapshot, SnapshotError } from 'framemem';
import { createArenaWorld, createStore, EntityPool, nameComponents } from 'framemem/bitecs';
import { describe, expect, test } from 'vitest';
import { claim } from '../../src/core/arena/claim.js';
import { resealed } from '../snapshots/resealed.js';
import { repoPath } from '../support/site.js';
import { buildLevel, describeLevel, FIRST_VERSION_FILE, play } from './first-version.js';
import { loadLevel } from './level.js';

const EXPECTED = {
  entities: [1, 2, 4, 5, 6, 7],
  beforeCommit: [1, 7, 4, 5, 6],
  moving: ['6: 3 0.6 false', '7: 3.5 0.7 false', '4: 2 0.4 true', '5: 2.5 0.5 true'],
  missile: [7, 4, 200],
  children: [5],
  byDepth: [4, 5, 1, 6],
  next: [3, 8, 9],
};
const saved = play(buildLevel());

const XY = { x: Float32Array, y: Float64Array };
const TINY = { capacity: 1, components: [] };

/** An update that makes something in the world before the level's pool and entities. */
const adding = (make) => ({
  components({ Position, Ship }, world) {
    make(world);
    return [Position, Ship];
  },
});

function load(changes = {}, bytes = saved) {
  const level = buildLevel(changes);
  level.snapshot.fromBytes(bytes);
  level.snapshot.restore();
  return level;
}

test('the file of the first version opens whole, and so does a new one', () => {
  const straight = buildLevel();
  play(straight);
  for (const level of [straight, load(), load({}, readFileSync(repoPath(FIRST_VERSION_FILE)))]) {
    expect(describeLevel(level)).toEqual(EXPECTED);
  }
});

test('bytes have the checksum of their save', () => {
  const [straight, loaded] = [buildLevel(), load()];
  play(straight);
  expect(loaded.snapshot.checksum()).toBe(straight.snapshot.checksum());
});

describe('after an update of the game', () => {
  test.each([
    ['a larger pool and world', { capacity: 40, maxEntities: 64 }],
    ['a pool that takes the free ids', { capacity: 12 }],
    ['checked mode', { checked: true }],
    ['a namesake with other components', adding((it) => new EntityPool(it, { name: 'ships', ...TINY }))],
    ['components in another order', { components: ({ Position, Ship }) => [Ship, Position] }],
    ['a pool without a tag that its entities had', { components: ({ Position }) => [Position] }],
  ])('%s keeps every id, handle and order', (_, changes) => {
    const level = load(changes);
    expect([level.player, level.prefab, describeLevel(level)]).toEqual([1, 2, EXPECTED]);
  });

  test('a new column reads 0', () => {
    const level = buildLevel({ columns: { z: Int16Array, y: Float64Array, x: Float32Array } });
    level.Position.z.fill(9);
    level.snapshot.fromBytes(saved);
    level.snapshot.restore();
    expect([...level.Position.z.subarray(1, 9), describeLevel(level)]).toEqual([...Array(8).fill(0), EXPECTED]);
  });

  test("a pool's entities gain its new store, and the queries know", () => {
    const { world, Homing, Frozen } = load({ components: ({ Position, Ship, Homing }) => [Position, Ship, Homing] });
    const fuels = [...ecs.query(world, [ecs.Or(Homing, Frozen)])].map((eid) => `${eid}: ${Homing.fuel[eid]}`);
    expect(fuels.sort()).toEqual(['1: 0', '4: 0', '5: 0', '6: 0', '7: 200']);
  });

  test.each([
    [/"y" of Store "Position", and this level has no place/, { columns: { x: Float32Array } }],
    [/"y" of Store "Position" as a Float64Array.*value 0.1/, { columns: { x: Float32Array, y: Float32Array } }],
    [/EntityPool "ships", and this level has no place/, { name: 'boats' }],
    [/has used 5 ids in them, and its capacity is 4/, { capacity: 4 }],
    [/8 entity ids, and maxEntities is 7/, { maxEntities: 7 }],
    [/capacities make 17, and maxEntities is 16/, { capacity: 15 }],
    [/entity 1 has "Frozen", which is no store and no name/, { names: ({ Ship, ChildOf }) => ({ Ship, ChildOf }) }],
    [/entity 4 has "ChildOf"/, { names: ({ Ship, Frozen }) => ({ Ship, Frozen }) }],
    [
      /had 1 of Store "Position", and this one has 2/,
      adding((it) => createStore(it, { name: 'Position', columns: XY })),
    ],
    [
      /had 1 of EntityPool "ships", and this one has 2/,
      {
        components: ({ Position, Ship }, world) =>
          [new EntityPool(world, { name: 'ships', capacity: 1, components: [Position, Ship] }), Position, Ship].slice(
            1,
          ),
      },
    ],
    [/a prefab with the id 1, and the saved one did not/, adding(ecs.addPrefab)],
  ])('what has no place is refused, and nothing changes: %s', (cause, changes) => {
    const { snapshot, world } = buildLevel(changes);
    const entities = ecs.getAllEntities(world);
    snapshot.save();
    const checksum = snapshot.checksum();
    expect(() => snapshot.fromBytes(saved)).toThrow(cause);
    expect(() => snapshot.fromBytes(saved)).toThrow(SnapshotError);
    expect([snapshot.checksum(), ecs.getAllEntities(world)]).toEqual([checksum, entities]);
  });
});

test('stores without a name load among as many, and a prefab may come and go while playing', () => {
  const build = () => {
    const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 14 });
    const world = createArenaWorld(memory.level, { maxEntities: 8 });
    const stores = [XY, { x: Float32Array }].map((columns) => createStore(world, { columns }));
    const prefab = ecs.addPrefab(world);
    memory.endTick();
    return { world, stores, prefab, snapshot: new Snapshot(memory.level) };
  };
  const [first, second] = [build(), build()];
  const eid = ecs.addEntity(first.world, ...first.stores);
  first.stores[1].x[eid] = 7;
  ecs.removeEntity(first.world, first.prefab);
  first.snapshot.save();
  ecs.addPrefab(second.world);
  second.snapshot.fromBytes(first.snapshot.toBytes());
  second.snapshot.restore();
  expect([ecs.getAllEntities(second.world), second.stores.map(({ x }) => x[eid])]).toEqual([[eid], [0, 7]]);
});

test('bytes need a name for each tag and relation', () => {
  const { memory, world, Enemy, spawn } = loadLevel();
  const Likes = ecs.createRelation();
  const snapshot = new Snapshot(memory.level);
  const write = () => [snapshot.save(), snapshot.toBytes()];
  ecs.addComponent(world, spawn(1)[0], Likes('gold'));
  expect(write).toThrow('a tag of EntityPool "enemies" had no name');
  nameComponents(world, { Enemy });
  expect(write).toThrow('a relation had no name');
  nameComponents(world, { Likes });
  expect(write).toThrow('the relation target gold had no name');
  nameComponents(world, { gold: 'gold' });
  write();
});

test('a store that a relation makes is refused when bytes are written, and is not made when they are read', () => {
  const build = (hasStores: boolean) => {
    const arena = new Arena({ bytes: 4096 });
    const world = createArenaWorld(arena, { maxEntities: 4 });
    const Owes = ecs.createRelation({ store: hasStores && (() => createStore(world, { columns: { n: Int32Array } })) });
    nameComponents(world, { Owes });
    const snapshot = new Snapshot(arena);
    const write = () => {
      ecs.addEntity(world, Owes(1));
      snapshot.save();
      return snapshot.toBytes();
    };
    return { arena, snapshot, write };
  };
  const level = build(true);
  expect(() => level.snapshot.fromBytes(build(false).write())).toThrow('whose relation would make Store "store"');
  expect(level.arena.used).toBe(0);
  expect(level.write).toThrow('a relation made Store "store" for one of its pairs');
});

test.each([false, true])('no content with a valid checksum hangs or leaves its table (checked: %s)', (checked) => {
  const words = new Int32Array(saved.buffer);
  const fieldsAt = 5 + ((words[4] + 3) >>> 2);
  const outcomes = { refused: 0, loaded: 0 };
  const value = fc.oneof(
    { weight: 8, arbitrary: fc.integer({ min: -4, max: 10 }) },
    { weight: 1, arbitrary: fc.integer() },
  );
  const edits = fc.array(fc.tuple(fc.integer({ min: fieldsAt, max: words.length - 1 }), value), {
    minLength: 1,
    maxLength: 2,
  });

  const fences: Uint8Array[] = [];
  const fence = (arena) => fences.push(claim(arena, 'fence', [[Uint8Array, 64]]).views[0].fill(42));
  const level = buildLevel({ checked, before: fence, after: fence });
  const { memory, world, Position, Homing, Ship, ChildOf, ships, snapshot } = level;
  const use = () => {
    for (let round = 0; round < 2; round++) {
      for (let spawns = 0; spawns < 7; spawns++) ships.trySpawn();
      expect([ships.count, ships.view({}).endRow <= 17]).toEqual([6, true]);
      for (const eid of ecs.getAllEntities(world)) {
        if (ships.isAlive(eid)) expect(ships.entityOf(ships.handle(eid))).toBe(eid);
        ecs.getHierarchyDepth(world, eid, ChildOf);
      }
      ecs.query(world, [Ship, ecs.Hierarchy(ChildOf)]);
      ships.clear();
      memory.endTick();
      for (const eid of ecs.getAllEntities(world)) ecs.removeEntity(world, eid);
      expect([ships.count, ecs.getAllEntities(world)]).toEqual([0, []]);
    }
  };

  const property = fc.property(edits, (changes) => {
    const spoilt = words.slice();
    for (const [at, word] of changes) spoilt[at] = word;
    try {
      snapshot.fromBytes(resealed(new Uint8Array(spoilt.buffer)));
    } catch (error) {
      expect(error).toBeInstanceOf(SnapshotError);
      outcomes.refused++;
      return;
    }
    outcomes.loaded++;
    snapshot.restore();
    snapshot.save();
    snapshot.fromBytes(snapshot.toBytes());
    use();
    for (const store of [Position, Homing]) ecs.addEntity(world, store);
    expect(new Set(fences.flatMap((bytes) => [...bytes]))).toEqual(new Set([42]));
  });
  fc.assert(property, { seed: 8, numRuns: checked ? 400 : 1500 });
  expect(Math.min(outcomes.refused, outcomes.loaded)).toBeGreaterThan(40);
});
