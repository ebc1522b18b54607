import * as framemem from 'framemem';
import { createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { expect, test } from 'vitest';

const create = () => ({});

test.each([
  ['createLevel', ({ memory }, name) => memory.createLevel({ name, bytes: 64 })],
  ['Arena', (_, name) => new framemem.Arena({ name, bytes: 64 })],
  ['Pool', ({ level }, name) => new framemem.Pool(level, { name, capacity: 1, columns: {} })],
  ['BlockPool', ({ level }, name) => new framemem.BlockPool(level, { name, capacity: 1, blockBytes: 4 })],
  ['ObjectPool', (_, name) => new framemem.ObjectPool({ name, capacity: 1, create })],
  ['FrameObjects', ({ memory }, name) => new framemem.FrameObjects(memory, { name, create })],
  ['Scratch', ({ memory }, name) => new framemem.Scratch(memory, { name, bytes: 64 })],
  ['Struct', (_, name) => new framemem.Struct({}, { name })],
  ['List', ({ level }, name) => new framemem.List(Int32Array, level, { name })],
  ['TextBuilder', ({ level }, name) => new framemem.TextBuilder(level, { name })],
  ['Random', ({ level }, name) => new framemem.Random(level, 1, { name })],
  ['Snapshot', ({ level }, name) => new framemem.Snapshot(level, { name })],
  ['History', ({ level }, name) => new framemem.History(level, { name, bytes: 4096 })],
  ['compileKernel', ({ pool }, name) => framemem.compileKernel(pool, [], 'x = 1;', { name })],
  ['compileSpawner', ({ pool }, name) => framemem.compileSpawner(pool, [], 'x = 1;', { name })],
  ['createArenaWorld', ({ level }, name) => createArenaWorld(level, { name, maxEntities: 1 })],
  ['createStore', ({ world }, name) => createStore(world, { name, columns: {} })],
  ['EntityPool', ({ world }, name) => new EntityPool(world, { name, capacity: 1, components: [] })],
])('%s takes only a string for a name', (_, make) => {
  const memory = new framemem.FrameMemory({ frameBytes: 0, levelBytes: 1 << 16 });
  const { level } = memory;
  const pool = new framemem.Pool(level, { capacity: 1, columns: { x: Float32Array } });
  const game = { memory, level, pool, world: createArenaWorld(level, { maxEntities: 4 }) };
  const before = [level.used, memory.gauges.length];
  for (const name of [3, 0, null, true, {}, ['ships']]) {
    expect(() => make(game, name)).toThrow(TypeError);
    expect(() => make(game, name)).toThrow('name must be a string');
  }
  expect([level.used, memory.gauges.length]).toEqual(before);
  for (const name of ['ships', undefined]) make(game, name);
});
