import * as ecs from 'bitecs';
import fc from 'fast-check';
import { LifetimeError, NONE, ROW_ABSENT, ROW_ALIVE, ROW_KILLED, Snapshot } from 'framemem';
import { createStore, EntityPool } from 'framemem/bitecs';
import { expect, test } from 'vitest';
import { loadLevel } from './level.js';

const statesOf = ({ rowStates, firstRow, endRow }) => [...rowStates.subarray(firstRow, endRow)];

test('a view is a table whose rows are entity ids', () => {
  const { memory, world, Position, enemies, onScreen } = loadLevel({ capacity: 3 });
  ecs.addEntity(world);
  const first = enemies.spawn();
  const view = enemies.view({ left: Position.x });
  ecs.addEntity(world);
  expect([first, view.trySpawn(), view.trySpawn(), view.trySpawn(), enemies.refusals]).toEqual([2, 4, 5, NONE, 1]);
  expect(view.columns.left).toBe(Position.x);
  expect(view.rowStates.buffer).toBe(memory.level.buffer);

  const version = view.rowVersion;
  view.killMany(Int32Array.of(2, 2, 4), 2);
  expect(view).toMatchObject({ firstRow: 2, endRow: 6, count: 3, liveCount: 2, capacity: 3, rowVersion: version });
  expect(statesOf(view)).toEqual([ROW_KILLED, ROW_ABSENT, ROW_ALIVE, ROW_ALIVE]);
  memory.endTick();
  expect([view.firstRow, view.endRow, view.rowVersion === version, onScreen()]).toEqual([4, 6, false, [5, 4]]);
});

test('killMany kills nothing if one row is not the table’s', () => {
  const { world, enemies } = loadLevel();
  const rows = Int32Array.of(enemies.spawn(), ecs.addEntity(world));
  expect(() => enemies.view({}).killMany(rows, 2)).toThrow('has no entity 2');
  expect(() => enemies.view({}).killMany(rows, 3)).toThrow(RangeError);
  expect(enemies.liveCount).toBe(1);
});

test('a view refuses columns that are not of the pool’s own stores, and takes nothing', () => {
  const { memory, world, Position, enemies } = loadLevel();
  const Other = createStore(world, { columns: { x: Float32Array } });
  const { used } = memory.level;
  for (const x of [Other.x, new Float32Array(33), Position.x.subarray(1), Position, undefined]) {
    expect(() => enemies.view({ x })).toThrow('"x" is not a column of the pool\'s own stores (Store "Position")');
  }
  expect(() => enemies.view({ x: Position.x, y: Position.x })).toThrow('"x" and "y" are the same column');
  for (const columns of [undefined, [Position.x], Position.x]) expect(() => enemies.view(columns)).toThrow('takes an');
  expect(memory.level.used).toBe(used);
  expect(() => Object.assign(enemies.view(Position).columns, { x: Other.x })).toThrow(TypeError);
});

test('a view takes no memory, outlives a restore to before it, and ends with its pool', () => {
  const { memory, Position, enemies } = loadLevel();
  const eid = enemies.spawn();
  const snapshot = new Snapshot(memory.level);
  snapshot.save();
  const { used } = memory.level;
  const view = enemies.view(Position);
  expect([memory.level.used, enemies.view(Position) === view, enemies.view({}) === view]).toEqual([used, true, false]);
  view.kill(view.trySpawn());
  const version = view.rowVersion;
  snapshot.restore();
  expect([statesOf(view), view.rowVersion === version]).toEqual([[ROW_ALIVE], false]);

  memory.unloadLevel();
  expect([view.columns.y.length, view.rowStates.length, view.endRow, view.count]).toEqual([0, 0, 0, 0]);
  expect(() => view.kill(eid)).toThrow(LifetimeError);
});

test('the range follows the live entities, also after a crowd', () => {
  const { memory, enemies, spawn } = loadLevel({ capacity: 4000, maxEntities: 4096 });
  const view = enemies.view({});
  const byAge = spawn(3000);
  for (const eid of byAge.splice(0, 2980)) enemies.kill(eid);
  for (let tick = 0; tick < 100; tick++) {
    memory.endTick();
    enemies.kill(byAge.shift());
    byAge.push(enemies.spawn());
  }
  expect([view.firstRow, view.endRow]).toEqual([1, 22]);
});

test('under random spawns and removals, the states are the pool’s and the range is tight', () => {
  const { memory } = loadLevel();
  const property = fc.property(fc.array(fc.tuple(fc.nat(7), fc.nat(99)), { size: 'large' }), (program) => {
    memory.unloadLevel();
    const { world, enemies } = loadLevel({ memory, maxEntities: 128 });
    const others = new EntityPool(world, { capacity: 8, components: [] });
    const view = enemies.view({});
    const mine = new Set<number>();
    for (const [action, pick] of program) {
      const eid = [...mine][pick % mine.size];
      if (action < 3) mine.add(enemies.trySpawn());
      else if (action === 3) others.trySpawn();
      else if (action === 4) memory.endTick();
      else if (eid && action < 7) view.kill(eid);
      else if (eid) ecs.removeEntity(world, eid);
      for (const gone of mine) if (!ecs.entityExists(world, gone)) mine.delete(gone);
      const [first, end] = mine.size > 0 ? [Math.min(...mine), Math.max(...mine) + 1] : [0, 0];
      const stateOf = (row) => (enemies.isAlive(row) ? ROW_ALIVE : mine.has(row) ? ROW_KILLED : ROW_ABSENT);
      const expected = Array.from({ length: end - first }, (_, at) => stateOf(first + at));
      expect([view.firstRow, view.count, statesOf(view)]).toEqual([first, mine.size, expected]);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});
