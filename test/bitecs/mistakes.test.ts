import { setImmediate } from 'node:timers/promises';
import { isReactive, reactive } from '@vue/reactivity';
import * as ecs from 'bitecs';
import { createSoADeserializer, createSoASerializer } from 'bitecs/serialization';
import { Arena, FrameMemory, Snapshot } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool, nameComponents } from 'framemem/bitecs';
import { describe, expect, test, vi } from 'vitest';
import { retainedHeapBytes } from '../support/retained-heap.js';
import { loadLevel } from './level.js';

const columns = { value: Float32Array };

describe('cost follows use', () => {
  test.each(['unload', 'rewind'])('huge capacities cost no memory, after each %s too', (how) => {
    const memory = new FrameMemory({ frameBytes: 0, levelBytes: 400 << 20 });
    const [heap, resident] = [retainedHeapBytes(), process.memoryUsage.rss()];
    for (let level = 0; level < 3; level++) {
      const mark = memory.level.mark();
      const world = createArenaWorld(memory.level, { maxEntities: 16_000_000 });
      const Health = createStore(world, { columns });
      const pools = [1, 2].map(() => new EntityPool(world, { capacity: 7_000_000, components: [Health] }));
      const views = pools.map((pool) => pool.view(Health));
      for (const pool of pools) pool.handle(pool.spawn());
      const snapshot = new Snapshot(memory.level);
      snapshot.save();
      pools[1].clear();
      snapshot.restore();
      expect([ecs.addEntity(world), views[1].endRow, snapshot.byteLength < 4096]).toEqual([3, 3, true]);
      expect(retainedHeapBytes() - heap).toBeLessThan(2e6);
      if (how === 'unload') memory.unloadLevel();
      else memory.level.rewind(mark);
    }
    expect(process.memoryUsage.rss() - resident).toBeLessThan(12e6);
  });

  test('waves that are rewound use the same ids again', () => {
    const { memory, world } = loadLevel({ capacity: 0, maxEntities: 1000 });
    for (let wave = 0; wave < 3; wave++) {
      const mark = memory.level.mark();
      const pool = new EntityPool(world, { capacity: 900, components: [] });
      expect(pool.spawn() + pool.spawn()).toBe(3);
      memory.level.rewind(mark);
    }
  });

  test.each([0, 300])('pairs that come and go leave few queries, after a crowd of %s too', (crowd) => {
    const { memory, world, enemies, spawn } = loadLevel({ capacity: 4000, maxEntities: 4096 });
    const ChildOf = ecs.createRelation(ecs.withAutoRemoveSubject);
    const family = () => {
      const [parent, child] = spawn(2);
      ecs.addComponent(world, child, ChildOf(parent));
      return parent;
    };
    Array.from({ length: crowd }, family);
    enemies.clear();
    const parents = Array.from({ length: 10 }, family);
    for (let tick = 0; tick < 500; tick++) {
      parents.push(family());
      enemies.kill(parents.shift());
      memory.endTick();
    }
    expect([enemies.count, world[ecs.$internal].queries.size]).toEqual([20, 23]);
  });

  test('a pool of a fifth of the world takes no more than 14 bytes an entity, and the world none', () => {
    const arena = new Arena({ bytes: 14 * 200 });
    new EntityPool(createArenaWorld(arena, { maxEntities: 1000 }), { capacity: 200, components: [] }).spawn();
    expect(arena.used).toBeGreaterThan(13 * 200);
  });

  test.each([
    ['goes back although the game keeps all that lived there', false],
    ['stays while the game keeps a column (control)', true],
  ])("a level's memory %s", async (_, keepsColumn) => {
    const level = loadLevel();
    const { memory, Position, enemies } = level;
    const snapshot = new Snapshot(memory.level);
    const kept = [level, snapshot, enemies.view(Position), keepsColumn && Position.x];
    enemies.handle(enemies.spawn());
    snapshot.save();
    const buffer = new WeakRef(memory.level.buffer);
    memory.unloadLevel();
    await setImmediate();
    retainedHeapBytes();
    expect([buffer.deref() !== undefined, kept.length]).toEqual([keepsColumn, 4]);
  });
});

test('a store’s columns cannot be swapped', () => {
  const { Position } = loadLevel();
  const { x } = Position;
  expect(() => Object.assign(Position, { x: new Float32Array(33) })).toThrow(TypeError);
  expect(Position.x).toBe(x);
});

test('a store in reused memory reads 0 for each id in use', () => {
  const arena = new Arena({ bytes: 4096 });
  arena.array(Uint8Array, 4096).fill(7);
  arena.reset();
  const world = createArenaWorld(arena, { maxEntities: 4 });
  ecs.addEntity(world);
  const { value } = createStore(world, { columns });
  expect([value[1], value[ecs.addEntity(world)]]).toEqual([0, 0]);
});

test.each([
  [true, 5],
  [false, 0],
])('with replica: %s, a value that a diff does not send again reads %s', (replica, expected) => {
  const [from, to] = [false, replica].map((replica) => {
    const world = createArenaWorld(new Arena({ bytes: 4096, checked: true }), { maxEntities: 4, replica });
    const Health = createStore(world, { columns });
    const pool = new EntityPool(world, { capacity: 1, components: [Health] });
    return { world, Health, pool };
  });
  const serialize = createSoASerializer([from.Health], { diff: true, buffer: new ArrayBuffer(256) });
  const deserialize = createSoADeserializer([to.Health], { diff: true });
  const regain = [
    ({ pool }) => pool.spawn(),
    ({ world, Health }) => [ecs.removeComponent(world, 1, Health), ecs.addComponent(world, 1, Health)],
    ({ pool }) => [pool.clear(), pool.spawn()],
  ];
  const received = regain.map((change) => {
    for (const side of [from, to]) change(side);
    from.Health.value[1] = 5;
    deserialize(serialize([1]));
    return to.Health.value[1];
  });
  expect([...received, to.Health.value[2] || 0]).toEqual([5, expected, expected, 0]);
});

