import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import * as ecs from 'bitecs';
import { compileKernel, Snapshot, SnapshotError } from 'framemem';
import { createArenaWorld, createStore, EntityPool, nameComponents } from 'framemem/bitecs';
import { describe, expect, test } from 'vitest';
import { bytesOf, carry, load, remediesOf } from '../snapshots/carry.js';
import { newMemory } from '../snapshots/game.js';
import { buildLevel, FIRST_VERSION_FILE } from './first-version.js';

const worldIn = (level) => createArenaWorld(level, { maxEntities: 16 });

/** A world with the stores, tags and pools that `plan` names. Each pool has every store and tag. */
const build =
  ({ stores = {}, tags = [], pools = [] }, play = () => {}) =>
  (level) => {
    const world = worldIn(level);
    const parts = { world };
    for (const [name, columns] of Object.entries(stores)) parts[name] = createStore(world, { name, columns });
    for (const name of tags) nameComponents(world, { [name]: Object.assign(parts, { [name]: {} })[name] });
    const components = [...Object.keys(stores), ...tags].map((name) => parts[name]);
    for (const name of pools) parts[name] = new EntityPool(world, { name, capacity: 4, components });
    play(parts);
    return parts;
  };

describe('after an update of a world', () => {
  let handle = 0;
  const old = build(
    {
      stores: { Life: { hp: Uint8Array, spare: Int8Array }, Trail: { age: Int32Array } },
      tags: ['Foe'],
      pools: ['ships', 'motes'],
    },
    ({ world, ships, motes, Life, Trail, Foe }) => {
      const [mote, ship] = [motes.spawn(), ships.spawn()];
      [Life.hp[ship], Trail.age[ship], Life.hp[mote]] = [200, 3, 1];
      handle = ships.handle(ship);
      ecs.query(world, [Life]);
      ecs.query(world, [Foe, Trail]);
    },
  );
  const now = build({ stores: { Health: { points: Float32Array } }, tags: ['Enemy'], pools: ['boats'] });
  const rename = { Life: 'Health', 'Life.hp': 'Health.points', Foe: 'Enemy', ships: 'boats' };

  test('stores, columns, tags and pools are renamed, retyped and dropped', () => {
    const { world, Health, Enemy, boats } = carry(old, now, { rename, drop: ['Trail', 'motes'] });
    const eid = boats.entityOf(handle);
    expect([ecs.getAllEntities(world), [...ecs.query(world, [Health])], Health.points[eid]]).toEqual([
      [eid],
      [eid],
      200,
    ]);
    expect(ecs.getEntityComponents(world, eid)).toEqual([Health, Enemy]);
    expect([ecs.addEntity(world), boats.spawn(), [...ecs.query(world, [Enemy])]]).toEqual([1, 3, [2, 3]]);
  });

  test("each refusal's drop mends it, and none names an internal field", () => {
    const drop = [];
    const attempt = () => carry(old, now, { rename: { ships: 'boats' }, drop });
    for (let remedies = remediesOf(attempt); remedies; remedies = remediesOf(attempt)) {
      expect(attempt).toThrow(/^(?!.*\(\w)/);
      drop.push(...remedies.drop.drop);
    }
    expect([drop, attempt().boats.count]).toEqual([['Life', 'Trail', 'motes', 'Foe'], 1]);
  });

  test('a pool whose entities had all died may be gone', () => {
    const emptied = build({ pools: ['motes'] }, ({ motes }) => [motes.spawn(), motes.clear()]);
    expect(ecs.addEntity(carry(emptied, build({})).world)).toBe(1);
  });

  test('entities that a new pool is built with are not silently lost', () => {
    const withWallet = build({ pools: ['wallet'] }, ({ wallet }) => wallet.spawn());
    expect(() => carry(build({}), withWallet)).toThrow(/lack EntityPool "wallet", which had entities.*after restore/);
    expect(carry(build({}), build({ pools: ['wallet'] })).wallet.spawn()).toBe(1);
  });

  test('those that a recent save has brought do not keep an older one from loading', () => {
    const memory = newMemory();
    const { bats } = build({ pools: ['bats'] })(memory.level);
    const snapshot = new Snapshot(memory.level);
    const saves = [build({ pools: ['bats'] }, ({ bats }) => bats.spawn()), build({})].map((level) => bytesOf(level));
    const counts = saves.map((bytes) => {
      snapshot.fromBytes(bytes);
      snapshot.restore();
      memory.endTick();
      return bats.count;
    });
    expect(counts).toEqual([1, 0]);
  });

  test('nor is a new store that the level gives to one entity', () => {
    const stores = { Wallet: { gold: Int32Array } };
    const old = build({}, ({ world }) => ecs.addEntity(world));
    const now = build({ stores }, ({ world, Wallet }) => ecs.addEntity(world, Wallet));
    expect(() => carry(old, now)).toThrow(/built with an entity that has Store "Wallet".*after restore/);
    expect(carry(old, build({ stores })).Wallet.gold[1]).toBe(0);
  });

  test('a store is renamed or dropped in one of two worlds, and an empty world may be gone', () => {
    const worlds = (names) => (level) =>
      Object.entries(names).map(([name, storeName], at) => {
        const world = createArenaWorld(level, { name, maxEntities: 2 });
        const store = createStore(world, { name: storeName, columns: { x: Int32Array } });
        if (names.u === 'S') store.x[ecs.addEntity(world, store)] = at + 1;
        return store;
      });
    const load = (options) =>
      carry(worlds({ u: 'S', v: 'S' }), worlds({ u: 'T', v: 'S' }), options).map(({ x }) => x[1]);
    expect([load({ rename: { S: 'T' } }), load({ drop: ['u/S'] })]).toEqual([
      [1, 2],
      [0, 2],
    ]);
    expect(() => load({ drop: ['S'] })).toThrow('Write "u/S" or "v/S"');
    carry(worlds({ u: 'T' }), () => {});
  });

  test('relations, and entities that are in one, cannot be dropped', () => {
    const related = build({ pools: ['ships'] }, ({ world, ships }) => {
      const Likes = ecs.createRelation();
      nameComponents(world, { Likes });
      ecs.addComponent(world, ships.spawn(), Likes(ships.spawn()));
    });
    expect(() => carry(related, related, { drop: ['Likes'] })).toThrow(/relation.*cannot be dropped/);
    expect(() => carry(related, build({}), { drop: ['ships'] })).toThrow(/"ships" cannot be dropped/);
  });

  test('stores and pools without names are told apart by their columns and components', () => {
    const make = (order, spawns) => (level) => {
      const world = worldIn(level);
      const [stores, pools] = [[], []];
      for (const at of order)
        stores[at] = createStore(world, { columns: at ? { vx: Float32Array } : { x: Float32Array } });
      for (const at of order) pools[at] = new EntityPool(world, { capacity: 2, components: [stores[at]] });
      if (spawns) [stores[0].x[pools[0].spawn()], stores[1].vx[pools[1].spawn()]] = [5, 6];
      return { world, stores, pools };
    };
    const { world, stores, pools } = carry(make([0, 1], true), make([1, 0], false));
    expect([stores[0].x[1], stores[1].vx[2], pools[0].isAlive(1), pools[1].isAlive(2)]).toEqual([5, 6, true, true]);
    expect(stores.map((store) => [...ecs.query(world, [store])])).toEqual([[1], [2]]);
  });

  test.each([
    ['Store "store"', (world) => ecs.addEntity(world, createStore(world, { columns: { x: Float32Array } }))],
    ['Store "store"', (world) => ecs.addEntity(world, createStore(world, { columns: {} }))],
    ['EntityPool "entities"', (world) => new EntityPool(world, { capacity: 1, components: [] }).spawn()],
  ])('toBytes asks for a name for a %s that has a twin', (label, make) => {
    const twice = (world) => [make(world), make(world)];
    expect(() => bytesOf((level) => twice(worldIn(level)))).toThrow(`could not tell ${label}`);
  });
});

describe('the prefabs that a level is built with', () => {
  /** Makes them in the order of `healths`. They have the same components, so only their names tell them apart. */
  const prefabs =
    (healths, named = Object.keys(healths)) =>
    (level) => {
      const { world, Life } = build({ stores: { Life: { hp: Int32Array } } })(level);
      const ids = {};
      for (const [name, hp] of Object.entries(healths)) {
        ids[name] = ecs.addPrefab(world);
        ecs.addComponent(world, ids[name], Life);
        Life.hp[ids[name]] = hp;
        if (named.includes(name)) nameComponents(world, { [name]: ids[name] });
      }
      return () => Object.fromEntries(Object.keys(ids).map((name) => [name, Life.hp[ids[name]]]));
    };
  const old = prefabs({ orc: 10, boss: 900 });

  test('need names in bytes, unless there is only one', () => {
    expect(() => bytesOf(prefabs({ orc: 10, boss: 900 }, ['orc']))).toThrow(
      /prefab with the id 2 had no name.*nameComponents/,
    );
    expect(carry(prefabs({ orc: 10 }, []), prefabs({ orc: 20 }, []))()).toEqual({ orc: 10 });
  });

  test.each([
    ['new values', { orc: 900, boss: 10 }, {}, { orc: 10, boss: 900 }],
    ['the last one gone', { orc: 20 }, {}, { orc: 10 }],
    ['a new name', { troll: 20, boss: 800 }, { rename: { orc: 'troll' } }, { troll: 10, boss: 900 }],
  ])('load with %s', (_, healths, options, expected) => {
    expect(carry(old, prefabs(healths), options)()).toEqual(expected);
  });

  test.each([
    ['another order', prefabs({ boss: 900, orc: 10 }), /prefab "orc" has the id 1 in them, and another.*old order/],
    ['the first one gone', prefabs({ boss: 900 }), /id 1 is "orc" in them, and "boss" in this level/],
    ['no names', prefabs({ boss: 900, orc: 10 }, []), /id 1 is "orc" in them, and has no name/],
    ['another in the place of one', prefabs({ troll: 20, boss: 900 }), '{ rename: { "orc": "troll" } }'],
  ])('are refused with %s', (_, now, cause) => {
    expect(() => carry(old, now)).toThrow(SnapshotError);
    expect(() => carry(old, now)).toThrow(cause);
    expect(() => carry(old, now, { drop: ['orc'] })).toThrow(SnapshotError);
  });

  test('keep their names in bytes that are read and written again', () => {
    const { level } = newMemory();
    old(level);
    const snapshot = new Snapshot(level);
    snapshot.fromBytes(bytesOf(old));
    expect(() => load(snapshot.toBytes(), prefabs({ boss: 900, orc: 10 }))).toThrow('old order');
  });
});

describe('ordinary entities', () => {
  const X = { player: 1, exit: 2, wall: 3, shop: 4, boss: 5 };
  /** Each has a store and a tag of its kind. A word that ends in ! is named too, and the level is built at the |. */
  const entities = (plan) => (level) => {
    const parts = build({ stores: { At: { x: Int32Array } }, tags: Object.keys(X).map((kind) => `is ${kind}`) })(level);
    const { world, At } = parts;
    const ids = {};
    for (const word of plan.split(' ').filter(Boolean)) {
      const kind = word.replace(/\W/g, '');
      if (word === '|') new Snapshot(level);
      else if (word.startsWith('-')) ecs.removeEntity(world, ids[kind]);
      else {
        ids[kind] = ecs.addEntity(world, At, parts[`is ${kind}`]);
        At.x[ids[kind]] = X[kind];
        if (word.endsWith('!')) nameComponents(world, { [kind]: ids[kind] });
      }
    }
    return { ids, At, all: () => ecs.getAllEntities(world).map((eid) => [eid, At.x[eid]]) };
  };

  test.each([
    ['wall wall wall exit', 'wall exit wall wall'],
    ['wall exit', ''],
    ['player! wall exit', 'player! exit wall wall'],
    ['player! shop!', 'player!'],
    ['wall | wall boss!', 'wall | wall wall boss!'],
    ['wall | boss!', 'wall | shop!'],
    ['wall | wall', 'wall | boss!'],
    ['| player!', 'player!'],
    ['player! | -player boss! player!', 'player!'],
    ['player! | -player player! -player wall player!', 'player! | -player boss!'],
  ])('of "%s" load into "%s"', (saved, now) => {
    expect(carry(entities(saved), entities(now)).all()).toEqual(entities(saved)(newMemory().level).all());
  });

  test.each([
    ['player! shop!', 'shop! player!', /entity "player" has the id 1.*old order/],
    ['wall player!', 'wall wall player!', /before any that vary.*by a tag/],
    ['player! shop!', 'boss! shop!', 'is "player" in them, and "boss" in'],
    ['player! | wall', 'player! shop!', /built with the entity "shop".*after restore/],
    ['player!', 'player! shop!', /built with the entity "shop"/],
  ])('of "%s" are refused by "%s"', (saved, now, cause) => {
    expect(() => carry(entities(saved), entities(now))).toThrow(SnapshotError);
    expect(() => carry(entities(saved), entities(now))).toThrow(cause);
  });

  test('load under a new name', () => {
    const { At, ids } = carry(entities('player!'), entities('boss!'), { rename: { player: 'boss' } });
    expect(At.x[ids.boss]).toBe(X.player);
  });

  test('that have names open a save from 0.2.0, and its bytes once they are written again', () => {
    const { Position, snapshot } = buildLevel({
      names: ({ Ship, Frozen, ChildOf }) => ({ Ship, Frozen, ChildOf, player: 1 }),
    });
    snapshot.fromBytes(readFileSync(FIRST_VERSION_FILE));
    snapshot.fromBytes(snapshot.toBytes());
    snapshot.restore();
    expect(Position.x[1]).toBe(0.5);
  });

  test('cannot share a name while the level is built', () => {
    expect(() => entities('wall! wall!')(newMemory().level)).toThrow('already named "wall"');
  });
});

test.each([false, true])(
  'a view runs the same after a restore, on a store that was removed (checked: %s)',
  (checked) => {
    const { level } = newMemory(checked);
    const stores = { Position: { x: Float32Array }, Velocity: { vx: Float32Array } };
    const { world, Position, Velocity, ships } = build({ stores, pools: ['ships'] })(level);
    const move = compileKernel(ships.view({ ...Position, ...Velocity }), [], 'x += vx;');
    const eids = [0, 1, 2].map(() => ships.spawn());
    for (const eid of eids) Velocity.vx[eid] = 5;
    for (const eid of [eids[0], eids[2]]) ecs.removeComponent(world, eid, Velocity);
    const snapshot = new Snapshot(level);
    snapshot.save();
    const runs = [0, 1].map(() => {
      move();
      const positions = eids.map((eid) => Position.x[eid]);
      snapshot.restore();
      return positions;
    });
    expect(runs.flat()).toEqual([5, 5, 5, 5, 5, 5]);
  },
);

test('a second copy of bitECS works, except that its prefab is refused by name', () => {
  const other = createRequire(import.meta.url)('bitecs');
  const world = worldIn(newMemory().level);
  const [Tag, Trait] = [{}, {}];
  expect(other.Prefab).not.toBe(ecs.Prefab);
  ecs.addComponent(world, ecs.addPrefab(world), Trait);
  const eid = other.addEntity(world, Tag, Trait);
  expect([...ecs.query(world, [Tag])]).toEqual([eid]);
  for (const _ of [0, 1]) expect(() => other.addPrefab(world)).toThrow(/second copy of bitECS.*require.*import/);
});
