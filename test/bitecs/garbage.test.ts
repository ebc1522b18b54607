import {
  addEntity,
  asBuffer,
  getEntityComponents,
  Not,
  Or,
  observe,
  onAdd,
  onRemove,
  query,
  removeEntity,
} from 'bitecs';
import { Snapshot } from 'framemem';
import { cachedQuery, createStore, EntityPool } from 'framemem/bitecs';
import { assertNoGarbage, measureGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { loadLevel } from './level.js';

const LIMIT = { maxBytesPerCall: 64, warmupCalls: 500, calls: 300 };
const BRIEFLY = { warmupCalls: 20, calls: 20 };

/** A level in which each tick replaces 500 of 2,000 entities. */
function churn(checked = false) {
  const level = loadLevel({ capacity: 2500, maxEntities: 4096, checked });
  const { memory, world, Position, Enemy, enemies, onScreen } = level;
  const others = cachedQuery(world, [Not({}), Or(Enemy, {})]);
  const handles = Int32Array.from(level.spawn(2000), (eid) => enemies.handle(eid));
  let next = 0;
  function tick() {
    for (let turn = 0; turn < 500; turn++) {
      next = (next + 7) % handles.length;
      enemies.kill(enemies.entityOf(handles[next]));
      const eid = enemies.spawn();
      Position.x[eid] = turn;
      handles[next] = enemies.handle(eid);
    }
    memory.endTick();
    if (onScreen().length + others().length !== 4000) throw new Error('The queries are wrong.');
  }
  return { ...level, tick };
}

test.each([false, true])('500 spawns and kills make at most 64 bytes a tick (checked: %s)', (checked) => {
  assertNoGarbage(churn(checked).tick, checked ? { ...LIMIT, warmupCalls: 50, calls: 100 } : LIMIT);
});

test('so they do beside buffers, free ids, observers of other entities and observers that have left', () => {
  const { world, Position, Enemy, tick } = churn();
  query(world, [Position], asBuffer);
  removeEntity(world, addEntity(world));
  observe(world, onAdd({}), () => {});
  const stop = observe(world, onRemove(Enemy), () => {});
  tick();
  stop();
  assertNoGarbage(tick, LIMIT);
});

test('so do waves that fill a pool and empty it, with masks past 31 components', () => {
  const { memory, world } = loadLevel({ capacity: 0, maxEntities: 500 });
  const components = Array.from({ length: 40 }, () => createStore(world, { columns: { value: Uint8Array } }));
  const pool = new EntityPool(world, { capacity: 500, components });
  const all = cachedQuery(world, components);
  assertNoGarbage(() => {
    while (pool.trySpawn() >= 0);
    for (let at = 0; at < 500; at++) pool.kill(all()[at]);
    memory.endTick();
  }, LIMIT);
});

test("control: with an observer, the same tick makes bitECS's garbage", () => {
  const { world, Enemy, tick } = churn();
  observe(world, onRemove(Enemy), () => {});
  expect(measureGarbage(tick, BRIEFLY).heapBytesPerCall).toBeGreaterThan(10_000);
});

test.each([false, true])('a save and a restore of pooled entities make no garbage (checked: %s)', (checked) => {
  const { memory, world, Position, enemies, spawn } = loadLevel({ capacity: 300, maxEntities: 512, checked });
  const view = enemies.view(Position);
  query(world, [Position], asBuffer);
  const handles = Int32Array.from(spawn(200), (eid) => enemies.handle(eid));
  getEntityComponents(world, 1);
  const snapshot = new Snapshot(memory.level);
  const replace = (at: number) => {
    enemies.kill(enemies.entityOf(handles[at]));
    return enemies.handle(view.trySpawn());
  };
  let next = 0;
  assertNoGarbage(
    () => {
      next = (next + 7) % 100;
      handles[next] = replace(next);
      snapshot.save();
      for (let at = 100; at < 150; at++) replace(at);
      memory.endTick();
      snapshot.restore();
      memory.endTick();
    },
    { ...LIMIT, warmupCalls: 3000 },
  );
});
