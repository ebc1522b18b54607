import { inspect } from 'node:util';
import { BlockPool, FrameMemory, Grid, History, LifetimeError, List, Pool, Snapshot, TextBuilder } from 'framemem';
import { createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { expect, test } from 'vitest';

function build() {
  const memory = new FrameMemory({ frameBytes: 64, levelBytes: 1 << 20 });
  const { level } = memory;
  const ships = new Pool(level, { name: 'ships', capacity: 1000, columns: { x: Float32Array, hp: Uint8Array } });
  const world = createArenaWorld(level, { maxEntities: 8 });
  const Position = createStore(world, { name: 'Position', columns: { x: Float32Array } });
  const enemies = new EntityPool(world, { name: 'enemies', capacity: 4, components: [Position] });
  const others = {
    view: enemies.view(Position),
    grid: new Grid(ships, { x: 'x', y: 'hp', cellSize: 4 }),
    list: new List(Int32Array, level),
    text: new TextBuilder(level).text('Wave 3'),
    blocks: new BlockPool(level, { capacity: 1, blockBytes: 4 }),
    snapshot: new Snapshot(level),
    history: new History(level, { bytes: 64 }),
  };
  return { Position, things: { memory, level, ships, enemies, ...others } };
}

test('toObjects gives the live rows of any table, with their numbers', () => {
  const { Position, things } = build();
  const { ships, enemies, view, memory } = things;
  ships.columns.x.set([1.5, 2, Number.NaN], ships.spawnMany(3));
  ships.kill(1);
  for (const x of [7, 8]) Position.x[enemies.spawn()] = x;
  enemies.kill(1);
  expect(ships.toObjects()).toEqual([
    { row: 0, x: 1.5, hp: 0 },
    { row: 2, x: Number.NaN, hp: 0 },
  ]);
  expect([view.toObjects(), enemies.toObjects()]).toEqual([[{ row: 2, x: 8 }], [{ row: 2, 'Position.x': 8 }]]);
  memory.unloadLevel();
  for (const table of [ships, enemies, view]) expect(() => table.toObjects()).toThrow(LifetimeError);
});

test('a log is a short summary, and JSON has every row', () => {
  const { ships, level, grid } = build().things;
  const line = (thing) => inspect(thing, { breakLength: Number.POSITIVE_INFINITY });
  ships.columns.x[ships.spawn()] = 4;
  expect(line(ships)).toBe("Pool { name: 'ships', capacity: 1000, liveCount: 1, rows: [ { row: 0, x: 4, hp: 0 } ] }");
  expect(line(level)).toBe(`Arena { name: 'level', used: ${level.used}, peak: ${level.used}, capacity: 1048576 }`);
  expect(line(grid)).toMatch(/^Grid { table: 'Pool "ships"', x: 'x', y: 'hp', cellSize: 4, .*needsRebuild: true }$/);
  ships.spawnMany(999);
  expect(line(ships).match(/row: /g)).toHaveLength(5);
  expect(JSON.parse(JSON.stringify(ships)).rows).toEqual(ships.toObjects());
});

test('everything can be logged and written as JSON, alive or ended', () => {
  const { things } = build();
  things.ships.spawnMany(1000);
  things.list.assign(new Int32Array(1000));
  for (const _ of ['alive', 'ended']) {
    for (const thing of Object.values(things)) {
      expect(inspect(thing).split('\n').length).toBeLessThan(16);
      expect(JSON.stringify(thing)).toMatch(/^{".+}$/);
    }
    things.memory.unloadLevel();
  }
  expect(inspect(things.ships)).toContain('disposed: true');
});
