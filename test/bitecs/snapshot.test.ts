import * as ecs from 'bitecs';
import { History, LifetimeError, NONE, Snapshot } from 'framemem';
import { cachedQuery, createStore, EntityPool } from 'framemem/bitecs';
import { assertDeterministic } from 'framemem/testing';
import { describe, expect, test, vi } from 'vitest';
import { SavedWords } from '../../src/core/arena/saved-words.js';
import { loadLevel } from './level.js';

const columns = { value: Int32Array };

function save({ memory }, options = {}) {
  const snapshot = new Snapshot(memory.level, options);
  snapshot.save();
  return snapshot;
}

const checksumOf = (level) => save(level).checksum();

describe('a restore', () => {
  test('brings back entities, values, kills, handles and order, and calls no observer', () => {
    const level = loadLevel();
    const { memory, world, Position, Enemy, enemies, onScreen, spawn } = level;
    const [first, second, third] = spawn(3);
    const { y } = Position;
    const [handle, entities] = [enemies.handle(third), onScreen()];
    y[third] = 0.1;
    enemies.kill(first);
    const snapshot = save(level);
    const next = [enemies.spawn(), enemies.handle(second), ecs.addEntity(world)];
    enemies.clear();
    const observer = vi.fn();
    for (const hook of [ecs.onAdd(Enemy), ecs.onRemove(Enemy)]) ecs.observe(world, hook, observer);

    snapshot.restore();
    expect([entities, enemies.count, enemies.liveCount]).toEqual([[first, second, third], 3, 2]);
    expect([enemies.entityOf(handle), y[third], observer.mock.calls]).toEqual([third, 0.1, []]);
    expect([enemies.spawn(), enemies.handle(second), ecs.addEntity(world)]).toEqual(next);
    memory.endTick();
    expect(observer.mock.calls).toEqual([[next[0]], [first]]);
  });

  test('undoes a later registration, and the query lists its entities afresh at its next use', () => {
    const level = loadLevel();
    const { world, Enemy, enemies, spawn } = level;
    const snapshot = save(level);
    const future = () => {
      const [first] = spawn(2);
      ecs.removeComponent(world, first, Enemy);
      ecs.commitRemovals(world);
      ecs.addComponent(world, first, Enemy);
    };
    const later = cachedQuery(world, [Enemy]);
    future();
    expect(later()).toEqual([2, 1]);
    snapshot.restore();
    expect([enemies.count, checksumOf(level)]).toEqual([0, snapshot.checksum()]);
    future();
    expect(later()).toEqual([1, 2]);
  });

  test('ends newer stores and pools without a word to observers', () => {
    const level = loadLevel();
    const { world, Position } = level;
    const removed = vi.fn();
    ecs.observe(world, ecs.onRemove(Position), removed);
    const snapshot = save(level);
    const Shield = createStore(world, { columns });
    const wave = new EntityPool(world, { capacity: 4, components: [Position, Shield] });
    const eid = wave.spawn();
    snapshot.restore();
    expect([wave.disposed, Shield.value.length, removed.mock.calls]).toEqual([true, 0, []]);
    expect([ecs.addEntity(world), ecs.hasComponent(world, eid, Position)]).toEqual([eid, false]);
  });

  test.each(['Store', 'EntityPool'])('is refused once a %s of the save has ended', (kind) => {
    const level = loadLevel();
    const mark = level.memory.level.mark();
    if (kind === 'Store') createStore(level.world, { columns });
    else new EntityPool(level.world, { capacity: 1, components: [] });
    const snapshot = save(level);
    level.memory.level.rewind(mark);
    level.spawn(1);
    expect(() => snapshot.restore()).toThrow(new RegExp(`${kind} "\\w+" has ended`));
    expect(level.enemies.count).toBe(1);
  });

  test('of a save whose entity has a store that had died, also after resetWorld', () => {
    const level = loadLevel();
    const mark = level.memory.level.mark();
    const Shield = createStore(level.world, { columns });
    const eid = ecs.addEntity(level.world, Shield);
    level.memory.level.rewind(mark);
    const snapshot = save(level);
    ecs.resetWorld(level.world);
    snapshot.restore();
    expect(ecs.hasComponent(level.world, eid, Shield)).toBe(true);
  });

  test.each(['onAdd', 'onRemove', 'onSet', 'onTargetRemoved'])('or a save from %s is refused', (hook) => {
    const level = loadLevel();
    const { world, Position, enemies } = level;
    const snapshot = save(level);
    const callback = vi.fn(() => {
      expect(() => snapshot.restore()).toThrow(LifetimeError);
      expect(() => snapshot.save()).toThrow('cannot be saved from an observer');
    });
    const on = { onAdd: ecs.onAdd, onRemove: ecs.onRemove, onSet: ecs.onSet }[hook];
    const Holds = ecs.createRelation({ onTargetRemoved: on ? undefined : callback });
    if (on) ecs.observe(world, on(Position), callback);
    const eid = enemies.spawn();
    ecs.setComponent(world, eid, Position, {});
    ecs.addEntity(world, Holds(eid));
    enemies.clear();
    expect(callback).toHaveBeenCalledOnce();
    snapshot.restore();
    expect(ecs.getAllEntities(world)).toEqual([]);
  });

  test('covers the stores that a relation makes with createStore', () => {
    const level = loadLevel();
    const { world, spawn } = level;
    const Owes = ecs.createRelation(ecs.withStore(() => createStore(world, { columns })));
    const [debtor, first, second] = spawn(3);
    ecs.addComponent(world, debtor, Owes(first));
    Owes(first).value[debtor] = 5;
    const snapshot = save(level);
    for (let replay = 0; replay < 2; replay++) {
      ecs.addComponent(world, debtor, Owes(second));
      Owes(second).value[debtor] = Owes(first).value[debtor] = 9;
      snapshot.restore();
      expect([ecs.getRelationTargets(world, debtor, Owes), Owes(first).value[debtor]]).toEqual([[first], 5]);
    }
  });

  test('leaves an excluded world alone, and what serves its views', () => {
    const level = loadLevel();
    const { memory, Position, enemies } = level;
    const { words } = new SavedWords(memory.level, 'random state', 1, enemies.view({}).lifetime);
    const snapshot = save(level, { exclude: [level.world] });
    const [eid] = level.spawn(1);
    Position.x[eid] = words[0] = 3;
    snapshot.restore();
    expect([level.onScreen(), Position.x[eid], words[0]]).toEqual([[eid], 3, 3]);
    expect(() => save(level, { exclude: [enemies] })).toThrow('whole worlds');
  });

  test('works from a history, and checked mode goes on watching parked ids', () => {
    const { memory, Position, enemies } = loadLevel({ checked: true });
    const history = new History(memory.level, { bytes: 1 << 16 });
    const handles = [0, 1, 2].map((tick) => {
      enemies.clear();
      history.save(tick);
      return enemies.handle(enemies.spawn());
    });
    history.restore(1);
    memory.endTick();
    expect([enemies.entityOf(handles[2]), Position.y[1]]).toEqual([NONE, Number.NaN]);
    Position.y[1] = 1;
    expect(() => memory.endTick()).toThrow('was written for entity 1');
  });
});

