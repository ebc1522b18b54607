import * as ecs from 'bitecs';
import { Arena, LifetimeError, NO_HANDLE, NONE, OutOfMemoryError } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { describe, expect, test } from 'vitest';
import { fail, loadLevel, sorted } from './level.js';

/** No entity is left, in any query, and every slot spawns a clean one. */
function expectPristine({ memory, world, Position, Enemy, enemies, onScreen, spawn }, otherQueries = []) {
  expect([enemies.count, enemies.liveCount, ecs.getAllEntities(world)]).toEqual([0, 0, []]);
  for (const terms of [[Position], [Enemy], [Position, Enemy], ...otherQueries]) {
    expect(ecs.query(world, terms)).toEqual([]);
  }
  const all = spawn(enemies.capacity);
  memory.endTick();
  expect(sorted(onScreen())).toEqual(sorted(new Set(all)));
  for (const eid of all) expect(ecs.getEntityComponents(world, eid)).toEqual([Position, Enemy]);
}

describe('an entity pool', () => {
  test('spawns real entities, which leave at the sweep', () => {
    const { memory, world, Position, enemies, onScreen } = loadLevel({ capacity: 1 });
    const eid = enemies.spawn();
    Position.x[eid] = Position.y[eid] = 10;
    enemies.kill(eid);
    enemies.kill(eid);
    expect([enemies.isAlive(eid), enemies.count, enemies.liveCount, onScreen()]).toEqual([false, 1, 0, [eid]]);
    memory.endTick();
    enemies.kill(eid);
    expect([onScreen(), ecs.entityExists(world, eid), enemies.count, enemies.peak]).toEqual([[], false, 0, 1]);
    expect([enemies.spawn(), Position.x[eid], Position.y[eid]]).toEqual([eid, 0, 0]);
    memory.endTick();
    expect(enemies.isAlive(eid)).toBe(true);
    expect(memory.gauges.at(-1)).toMatchObject({ kind: 'EntityPool', name: 'enemies', used: 1, capacity: 1 });
  });

  test('hides parked entities from queries registered before and after', () => {
    const level = loadLevel();
    const { world, Enemy, enemies, spawn } = level;
    const Other = {};
    ecs.query(world, [ecs.Not(Other)]);
    spawn(4);
    ecs.query(world, []);
    enemies.clear();
    expect(() => ecs.addComponent(world, 1, Other)).toThrow('does not exist');
    expect(ecs.hasComponent(world, 1, Enemy)).toBe(false);
    expectPristine(level, [[], [ecs.Not(Other)], [ecs.Not(Enemy)], [ecs.Or(Enemy, Other)]]);
  });

  test('when full, says so and counts it', () => {
    const { enemies, spawn } = loadLevel({ capacity: 2 });
    enemies.kill(spawn(2)[0]);
    expect(enemies.trySpawn()).toBe(NONE);
    expect(() => enemies.spawn()).toThrow(
      'EntityPool "enemies" is full (2 entities). 1 killed entities await a sweep.',
    );
    expect([enemies.refusals, enemies.count]).toEqual([2, 2]);
  });

  test('refuses what is not its own', () => {
    const { world, enemies } = loadLevel();
    const foreign = new EntityPool(world, { capacity: 1, components: [] }).spawn();
    enemies.spawn();
    for (const eid of [foreign, ecs.addEntity(world), 0, NONE, 1.5, 1e9, Number.NaN, undefined, '1']) {
      expect(enemies.isAlive(eid)).toBe(false);
      expect(() => enemies.kill(eid)).toThrow(RangeError);
      expect(() => enemies.handle(eid)).toThrow(RangeError);
    }
  });

  test('takes nothing when it cannot be made', () => {
    const arena = new Arena({ bytes: 5000 });
    const world = createArenaWorld(arena, { maxEntities: 600 });
    expect(() => new EntityPool(world, { capacity: 600, components: [] })).toThrow(OutOfMemoryError);
    expect(() => new EntityPool(world, { capacity: 0.5, components: [] })).toThrow(RangeError);
    expect(() => new EntityPool(world, { capacity: 1, components: [undefined] })).toThrow('components');
    expect(new EntityPool(world, { capacity: 512, components: [] }).spawn()).toBe(1);
  });

  test('keeps dead handles dead while one id is reused', () => {
    const { world, enemies } = loadLevel({ capacity: 1 });
    const handles = new Set([NO_HANDLE]);
    for (let life = 0; life < 5000; life++) {
      const eid = enemies.spawn();
      handles.add(enemies.handle(eid));
      if (life % 2) ecs.removeEntity(world, eid);
      else enemies.clear();
    }
    const eid = enemies.spawn();
    expect(enemies.entityOf(enemies.handle(eid))).toBe(eid);
    expect([handles.size, new Set([...handles].map((dead) => enemies.entityOf(dead)))]).toEqual([
      5001,
      new Set([NONE]),
    ]);
    enemies.kill(eid);
    expect(enemies.handle(eid)).toBe(NO_HANDLE);
  });

  test('is safe to kill from and spawn into inside nested loops', () => {
    const { memory, enemies, onScreen, spawn } = loadLevel({ capacity: 12 });
    const parents = spawn(6);
    const [visited, children] = [[], []];
    for (const eid of onScreen()) {
      visited.push(eid);
      if (!parents.includes(eid)) continue;
      for (const other of onScreen()) if (parents.includes(other)) enemies.kill(other);
      children.push(enemies.spawn());
    }
    memory.endTick();
    expect([visited, sorted(onScreen())]).toEqual([[...parents, ...children], children]);
  });

  test('drops at the next spawn what an entity gained, and restores what it lost', () => {
    const level = loadLevel({ capacity: 1 });
    const Late = createStore(level.world, { columns: { value: Uint16Array } });
    const eid = level.enemies.spawn();
    ecs.addComponent(level.world, eid, Late);
    ecs.removeComponent(level.world, eid, level.Enemy);
    Late.value[eid] = 3;
    level.enemies.clear();
    expectPristine(level, [[Late]]);
    ecs.addComponent(level.world, eid, Late);
    expect(Late.value[eid]).toBe(0);
  });

  test('gets its slot back from removeEntity, and an earlier kill spares the next life', () => {
    const { memory, world, enemies, onScreen } = loadLevel({ capacity: 1 });
    for (let life = 0; life < 3; life++) {
      const eid = enemies.spawn();
      enemies.kill(eid);
      ecs.removeEntity(world, eid);
      expect(ecs.addEntity(world)).not.toBe(eid);
    }
    const eid = enemies.spawn();
    memory.endTick();
    expect([enemies.isAlive(eid), onScreen()]).toEqual([true, [eid]]);
  });

  test('copes with a component that is registered again', () => {
    const level = loadLevel();
    level.spawn(2);
    ecs.registerComponent(level.world, level.Position);
    expect(ecs.hasComponent(level.world, level.enemies.spawn(), level.Position)).toBe(true);
    level.enemies.clear();
    expect([level.onScreen(), ecs.query(level.world, [level.Position])]).toEqual([[], []]);
  });

  test('gives each spawn the values of a set() component', () => {
    const { world, Position } = loadLevel();
    ecs.observe(world, ecs.onSet(Position), (eid, { x }) => {
      Position.x[eid] = x;
    });
    const pool = new EntityPool(world, { capacity: 1, components: [ecs.set(Position, { x: 4 })] });
    expect(Position.x[pool.spawn()]).toBe(4);
  });
});

