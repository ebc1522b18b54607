import * as ecs from 'bitecs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fail, loadLevel, sorted } from './level.js';

const CAPACITY = 6;
const { memory } = loadLevel();

/** Plays `choices`, one for each step and for each call of an observer or of `onTargetRemoved`. Then tidies up. */
function play(choices: number[]) {
  memory.unloadLevel();
  const level = loadLevel({ capacity: CAPACITY, memory });
  const { world, Position, Enemy, enemies } = level;
  const Tag = {};
  const ChildOf = ecs.createRelation({ autoRemoveSubject: true, onTargetRemoved: act });
  const queries = [[Position], [Position, Enemy], [Tag], [ecs.Not(Tag)], [ecs.Not(Enemy)], [ecs.Or(Tag, Enemy)]];
  const subscriptions = [];
  const actions = [
    () => enemies.trySpawn(),
    () => enemies.trySpawn(),
    (eid) => enemies.kill(eid),
    (eid) => ecs.removeEntity(world, eid),
    (eid) => ecs.addComponent(world, eid, Tag),
    (eid) => ecs.removeComponent(world, eid, Enemy),
    (eid) => ecs.addComponent(world, eid, ChildOf((eid % CAPACITY) + 1)),
    (eid) => subscriptions.push(ecs.observe(world, ecs.onAdd(...queries[eid - 1]), act)),
    (eid) => subscriptions.push(ecs.observe(world, ecs.onRemove(...queries[eid - 1]), act)),
    () => subscriptions.pop()?.(),
    () => memory.endTick(),
    () => fail('on purpose'),
  ];
  function act() {
    const choice = choices.pop();
    if (choice !== undefined) actions[choice % actions.length]((Math.floor(choice / actions.length) % CAPACITY) + 1);
  }

  for (const terms of queries) ecs.query(world, terms);
  while (choices.length > 0) {
    try {
      act();
    } catch {
      // Either on purpose, or bitECS's own complaint about an entity that is gone.
    }
  }
  for (const unsubscribe of subscriptions) unsubscribe();
  memory.endTick();
  memory.endTick();
  return { ...level, Tag, queries };
}

test('whatever callbacks do or throw, no slot is lost and no parked entity shows', () => {
  const property = fc.property(fc.array(fc.nat(71), { maxLength: 150, size: 'max' }), (choices) => {
    const { world, Position, Enemy, Tag, enemies, onScreen, spawn, queries } = play([...choices]);
    const existing = ecs.getAllEntities(world);
    expect([enemies.count, enemies.liveCount]).toEqual([existing.length, existing.length]);
    expect(existing.filter((eid) => !enemies.isAlive(eid))).toEqual([]);

    enemies.clear();
    expect([ecs.getAllEntities(world), ...queries.map((terms) => ecs.query(world, terms))].flat()).toEqual([]);
    expect([sorted(spawn(CAPACITY)), sorted(onScreen())]).toEqual(Array(2).fill([1, 2, 3, 4, 5, 6]));
    for (const eid of onScreen()) {
      expect([ecs.hasComponent(world, eid, Tag), ...ecs.getEntityComponents(world, eid)]).toEqual([
        false,
        Position,
        Enemy,
      ]);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 1500 });
});