describe('a checksum', () => {
  const played = (options, extra = (_level) => {}) => {
    const level = loadLevel(options);
    const [first, second] = level.spawn(3);
    level.Position.x[second] = 4;
    extra(level);
    level.enemies.kill(first);
    level.memory.endTick();
    return checksumOf(level);
  };

  test.each([
    ['what a dead entity left in a store', {}, ({ Position }) => Position.y.fill(7, 0, 2)],
    ['a look at an entity', {}, ({ world }) => [1, 2].map((eid) => ecs.getEntityComponents(world, eid))],
    ['a query that only draws', {}, ({ world, Position }) => ecs.query(world, [ecs.Not({}), Position])],
    ['a look at a depth', {}, ({ world }) => ecs.getHierarchyDepth(world, 2, ecs.createRelation())],
    ['a registered component', {}, ({ world }) => ecs.registerComponent(world, {})],
    ['an observer of a registered query', {}, (l) => ecs.observe(l.world, ecs.onRemove(l.Position, l.Enemy), () => {})],
  ])('ignores %s', (_, options, extra) => expect(played(options, extra)).toBe(played({})));

  test.each([
    ['a value', ({ Position }) => Position.y.fill(7, 3, 4)],
    ['a tag', ({ world }) => ecs.addComponent(world, 2, {})],
    ['a kill', ({ enemies }) => enemies.kill(2)],
  ])('sees %s', (_, extra) => expect(played({}, extra)).not.toBe(played({})));

  test('does not see that a handle was asked for', () => {
    expect(played({}, ({ enemies }) => enemies.entityOf(enemies.handle(2)))).toBe(played({}));
  });

  test('leaves what a dead entity left where it is', () => {
    const level = loadLevel();
    level.spawn(2);
    level.Position.y[1] = -0.1;
    ecs.removeEntity(level.world, 1);
    save(level);
    expect(level.Position.y[1]).toBe(-0.1);
  });
});

test.each([
  [
    'Store "Position", column "Position.y", row 2 was 1, and then 2',
    (level, calls) => level.Position.y.fill(calls, 2, 3),
  ],
  [
    'World "world", component count of entity 2',
    ({ world, Enemy }, calls) => calls > 1 && ecs.removeComponent(world, 2, Enemy),
  ],
  ['pool "enemies" killed id 0 was 1, and then 2', ({ enemies }, calls) => enemies.kill(calls)],
])('assertDeterministic reports: %s', (report, tick) => {
  const level = loadLevel();
  level.spawn(3);
  ecs.addEntity(level.world);
  let calls = 0;
  expect(() => assertDeterministic(level.memory.level, () => tick(level, ++calls), { ticks: 1 })).toThrow(report);
});
