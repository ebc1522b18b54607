import { readFileSync } from 'node:fs';
import { addEntity } from 'bitecs';
import * as framemem from 'framemem';
import { FrameMemory, Grid, LifetimeError, List, Pool, Snapshot } from 'framemem';
import { createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { expect, test } from 'vitest';
import { retainedHeapBytes } from '../support/retained-heap.js';
import { repoPath } from '../support/site.js';
import { allPairs, liveCircles, nearestOfAll } from './model.js';
import { buildReleasedLevel } from './released-level.js';
import { first, foundPairs, lowerRowFirst, sceneOf, second, seededRandom } from './scenes.js';

test.each([Float32Array, Float64Array])('follows a churning entity pool whose ids interleave with others', (type) => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 20 });
  const world = createArenaWorld(memory.level, { maxEntities: 256 });
  const Body = createStore(world, { columns: { x: type, y: type, size: type } });
  const [ships, rocks] = [0, 1].map(() => new EntityPool(world, { capacity: 70, components: [Body] }));
  for (let entity = 0; entity < 6; entity++) addEntity(world);
  const view = ships.view(Body);
  const grid = new Grid(view, { x: 'x', y: 'y', radius: 'size', cellSize: 16 });
  const random = seededRandom(3);
  let pairCount = 0;
  for (let tick = 0; tick < 40; tick++) {
    for (const pool of [ships, rocks, rocks, ships, ships, rocks, ships, ships, ships, ships]) {
      const eid = pool.trySpawn();
      if (eid >= 0) [Body.x[eid], Body.y[eid], Body.size[eid]] = [100 * random(), 100 * random(), 4 * random()];
    }
    grid.rebuild();
    expect(grid.backend).toBe(type === Float32Array ? 'simd' : 'javascript');
    for (const { row } of liveCircles(view)) if (random() < 0.1) ships.kill(row);
    const circles = liveCircles(view);
    pairCount += grid.pairs(8, first, second);
    expect(lowerRowFirst(foundPairs())).toEqual(allPairs(circles, 8));
    expect(grid.nearest(50, 50)).toBe(nearestOfAll(circles, [50, 50], Infinity));
    const willSweep = view.liveCount < view.count;
    memory.endTick();
    if (willSweep) expect(() => grid.nearest(50, 50)).toThrow(LifetimeError);
  }
  expect(pairCount).toBeGreaterThan(1000);
});

test('a snapshot leaves the grid out, and a restore calls for a rebuild', () => {
  const { level } = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 20 });
  const { pool, grid } = sceneOf(level, [
    [0, 0],
    [50, 0],
  ]);
  const snapshot = new Snapshot(level);
  snapshot.save();
  const checksum = snapshot.checksum();
  pool.columns.x[0] = 45;
  grid.rebuild();
  expect(grid.pairs(10, first, second)).toBe(1);
  snapshot.restore();
  expect(() => grid.pairs(10, first, second)).toThrow(/out of date/);
  snapshot.save();
  expect(snapshot.checksum()).toBe(checksum);
  grid.rebuild();
  expect(grid.pairs(10, first, second)).toBe(0);
});

test('a restore to before its first rebuild leaves what the grid keeps between rebuilds', () => {
  const { level } = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 20 });
  const pool = new Pool(level, { capacity: 3, columns: { x: Float32Array, y: Float32Array } });
  const grid = new Grid(pool, { x: 'x', y: 'y', cellSize: 16 });
  pool.spawnMany(3);
  const snapshot = new Snapshot(level);
  snapshot.save();
  for (const load of [() => {}, () => {}, () => snapshot.fromBytes(snapshot.toBytes())]) {
    load();
    snapshot.restore();
    grid.rebuild();
    grid.within(0, 0, 1, first);
    expect([...first.view()]).toEqual([0, 1, 2]);
  }
});

test("a grid that outlives its level does not keep the level's memory", async () => {
  const memory = new FrameMemory({ frameBytes: 1024, levelBytes: 1 << 20 });
  const { grid } = sceneOf(memory.level, new Array(20).fill([0, 0]));
  grid.pairsWith(grid, 1, new List(Int32Array, memory.level), new List(Int32Array, memory.level));
  const buffer = new WeakRef(memory.level.buffer);
  const isKept = async () => {
    await new Promise((resolve) => setTimeout(resolve));
    retainedHeapBytes();
    return buffer.deref() !== undefined;
  };
  expect(await isKept()).toBe(true);
  memory.unloadLevel();
  expect(await isKept()).toBe(false);
  expect(() => grid.rebuild()).toThrow(LifetimeError);
});

test.each([
  ['grids-version-1', false],
  ['grids-checked-version-1', true],
])('a level with grids and raw allocations that 0.2.0 saved still loads: %s', (name, checked) => {
  const { grids, tiles, snapshot } = buildReleasedLevel(framemem, checked);
  snapshot.fromBytes(readFileSync(repoPath(`test/grid/fixtures/${name}.snapshot`)));
  snapshot.restore();
  expect([...tiles]).toEqual([3, 1, 4, 1, 5]);
  for (const grid of grids) grid.rebuild();
  expect(grids.map((grid) => grid.nearest(400, 0))).toEqual([1, 1, 1, 1]);
});