test('an unknown option is refused, with the nearest one', () => {
  const { memory, world } = loadLevel();
  expect(() => createArenaWorld(memory.level, { maxEntities: 1, replicas: true })).toThrow('mean "replica"');
  expect(() => createStore(world, { colums: columns })).toThrow('mean "columns"');
  expect(() => new EntityPool(world, { capacity: 1, component: [] })).toThrow('mean "components"');
  expect(() => cachedQuery(world, [], { comit: false })).toThrow('mean "commit"');
  expect(() => new EntityPool(world)).toThrow('needs an object of options');
});

test('a handle that went through a Float32Array never gives another entity', () => {
  const { enemies, spawn } = loadLevel({ capacity: 200, maxEntities: 200 });
  for (const rounded of Float32Array.from(spawn(200), (eid) => enemies.handle(eid))) {
    expect(() => enemies.entityOf(rounded)).toThrow('was rounded to a 32-bit float');
  }
});

test('a pool over a detached buffer says so', () => {
  const wasm = new WebAssembly.Memory({ initial: 1 });
  const world = createArenaWorld(new Arena({ buffer: wasm.buffer }), { maxEntities: 4 });
  const pool = new EntityPool(world, { capacity: 4, components: [] });
  const eid = pool.spawn();
  wasm.grow(1);
  for (const call of ['spawn', 'kill', 'sweep']) expect(() => pool[call](eid)).toThrow('detached');
});

test("a level works inside Vue's reactive()", () => {
  const level = loadLevel();
  const state = reactive({ ...level, view: level.enemies.view(level.Position) });
  expect(['world', 'Position', 'enemies', 'view'].filter((key) => isReactive(state[key]))).toEqual(['world']);
  const Health = createStore(state.world, { columns });
  const pool = new EntityPool(state.world, { capacity: 1, components: [state.Position, Health] });
  const eid = pool.spawn();
  const other = ecs.addEntity(state.world, state.Position, Health);
  expect(cachedQuery(state.world, [state.Position, Health])()).toEqual([eid, other]);
  ecs.removeEntity(state.world, eid);
  expect([pool.count, ecs.query(level.world, [Health])]).toEqual([0, [other]]);
});

test('a world, store or arena from a second copy of the package is refused by name', async () => {
  const { memory, world, Position } = loadLevel();
  vi.resetModules();
  const [core, second] = [await import('framemem'), await import('framemem/bitecs')];
  const own = second.createArenaWorld(new core.Arena({ bytes: 1024 }), { maxEntities: 4 });
  const calls = [
    () => second.createArenaWorld(memory.level, { maxEntities: 1 }),
    () => second.createStore(world, { columns }),
    () => second.cachedQuery(world, []),
    () => new second.EntityPool(world, { capacity: 1, components: [] }),
    () => new second.EntityPool(own, { capacity: 1, components: [Position] }),
    () => ecs.addEntity(own, Position),
  ];
  for (const call of calls) expect(call).toThrow('another copy of framemem');
});

test('a name is given once, and a refusal names nothing', () => {
  const { world, Position, Enemy } = loadLevel();
  const Boss = {};
  nameComponents(world, { Enemy });
  nameComponents(world, { Enemy, Position });
  expect(() => nameComponents(world, { Boss, Foe: Enemy })).toThrow('"Foe" is already named "Enemy"');
  expect(() => nameComponents(world, { Position: Boss })).toThrow('another component is already named "Position"');
  expect(() => nameComponents(world, { Boss: undefined })).toThrow('"Boss" is undefined');
  expect(() => nameComponents(world, [Boss])).toThrow('takes an object');
  nameComponents(world, { Chief: Boss });
});

test('a cached query gives what query() gives, when asBuffer has registered it again', () => {
  const { world, Enemy } = loadLevel();
  const terms = [ecs.Not(Enemy)];
  const earlier = cachedQuery(world, terms);
  const buffered = () => [...ecs.query(world, terms, ecs.asBuffer)];
  // A prefab stays in the `Not` queries that are older than it, and is in no newer one.
  ecs.addPrefab(world);
  expect([buffered(), earlier()]).toEqual([[], []]);
  const prefab = ecs.addPrefab(world);
  expect([cachedQuery(world, terms)(), buffered(), earlier()]).toEqual(Array(3).fill([prefab]));
});

test('a hierarchy knows the depth of an entity past the first 1,024', () => {
  const { world, enemies, spawn } = loadLevel({ capacity: 1100, maxEntities: 1100 });
  const ChildOf = ecs.createRelation();
  const [parent] = spawn(1);
  ecs.getHierarchyDepth(world, parent, ChildOf);
  const child = spawn(1099).at(-1);
  ecs.addComponent(world, child, ChildOf(parent));
  enemies.kill(child);
  enemies.sweep();
  expect([...ecs.query(world, [ecs.Hierarchy(ChildOf, 1)])]).toEqual([]);
});
