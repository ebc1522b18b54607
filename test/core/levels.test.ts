import { setImmediate } from 'node:timers/promises';
import {
  Arena,
  BlockPool,
  FrameMemory,
  FrameObjects,
  LifetimeError,
  List,
  Pool,
  Scratch,
  Struct,
  TextBuilder,
} from 'framemem';
import { expect, test } from 'vitest';
import { retainedHeapBytes } from '../support/retained-heap.js';

const columns = { hp: Float32Array, x: Float32Array, y: Float32Array };
const create = () => ({});

test.each([100, 37])('a column kept from the previous level cannot touch the next, of %s rows', (capacity) => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 16 });
  const { hp } = new Pool(memory.level, { capacity: 100, columns }).columns;
  const [view, { f32, buffer }] = [memory.level.array(Int32Array, 1000), memory.level];
  memory.unloadLevel();
  const pool = new Pool(memory.level, { capacity, columns });
  pool.columns.hp[pool.spawnMany(3)] = 5;
  const before = memory.level.u8.slice();
  for (const stale of [hp, view, f32]) stale.fill(1);
  expect([memory.level.u8, memory.level.buffer === buffer]).toEqual([before, false]);
  pool.kill(1);
  memory.endTick();
  expect([pool.count, pool.columns.hp[0]]).toEqual([2, 5]);
});

test.each([false, true])('struct fields and lists follow the level into fresh memory (checked: %s)', (checked) => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 4096, checked });
  const Point = new Struct({ id: Uint8Array, x: Float32Array });
  const { x } = Point.fields(memory.level);
  const list = new List(Int32Array, memory.level);
  for (let level = 1; level < 4; level++) {
    const at = Point.alloc(memory.level);
    x.set(at, level);
    list.push(level);
    expect([memory.level.f32[at / 4 + 1], x.get(at), ...list.view()]).toEqual([level, level, level]);
    expect([list.view().buffer === memory.level.buffer, Point.fields(memory.level).x]).toEqual([true, x]);
    memory.unloadLevel();
  }
});

test.each(['unload', 'rewind'])('a capacity that is not used costs no memory, after each %s too', (how) => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 256 << 20 });
  const before = process.memoryUsage.rss();
  for (let level = 0; level < 3; level++) {
    const mark = memory.level.mark();
    const pool = new Pool(memory.level, { capacity: 4_000_000, columns });
    pool.handle(pool.spawn());
    new BlockPool(memory.level, { capacity: 20_000_000, blockBytes: 4, align: 4 }).alloc();
    if (how === 'unload') memory.unloadLevel();
    else memory.level.rewind(mark);
  }
  expect(process.memoryUsage.rss() - before).toBeLessThan(10e6);
});

test.each([
  ['goes back after its unload, although the game keeps everything that lived there', false],
  ['stays while the game keeps a column (control)', true],
])("a level's memory %s", async (_, keepsColumn) => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 20 });
  const { level } = memory;
  const pool = new Pool(level, { capacity: 10, columns });
  const blocks = new BlockPool(level, { capacity: 10, blockBytes: 64 });
  const lists = [new List(Int32Array, level), new List(Int32Array, blocks)];
  const kept = [pool, blocks, lists, new TextBuilder(level).text('a'), new Struct(columns).fields(level)];
  if (keepsColumn) kept.push(pool.columns.hp);
  for (const list of lists) list.push(pool.handle(pool.spawn()));
  level.array(Uint8Array, 8);
  const buffer = new WeakRef(level.buffer);
  memory.unloadLevel();
  await setImmediate();
  retainedHeapBytes();
  expect([buffer.deref() !== undefined, kept.length]).toEqual([keepsColumn, keepsColumn ? 6 : 5]);
});

const HELPERS = [
  ['Scratch', (memory, options) => new Scratch(memory, { bytes: 64, ...options }), (it) => it.scope(() => {})],
  ['FrameObjects', (memory, options) => new FrameObjects(memory, { create, ...options }), (it) => it.take()],
];

test.each(HELPERS)('a %s ends with its arena, or when it is disposed', (_, make, use) => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 64 });
  const [tied, free] = [make(memory, { arena: memory.level }), make(memory)];
  for (const helper of [tied, free]) use(helper);
  memory.unloadLevel();
  expect(() => use(tied)).toThrow(LifetimeError);
  use(free);
  expect(memory.gauges.length).toBeGreaterThan(1);
  free.dispose();
  free.dispose();
  expect(() => use(free)).toThrow(/was disposed/);
  expect(memory.gauges).toEqual([memory.level]);
});

test.each(HELPERS)('each dropped %s goes, with unloads or without', (_, make, use) => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 64 });
  for (let round = 0; round < 1000; round++) {
    use(make(memory));
    memory.endTick();
  }
  expect(memory.gauges.length).toBeLessThan(40);
  memory.unloadLevel();
  expect(memory.gauges).toEqual([memory.level]);
});

test('checked mode watches only the last level that was unloaded', async () => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 4096, checked: true });
  const buffers = [0, 1, 2].map(() => {
    const buffer = new WeakRef(memory.level.buffer);
    memory.unloadLevel();
    return buffer;
  });
  await setImmediate();
  retainedHeapBytes();
  expect(buffers.map((buffer) => buffer.deref() !== undefined)).toEqual([false, false, true]);
  memory.endTick();
});

test('frame objects come back at the end of every tick, whenever the level is unloaded', () => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 64 });
  const vectors = new FrameObjects(memory, { create, capacity: 1 });
  for (let tick = 0; tick < 4; tick++) {
    if (tick & 1) memory.unloadLevel();
    vectors.take();
    if (tick & 2) memory.unloadLevel();
    memory.endTick();
    expect(vectors.used).toBe(0);
  }
});

test('the first array() of an arena or a block pool takes little heap', () => {
  const arenas = Array.from({ length: 200 }, () => new Arena({ bytes: 1 << 20 }));
  const allocators = arenas.flatMap((arena) => [arena, new BlockPool(arena, { capacity: 4, blockBytes: 16 })]);
  const before = retainedHeapBytes();
  for (const allocator of allocators) allocator.array(Float32Array, 4);
  expect((retainedHeapBytes() - before) / allocators.length).toBeLessThan(1000);
});
