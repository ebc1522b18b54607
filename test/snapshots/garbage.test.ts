import * as source from 'framemem';
import { assertNoGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { importMinified } from '../support/minified.js';

function setUp({ BlockPool, FrameMemory, History, List, Pool, Snapshot }) {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 4 << 20 });
  const { level } = memory;
  const pool = new Pool(level, { capacity: 20_000, columns: { x: Float32Array, kind: Uint8Array } });
  const blocks = new BlockPool(level, { capacity: 10, blockBytes: 16 });
  const list = new List(Int32Array, level);
  level.alloc(100);
  pool.spawnMany(5000);
  const [snapshot, history] = [new Snapshot(level), new History(level, { bytes: 64 << 20 })];
  const play = (tick: number) => {
    for (let spawn = tick % 7; spawn > 0; spawn--) pool.handle(pool.spawn());
    for (let kill = 0; kill < 3; kill++) pool.kill((tick * 31 + kill) % 4000);
    blocks.free(blocks.alloc());
    if (list.length > 5) list.clear();
    list.push(tick);
    memory.endTick();
  };
  return { snapshot, history, play };
}

test.each([
  ['as written', async () => source],
  ['minified', () => importMinified('src/core/index.ts')],
])('saves, restores, checksums and bytes make no garbage, %s', async (_, load) => {
  const { snapshot, history, play } = setUp(await load());
  const target = new Uint8Array(new SharedArrayBuffer(1 << 20));
  let tick = 0;
  const everything = () => {
    history.save(++tick);
    play(tick);
    snapshot.save();
    snapshot.checksum();
    snapshot.toBytes(target);
    history.restore(tick);
    history.checksum(tick);
    snapshot.restore();
  };
  assertNoGarbage(everything, { warmupCalls: 2000, calls: 1000 });
});

test.each([
  ['as written', async () => source],
  ['minified', () => importMinified('src/core/index.ts')],
])('nor does loading a stream of saves while rows come and go, %s', async (_, load) => {
  const { FrameMemory, List, Pool, Random, Snapshot } = await load();
  const [sender, receiver] = [0, 1].map(() => {
    const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 20 });
    const { level } = memory;
    const pool = new Pool(level, { capacity: 1000, columns: { x: Float32Array } });
    const [list, random] = [new List(Int32Array, level), new Random(level, 1)];
    return { memory, pool, list, random, snapshot: new Snapshot(level) };
  });
  const { memory, pool, list, random, snapshot } = sender;
  const saves = Array.from({ length: 7 }, (_, tick) => {
    memory.endTick();
    pool.handle(pool.spawnMany(100));
    pool.kill(random.below(pool.count));
    list.push(tick);
    snapshot.save();
    return snapshot.toBytes();
  });
  let loads = 0;
  const loadNext = () => {
    receiver.snapshot.fromBytes(saves[loads++ % saves.length]);
    receiver.snapshot.restore();
  };
  assertNoGarbage(loadNext, { warmupCalls: 2000, calls: 1000 });
  expect(receiver.list.length).toBe(((loads - 1) % saves.length) + 1);
});

test('nor do the bytes of a level that holds a handle from before its load', () => {
  const memory = new source.FrameMemory({ frameBytes: 0, levelBytes: 1 << 16 });
  const snapshot = new source.Snapshot(memory.level);
  const build = () => new source.Pool(memory.level, { capacity: 1, columns: { target: source.HandleArray } });
  build().spawn();
  snapshot.save();
  const bytes = snapshot.toBytes();
  memory.unloadLevel();
  const pool = build();
  const handle = pool.handle(pool.spawn());
  snapshot.fromBytes(bytes);
  snapshot.restore();
  pool.columns.target[0] = handle;
  const target = new Uint8Array(4096);
  const saveAndRestore = () => {
    snapshot.save();
    snapshot.toBytes(target);
    snapshot.restore();
  };
  assertNoGarbage(saveAndRestore, { warmupCalls: 2000, calls: 1000 });
  expect(snapshot.byteLength).toBeGreaterThan(bytes.length);
});

test('control: toBytes without a target does', () => {
  const { snapshot } = setUp(source);
  snapshot.save();
  expect(() => assertNoGarbage(() => snapshot.toBytes(), { warmupCalls: 5, calls: 5 })).toThrow(/allocates/);
});
