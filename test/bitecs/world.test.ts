import * as ecs from 'bitecs';
import {
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization';
import { Arena, FrameMemory, LifetimeError, MemoryCorruptionError, OutOfMemoryError } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { describe, expect, test, vi } from 'vitest';
import { loadLevel, sorted } from './level.js';

const columns = { value: Int32Array };

describe('a world', () => {
  test('is its context, which a later level may use again', () => {
    const arena = new Arena({ bytes: 1024 });
    const context = { score: 1 };
    expect(createArenaWorld(arena, { maxEntities: 1, context })).toBe(context);
    expect(Object.keys(context)).toEqual(['score']);
    expect(() => createArenaWorld(arena, { maxEntities: 1, context })).toThrow('already a world');
    const stale = cachedQuery(context, []);
    arena.reset();
    expect(ecs.addEntity(createArenaWorld(arena, { maxEntities: 1, context }))).toBe(1);
    expect(stale).toThrow(LifetimeError);
  });

  test('refuses the frame arena and a limit that makes no sense', () => {
    const { memory } = loadLevel();
    expect(() => createArenaWorld(memory.frame, { maxEntities: 1 })).toThrow(LifetimeError);
    for (const maxEntities of [-1, 1.5, Number.NaN, undefined, 2 ** 24]) {
      expect(() => createArenaWorld(memory.level, { maxEntities })).toThrow(RangeError);
    }
  });

  test('must be an arena world', () => {
    const world = ecs.createWorld();
    expect(() => createStore(world, { columns })).toThrow('createArenaWorld');
    expect(() => cachedQuery(world, [])).toThrow('createArenaWorld');
    expect(() => new EntityPool(world, { capacity: 1, components: [] })).toThrow('createArenaWorld');
  });

  test('counts parked entities and prefabs, and one too many changes nothing', () => {
    const { memory, world, Position, Enemy, spawn } = loadLevel({ capacity: 3, maxEntities: 5 });
    const others = cachedQuery(world, [ecs.Not(Enemy)]);
    ecs.addPrefab(world);
    const last = ecs.addEntity(world, Position);
    const state = () => [ecs.getAllEntities(world), [...others()], memory.level.used];
    const before = state();
    expect(() => ecs.addEntity(world)).toThrow('maxEntities is 5');
    expect(() => ecs.addPrefab(world)).toThrow(OutOfMemoryError);
    expect(() => new EntityPool(world, { capacity: 1, components: [] })).toThrow('maxEntities is 5');
    expect(state()).toEqual(before);
    expect([last, ...spawn(3)]).toEqual([2, 3, 4, 5]);
    Position.x[5] = 9;
    expect(Position.x[5]).toBe(9);

    ecs.removeEntity(world, last);
    expect(new EntityPool(world, { capacity: 1, components: [] }).spawn()).toBe(last);
  });

  test('is emptied by the reset, with entities out and without observer calls', () => {
    const { memory, world, Position, Enemy, enemies, onScreen, spawn } = loadLevel();
    const [first, second] = spawn(3);
    const handle = enemies.handle(first);
    enemies.kill(second);
    ecs.addEntity(world, Position);
    const observer = vi.fn();
    ecs.observe(world, ecs.onRemove(Position), observer);
    const held = onScreen();
    memory.unloadLevel();

    expect(observer).not.toHaveBeenCalled();
    expect([held, ecs.getAllEntities(world), ecs.query(world, [Position, Enemy])]).toEqual([[], [], []]);
    expect([Position.x.length, enemies.count, enemies.peak, enemies.disposed]).toEqual([0, 0, 3, true]);
    expect(ecs.entityExists(world, first)).toBe(false);
    expect(memory.gauges).not.toContain(enemies);
    const calls = [
      onScreen,
      () => ecs.addEntity(world),
      () => createStore(world, { columns }),
      () => enemies.entityOf(handle),
      ...['spawn', 'trySpawn', 'kill', 'isAlive', 'handle', 'sweep', 'clear'].map((call) => () => enemies[call](first)),
    ];
    for (const call of calls) expect(call).toThrow(LifetimeError);
    memory.endTick();
  });

  test('outlives a rewind that frees a pool and a store, and gets the ids back', () => {
    const { memory, world, Position } = loadLevel({ capacity: 0, maxEntities: 4 });
    const removed = [];
    ecs.observe(world, ecs.onRemove(Position), (eid) => removed.push(eid));
    const mark = memory.level.mark();
    const Shield = createStore(world, { name: 'Shield', columns });
    const wave = new EntityPool(world, { capacity: 4, components: [Position, Shield] });
    const out = [wave.spawn(), wave.spawn()];
    memory.level.rewind(mark);
    const reused = memory.level.array(Int32Array, 64).fill(5);

    expect([removed, ecs.getAllEntities(world), ecs.query(world, [Position])]).toEqual([out, [], []]);
    const bare = [1, 2, 3, 4].map(() => ecs.addEntity(world));
    expect(sorted(bare)).toEqual([1, 2, 3, 4]);
    expect(() => ecs.addComponent(world, 1, Shield)).toThrow('Store "Shield" died');
    expect(ecs.hasComponent(world, 1, Shield)).toBe(false);
    ecs.addComponent(world, 2, ecs.set(Shield, {}));
    expect(new Set(reused)).toEqual(new Set([5]));
  });

  test('goes on working after resetWorld', () => {
    const { world, Position, enemies, onScreen, spawn } = loadLevel({ capacity: 2, maxEntities: 3 });
    const handle = enemies.handle(spawn(2)[0]);
    Position.x[ecs.addEntity(world, Position)] = 4;
    ecs.resetWorld(world);
    expect([enemies.count, enemies.entityOf(handle), onScreen(), ecs.getAllEntities(world)]).toEqual([0, -1, [], []]);
    expect(spawn(2)).toEqual(onScreen());
    expect(Position.x[ecs.addEntity(world, Position)]).toBe(0);
    expect(() => ecs.addEntity(world)).toThrow(OutOfMemoryError);
  });

  test('unloads after deleteWorld', () => {
    const { memory, world, enemies, spawn } = loadLevel();
    enemies.kill(spawn(2)[0]);
    ecs.deleteWorld(world);
    memory.endTick();
    memory.unloadLevel();
    expect(enemies.disposed).toBe(true);
  });
});

describe('a store', () => {
  test('reads 0 on each gain, before any observer, and keeps what observers write', () => {
    const { world, enemies } = loadLevel();
    const Health = createStore(world, { columns: { hp: Uint8Array, max: Float64Array } });
    const seen = [];
    ecs.observe(world, ecs.onAdd(Health), (eid) => {
      seen.push(Health.hp[eid], Health.max[eid]);
      Health.max[eid] = 100;
    });
    ecs.observe(world, ecs.onSet(Health), (eid, { hp }) => {
      Health.hp[eid] = hp;
    });
    for (const eid of [ecs.addEntity(world), enemies.spawn()]) {
      for (let round = 0; round < 2; round++) {
        ecs.addComponent(world, eid, ecs.set(Health, { hp: 30 }));
        ecs.addComponent(world, eid, Health);
        expect([Health.hp[eid], Health.max[eid]]).toEqual([30, 100]);
        ecs.removeComponent(world, eid, Health);
      }
    }
    expect(seen).toEqual(Array(8).fill(0));
  });

  test('reads 0 on a prefab, and takes inherited values', () => {
    const { world, Position } = loadLevel();
    ecs.observe(world, ecs.onGet(Position), (eid) => ({ x: Position.x[eid] }));
    ecs.observe(world, ecs.onSet(Position), (eid, { x }) => {
      Position.x[eid] = x;
    });
    const used = ecs.addEntity(world, Position);
    Position.y[used] = 5;
    ecs.removeEntity(world, used);
    const prefab = ecs.addPrefab(world);
    ecs.addComponent(world, prefab, Position);
    expect([prefab, Position.y[prefab]]).toEqual([used, 0]);
    Position.x[prefab] = 8;
    const heirs = new EntityPool(world, { capacity: 1, components: [ecs.IsA(prefab)] });
    expect(Position.x[heirs.spawn()]).toBe(8);
  });

  test('refuses column names that bitECS misreads, and takes nothing unless all of it fits', () => {
    const arena = new Arena({ bytes: 100 });
    const world = createArenaWorld(arena, { maxEntities: 15 });
    expect(() => createStore(world, { columns: { data: Uint8Array } })).toThrow('"data"');
    expect(() => createStore(world, { columns: { component: Uint8Array } })).toThrow('"component"');
    expect(() => createStore(world, { columns: { x: Array } })).toThrow(TypeError);
    expect(() => createStore(world, { columns: { x: Int32Array, y: Int32Array } })).toThrow(OutOfMemoryError);
    expect(arena.used).toBe(0);
  });

  test('two worlds keep 1 and 2 at id 1, and neither takes the store of the other', () => {
    const arena = new Arena({ bytes: 1024 });
    const worlds = [1, 2].map(() => createArenaWorld(arena, { maxEntities: 2 }));
    const stores = worlds.map((world) => createStore(world, { columns }));
    for (const at of [0, 1]) stores[at].value[ecs.addEntity(worlds[at], stores[at])] = at + 1;
    expect(() => ecs.addComponent(worlds[1], 1, stores[0])).toThrow('another world');
    expect(() => cachedQuery(worlds[1], [stores[0]])).toThrow('another world');
    expect(() => new EntityPool(worlds[1], { capacity: 1, components: [stores[0]] })).toThrow('another world');
    expect(stores.map(({ value }) => value[1])).toEqual([1, 2]);
  });

  test("the next level refuses the last level's store", () => {
    const { memory, Position } = loadLevel();
    memory.unloadLevel();
    const world = createArenaWorld(memory.level, { maxEntities: 1 });
    expect(() => ecs.addEntity(world, Position)).toThrow('Store "Position" died');
    expect(() => cachedQuery(world, [Position])).toThrow(LifetimeError);
  });

  test('makes an exact round trip through bitecs/serialization from a non-zero byteOffset', () => {
    const [from, to] = [loadLevel(), loadLevel({ capacity: 0 })];
    const out = from.spawn(3);
    for (const eid of out) [from.Position.x[eid], from.Position.y[eid]] = [eid / 3, -eid / 7];
    const values = ({ Position }, eids) => eids.map((eid) => [Position.x[eid], Position.y[eid]]);
    expect(from.Position.y.byteOffset).toBeGreaterThan(0);

    const buffer = new ArrayBuffer(4096);
    createSoADeserializer([to.Position])(createSoASerializer([from.Position], { buffer })(out));
    expect(values(to, out)).toEqual(values(from, out));

    const snapshot = createSnapshotSerializer(from.world, [from.Position], buffer)();
    to.Position.x.fill(9);
    const ids = createSnapshotDeserializer(to.world, [to.Position])(snapshot);
    expect([...ids.keys()]).toEqual(out);
    expect(values(to, [...ids.values()])).toEqual(values(from, out));
  });
});

describe('a cached query', () => {
  test('does not make a loop over another query skip, as query() does', () => {
    const visits = (inner) => {
      const level = loadLevel();
      const look = inner(level);
      level.spawn(8);
      let count = 0;
      for (const eid of level.onScreen()) {
        count++;
        ecs.removeEntity(level.world, eid);
        look();
      }
      return count;
    };
    expect(visits(({ world, Enemy }) => cachedQuery(world, [Enemy]))).toBe(8);
    expect(visits(({ world, Enemy, Position }) => cachedQuery(world, [Position, Enemy], { commit: false }))).toBe(8);
    expect(visits((level) => () => ecs.query(level.world, [level.Enemy]))).toBeLessThan(8);
  });

  test('shares the registered query, and works beside asBuffer', () => {
    const { world, Enemy, Position, onScreen, spawn } = loadLevel();
    expect(onScreen()).toBe(ecs.query(world, [Enemy, Position]));
    ecs.query(world, [Enemy], ecs.asBuffer);
    const tagged = cachedQuery(world, [Enemy]);
    expect(spawn(2)).toEqual(tagged());
  });

  test('orders a hierarchy, from which a parked entity is gone', () => {
    const { memory, world, Enemy, enemies, spawn } = loadLevel();
    const ChildOf = ecs.createRelation();
    const [child, parent] = spawn(2);
    ecs.addComponent(world, child, ChildOf(parent));
    const ordered = cachedQuery(world, [Enemy, ecs.Hierarchy(ChildOf)]);
    const atDepth = (depth) => [...ecs.query(world, [ecs.Hierarchy(ChildOf, depth)])];
    expect([ordered(), atDepth(0), atDepth(1)]).toEqual([[parent, child], [parent], [child]]);
    const late = enemies.spawn();
    expect(ordered().indexOf(late)).toBeGreaterThan(-1);
    enemies.clear();
    expect([ordered(), atDepth(0), atDepth(1)]).toEqual([[], [], []]);
    memory.unloadLevel();
    expect(ordered).toThrow(LifetimeError);
  });
});

describe('checked mode', () => {
  test.each(['x', 'y'])('reports a write to %s through the id of a parked entity, once', (column) => {
    const { memory, Position, enemies, spawn } = loadLevel({ checked: true });
    const [stale, live] = spawn(2);
    enemies.kill(stale);
    Position[column][stale] = 1;
    memory.endTick();
    Position[column][live] = 1;
    memory.endTick();
    expect(Position[column][stale]).toBeNaN();
    Position[column][stale] += 1;
    expect(() => memory.endTick()).toThrow(`"${column}" of Store "Position" was written for entity ${stale}`);
    memory.endTick();
  });

  test('reports it also when the id spawns again first', () => {
    const { memory, Position, enemies } = loadLevel({ checked: true, capacity: 1 });
    enemies.spawn();
    enemies.clear();
    Position.x[1] = 3;
    expect(Position.x[enemies.spawn()]).toBe(0);
    expect(() => memory.endTick()).toThrow(MemoryCorruptionError);
  });

  test('reports a write through a column kept past the unload', () => {
    const memory = new FrameMemory({ frameBytes: 64, levelBytes: 4096, checked: true });
    const { value } = createStore(createArenaWorld(memory.level, { maxEntities: 4 }), { columns });
    memory.unloadLevel();
    value[1] = 1;
    expect(() => memory.endTick()).toThrow(MemoryCorruptionError);
  });
});

test('a world and a cached query name an argument of the wrong kind', () => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1024 });
  expect(() => createArenaWorld(memory as never, { maxEntities: 1 })).toThrow(/needs an Arena/);
  const world = createArenaWorld(memory.level, { maxEntities: 1 });
  for (const terms of [{}, [undefined]]) expect(() => cachedQuery(world, terms as never)).toThrow(/must be an array/);
});