describe('relations', () => {
  test('to a killed entity never point at the next spawn', () => {
    const { world, enemies } = loadLevel({ capacity: 1 });
    const Targets = ecs.createRelation();
    const turret = ecs.addEntity(world, Targets(enemies.spawn()));
    enemies.clear();
    expect([ecs.query(world, [Targets(enemies.spawn())]), ecs.getRelationTargets(world, turret, Targets)]).toEqual([
      [],
      [],
    ]);
  });

  test('a cascade does not take what an observer spawns during it', () => {
    const { memory, world, Enemy, enemies, onScreen, spawn } = loadLevel({ capacity: 2 });
    const ChildOf = ecs.createRelation(ecs.withAutoRemoveSubject);
    const [parent, child] = spawn(2);
    ecs.addComponent(world, child, ChildOf(parent));
    const spawned = [];
    ecs.observe(world, ecs.onRemove(Enemy), (eid) => eid === parent && spawned.push(enemies.trySpawn()));
    ecs.removeEntity(world, parent);
    // The child's id is the only free one, and bitECS is about to remove it a second time.
    expect([spawned, enemies.count]).toEqual([[NONE], 0]);
    const next = spawn(2);
    memory.endTick();
    expect(sorted(onScreen())).toEqual(sorted(next));
  });

  test('nor does it take a spawn that needs a new id, after it has freed an ordinary one', () => {
    const { world, Enemy, enemies } = loadLevel();
    const ChildOf = ecs.createRelation(ecs.withAutoRemoveSubject);
    const parent = ecs.addEntity(world, Enemy);
    ecs.addEntity(world, ChildOf(parent));
    const spawned = [];
    ecs.observe(world, ecs.onRemove(Enemy), (eid) => eid === parent && spawned.push(enemies.spawn()));
    ecs.removeEntity(world, parent);
    expect(spawned.map((eid) => enemies.isAlive(eid))).toEqual([true]);
  });

  test('an onTargetRemoved that throws stops no other clean-up', () => {
    const level = loadLevel();
    const Holds = ecs.createRelation({ autoRemoveSubject: true, onTargetRemoved: () => fail('dropped') });
    const [target, ...holders] = level.spawn(3);
    for (const holder of holders) ecs.addComponent(level.world, holder, Holds(target));
    level.enemies.kill(target);
    expect(() => level.memory.endTick()).toThrow(AggregateError);
    expectPristine(level, [[Holds(ecs.Wildcard)]]);
  });

  test('an onTargetRemoved that removes its subject, which makes bitECS throw, leaves none behind', () => {
    const level = loadLevel();
    const Holds = ecs.createRelation(ecs.withOnTargetRemoved((world, subject) => ecs.removeEntity(world, subject)));
    const [target, ...holders] = level.spawn(4);
    for (const holder of holders) ecs.addComponent(level.world, holder, Holds(target));
    level.enemies.kill(target);
    expect(() => level.memory.endTick()).toThrow('does not exist');
    expectPristine(level);
  });
});

