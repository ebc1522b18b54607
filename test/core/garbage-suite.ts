import type * as Core from 'framemem';
import { assertNoGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { seededChoices } from './models/choices.js';

const TYPES = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];

/** Each build needs its own test file: in one process, these call sites would see two of everything. */
export function testGarbage(framemem: typeof Core) {
  // Vitest reaches imports through getters, which would keep V8 from inlining the calls as it does in a game.
  const { addConstant, addScaled, collectWithin, countDown, killOutside, multiplyConstant, withScope } = framemem;
  const { Arena, BlockPool, FrameMemory, FrameObjects, List, ObjectPool, Pool, Scratch, Struct, TextBuilder } =
    framemem;

  const memory = new FrameMemory({ frameBytes: 1 << 20, levelBytes: 16 << 20, twoTickBytes: 4096 });
  const { frame, level } = memory;
  const sink = new Float64Array(1);

  function expectCleanTick(work: () => unknown, ticks = 2000, maxBytesPerCall = 8) {
    const tick = () => {
      work();
      memory.endTick();
    };
    assertNoGarbage(tick, { warmupCalls: ticks, calls: ticks, maxBytesPerCall });
    memory.unloadLevel();
  }

  test('control: a tick that makes one view fails', () => {
    expect(() => expectCleanTick(() => frame.f32.subarray(0, 4))).toThrow(/allocates/);
  });

  test('10,000 arena allocations', () => {
    expectCleanTick(() => {
      for (let call = 0; call < 10_000; call++) frame.f32[frame.allocF32(16)] = call;
    }, 300);
  });

  test('resizing, marks, destructors and the two-tick arena', () => {
    const destructor = () => sink[0]++;
    expectCleanTick(() => {
      const mark = frame.mark();
      const at = frame.resize(frame.allocUnzeroed(8), 8, 64);
      frame.onReset(destructor);
      frame.resizeArray(frame.array(Float32Array, 2), 4);
      frame.resizeUnzeroed(at, 64, 128);
      frame.tryAlloc(1 << 24);
      frame.rewind(mark);
      memory.twoTick.allocF64(4);
    });
  });

  test('small views whose number and order change each tick', () => {
    const lengths = [2, 3, 4, 9, 16];
    const choose = seededChoices(1);
    const picks = Uint8Array.from({ length: 1_000_003 }, () => choose(200));
    let next = 0;
    expectCleanTick(() => {
      for (let views = picks[next++ % picks.length]; views > 0; views--) {
        frame.array(Float32Array, lengths[picks[next++ % picks.length] % 5]);
      }
    }, 5000);
  });

  test.each([
    ['SIMD', false, () => level],
    ['SIMD, in spawn order', true, () => level],
    ['JavaScript', false, () => new Arena({ bytes: 16 << 20 })],
  ])('100,000 churning rows with handles, every kernel and every column type (%s)', (_, keepOrder, arena) => {
    const others = Object.fromEntries(TYPES.map((type) => [type.name, type]));
    const columns = { x: Float32Array, vx: Float32Array, life: Float32Array, ...others };
    const pool = new Pool(arena(), { capacity: 100_000, columns, keepOrder });
    const { vx, life } = pool.columns;
    const near = new List(Int32Array, frame);
    expectCleanTick(
      () => {
        while (pool.count < pool.capacity) {
          const row = pool.spawn();
          vx[row] = row % 1000;
          life[row] = 30 + (row % 60);
          if (row % 8 === 0) sink[0] = pool.rowOf(pool.handle(row));
        }
        addScaled(pool, 'x', 'vx', 1 / 60);
        addConstant(pool, 'vx', 0.1);
        multiplyConstant(pool, 'vx', 0.99);
        countDown(pool, 'life', 1);
        killOutside(pool, 'x', 'vx', -1e6, -1e6, 1e6, 1e6);
        collectWithin(pool, 'x', 'vx', 100.5, 900.5, 50.5, near);
        pool.sweep();
      },
      200,
      64,
    );
  });

  test('kernel calls with computed floats', () => {
    const pool = new Pool(level, { capacity: 100, columns: { x: Float32Array, y: Float32Array } });
    const { x, y } = pool.columns;
    const near = new List(Int32Array, frame);
    for (let row = 0; row < 100; row++) x[pool.spawn()] = row * 1.5;
    expectCleanTick(() => {
      for (let row = 0; row < 100; row++) collectWithin(pool, 'x', 'y', x[row] + 0.25, y[row] + 0.5, row * 0.1, near);
    });
  });

  test('blocks and structs of every field type', () => {
    const record = new Struct(Object.fromEntries(TYPES.map((type) => [type.name, type])));
    const fields = record.fields(level);
    for (const field of Object.values(fields)) for (let call = 0; call < 1000; call++) field.set(0, field.get(0));
    const blocks = new BlockPool(level, { blockBytes: record.bytes, capacity: 100 });
    expectCleanTick(() => {
      for (let call = 0; call < 100; call++) {
        const at = blocks.alloc();
        fields.Float32Array.set(at, call * 0.3);
        fields.Float64Array.set(at, fields.Float32Array.get(at) * 1.1);
        sink[0] += fields.Float64Array.get(at) + blocks.indexOf(at);
        blocks.free(at);
      }
    });
  });

  test('lists, when a game uses every element type', () => {
    const isLarge = (value: number) => value > 20;
    for (const type of TYPES) {
      const list = new List(type, frame);
      for (let call = 0; call < 1000; call++) list.push(call % 100);
      list.set(0, list.get(1) + list.pop());
      list.swapRemove(0);
      list.retain(isLarge);
      list.sort();
      list.sortBy(new type(1000));
    }
    const floats = new List(Float32Array, frame);
    const rows = new List(Int32Array, frame);
    const isAboveFloor = (index: number) => floats.get(index) > -2.5;
    const depth = Float32Array.from({ length: 200 }, (_, row) => Math.sin(row));
    expectCleanTick(() => {
      for (let row = 0; row < 200; row++) {
        floats.push(depth[row] * 3);
        rows.push(row);
      }
      floats.sort();
      floats.retainByIndex(isAboveFloor);
      rows.retain(isLarge);
      rows.sortBy(depth);
      for (let index = 0; index < 100; index++) sink[0] += floats.get(index);
      for (let index = 0; index < 50; index++) floats.set(index, floats.pop() * 2);
      for (let index = 0; index < 50; index++) floats.swapRemove(index);
    });
  });

  test('sorting a short list, which V8 is slow to optimise', () => {
    const [rows, depth] = [new List(Int32Array, frame), Float32Array.of(0.5)];
    expectCleanTick(() => {
      rows.push(0);
      rows.sortBy(depth);
    });
  });

  test('text whose content is unchanged', () => {
    const text = new TextBuilder(frame);
    const values = Float64Array.of(1234567, 59.94);
    expectCleanTick(() => text.text('Score ').int(values[0], 8).text(' at ').fixed(values[1], 1).toString(), 20_000);
  });

  test('scopes', () => {
    const scratch = new Scratch(memory, { bytes: 1024 });
    const temporary = (arena, count: number) => arena.allocF32(count);
    const withResult = (own, results, count: number) => own.allocF32(count) + results.allocF32(count);
    expectCleanTick(
      () => withScope(frame, temporary, 8) + scratch.scope(temporary, 8) + scratch.scopeFor(frame, withResult, 8),
    );
  });

  test('a scope that returns an object which it uses again', () => {
    const { frame } = memory;
    const result = { x: 0.5, corners: [0.25, 1.5], nearest: { distance: 0.75 } };
    const find = (arena) => arena.array(Float32Array, 8) && result;
    expectCleanTick(() => withScope(frame, find));
  });

  test('the same in checked mode, which searches all of it', () => {
    const arena = new Arena({ bytes: 1024, checked: true });
    const result = { nodes: [], names: new Map([['first', {}]]) };
    for (let node = 0; node < 300; node++) result.nodes.push({ cost: 0.5, result });
    const find = (own) => own.array(Float32Array, 8) && result;
    expectCleanTick(() => withScope(arena, find));
  });

  test('a list that fills inside a scope, and a destructor that adds itself again', () => {
    const hits = new List(Int32Array, frame);
    const collect = () => {
      for (let hit = 0; hit < 100; hit++) hits.push(hit);
    };
    let isArmed = true;
    const rearm = () => isArmed && frame.onReset(rearm);
    rearm();
    expectCleanTick(() => withScope(frame, collect));
    isArmed = false;
  });

  test('object pools and frame objects', () => {
    const hooks = { create: () => ({ x: 0.5 }), reset: (item) => item.x++ };
    const pool = new ObjectPool({ capacity: 100, arena: level, ...hooks });
    const vectors = new FrameObjects(memory, hooks);
    const out = new Array(100).fill(undefined);
    expectCleanTick(() => {
      for (let index = 0; index < 100; index++) out[index] = pool.acquire();
      for (let index = 0; index < 100; index++) pool.release(out[index]);
      for (let index = 0; index < 100; index++) vectors.take();
    });
  });
}