describe('observers', () => {
  test('may kill and spawn during a sweep', () => {
    const { memory, world, Position, Enemy, enemies, onScreen, spawn } = loadLevel();
    const chain = spawn(4);
    for (const eid of chain) Position.x[eid] = eid * 10;
    const [lastSeen, born] = [[], []];
    ecs.observe(world, ecs.onRemove(Enemy), (eid) => {
      lastSeen.push(Position.x[eid]);
      born.push(enemies.spawn());
      if (eid !== chain.at(-1)) enemies.kill(chain[chain.indexOf(eid) + 1]);
    });
    enemies.kill(chain[0]);
    memory.endTick();
    expect([lastSeen, sorted(onScreen())]).toEqual([[10, 20, 30, 40], sorted(born)]);
  });

  test('that spawn and kill without end do not hang the sweep', () => {
    const { memory, world, Enemy, enemies } = loadLevel();
    ecs.observe(world, ecs.onRemove(Enemy), () => enemies.kill(enemies.spawn()));
    enemies.kill(enemies.spawn());
    memory.endTick();
    expect([enemies.count, enemies.liveCount]).toEqual([1, 0]);
  });

  test('that throw in a sweep stop neither it nor each other', () => {
    const level = loadLevel();
    const { memory, world, Position, Enemy, enemies, spawn } = level;
    const heard = [];
    ecs.observe(world, ecs.onRemove(Position), (eid) => eid === 2 && fail('bad observer'));
    ecs.observe(world, ecs.onRemove(Position), (eid) => heard.push(eid));
    ecs.observe(world, ecs.onRemove(Enemy), (eid) => heard.push(-eid));
    for (const eid of spawn(3)) enemies.kill(eid);
    expect(() => memory.endTick()).toThrow('bad observer');
    expect(heard).toEqual([1, -1, 2, -2, 3, -3]);
    expectPristine(level);
  });

  test('that throw in a spawn lose no slot', () => {
    const level = loadLevel();
    const stop = ecs.observe(level.world, ecs.onAdd(level.Position), () => fail('bad observer'));
    expect(() => level.enemies.spawn()).toThrow('bad observer');
    expect(level.enemies.liveCount).toBe(0);
    stop();
    level.memory.endTick();
    expectPristine(level);
  });

  test.each(['addComponent', 'removeComponent', 'removeEntity'])('that throw in a plain %s leave no trace', (call) => {
    const level = loadLevel();
    const { world, Enemy, enemies } = level;
    const Tag = {};
    const eid = enemies.spawn();
    const hook = call === 'addComponent' ? ecs.onAdd(Tag) : ecs.onRemove(Enemy);
    const stop = ecs.observe(world, hook, () => fail('bad observer'));
    const { addComponent, removeComponent, removeEntity } = ecs;
    const change = { addComponent, removeComponent, removeEntity }[call];
    expect(() => change(world, eid, call === 'addComponent' ? Tag : Enemy)).toThrow('bad observer');
    stop();
    enemies.clear();
    expectPristine(level, [[Tag]]);
    expect(ecs.hasComponent(world, eid, Tag)).toBe(false);
  });

  test('that change a dying entity cannot keep it in a query', () => {
    const level = loadLevel();
    const Corpse = {};
    const corpses = cachedQuery(level.world, [Corpse]);
    ecs.observe(level.world, ecs.onRemove(level.Enemy), (eid) => ecs.addComponent(level.world, eid, Corpse));
    level.spawn(2);
    level.enemies.clear();
    expect(corpses()).toEqual([]);
    expectPristine(level);
  });

  test.each(['addEntity', 'addComponent'])('may remove an entity during the %s of its spawn', (moment) => {
    const level = loadLevel();
    const { world, Position, Enemy, enemies } = level;
    const hook = ecs.onAdd(moment === 'addEntity' ? ecs.Not(Enemy) : Position);
    const stop = ecs.observe(world, hook, (eid) => ecs.removeEntity(world, eid));
    const others = [[ecs.Not(Position)], [ecs.Not(Enemy)]];
    for (const terms of others) ecs.query(world, terms);
    expect(enemies.isAlive(enemies.spawn())).toBe(false);
    stop();
    expectPristine(level, others);
  });

  test.each(['sweep', 'resetWorld'])('may call %s during a sweep', (call) => {
    const level = loadLevel();
    const action = () => (call === 'sweep' ? level.enemies.sweep() : ecs.resetWorld(level.world));
    ecs.observe(level.world, ecs.onRemove(level.Enemy), action);
    level.spawn(5);
    level.enemies.clear();
    expectPristine(level);
  });

  test.each(['onAdd', 'onRemove'])(
    "may load the next level from %s, and that level's memory is not touched",
    (hook) => {
      const { memory, world, Position, enemies, spawn } = loadLevel();
      const out = spawn(3);
      let next: Uint8Array;
      ecs.observe(world, hook === 'onAdd' ? ecs.onAdd(Position) : ecs.onRemove(Position), () => {
        memory.unloadLevel();
        next = memory.level.array(Uint8Array, 4096).fill(2);
      });
      for (const eid of out) enemies.kill(eid);
      if (hook === 'onAdd') expect(() => enemies.spawn()).toThrow(LifetimeError);
      memory.endTick();
      expect([new Set(next), ecs.getAllEntities(world), enemies.count]).toEqual([new Set([2]), [], 0]);
    },
  );
});
