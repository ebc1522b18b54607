import { isReactive, reactive } from '@vue/reactivity';
import {
  Arena,
  BlockPool,
  FrameMemory,
  FrameObjects,
  LifetimeError,
  List,
  NONE,
  ObjectPool,
  OutOfMemoryError,
  Pool,
  Scratch,
  Struct,
  TextBuilder,
  withScope,
} from 'framemem';
import { describe, expect, test } from 'vitest';
import { importMinified } from '../support/minified.js';

const newMemory = (checked = false) => new FrameMemory({ frameBytes: 4096, levelBytes: 1 << 16, checked });
const create = () => ({});
const rows = { capacity: 4, columns: { x: Float32Array } };

describe.each([false, true])('scopes (checked: %s)', (checked) => {
  test('a scope empties only the lists that were made inside it', () => {
    const memory = newMemory(checked);
    const { frame } = memory;
    const [hits, line] = [new List(Int32Array, frame), new TextBuilder(frame)];
    for (let tick = 0; tick < 3; tick++) {
      let inner: List;
      withScope(frame, () => {
        const own = new List(Int32Array, frame);
        withScope(frame, () => {
          for (let hit = 0; hit < 20; hit++) for (const list of [hits, own]) list.push(hit);
          line.int(tick);
        });
        expect(own.length).toBe(20);
        inner = own;
      });
      expect([frame.used, inner.length]).toEqual([0, 0]);
      frame.array(Uint8Array, 1000).fill(7);
      for (let hit = 20; hit < 100; hit++) hits.push(hit);
      expect([[...hits.view()], line.toString()]).toEqual([Array.from({ length: 100 }, (_, hit) => hit), `${tick}`]);
      memory.endTick();
      expect([hits.length, line.length]).toEqual([0, 0]);
    }
  });

  test("a list in a scope is still held to its arena's capacity", () => {
    const { frame } = newMemory(checked);
    const list = new List(Int32Array, frame);
    const flood = () => {
      for (;;) list.push(1);
    };
    expect(() => withScope(frame, flood)).toThrow(OutOfMemoryError);
    expect(list.length).toBe(1024);
  });

  test("a body's error survives a reset in the body, and a destructor's error", () => {
    const memory = newMemory(checked);
    const resetting = () => [memory.endTick(), JSON.parse('{')];
    expect(() => withScope(memory.frame, resetting)).toThrow(SyntaxError);
    const both = (arena) => [arena.onReset(() => decodeURI('%')), JSON.parse('{')];
    expect(() => withScope(memory.frame, both)).toThrow(/SyntaxError[\s\S]*URIError/);
    expect(() => withScope(memory.frame, () => memory.endTick())).toThrow(/has no mark/);
  });

  test('a scope cannot return a view of its own memory', () => {
    const memory = newMemory(checked);
    const scratch = new Scratch(memory, { bytes: 256 });
    const older = memory.frame.array(Float32Array, 4);
    const own = (arena) => arena.array(Float32Array, 4);
    for (const call of [
      () => withScope(memory.frame, own),
      () => withScope(memory.frame, (arena) => own(arena).subarray(3)),
      () => scratch.scope(own),
      () => scratch.scopeFor(memory.frame, own),
    ]) {
      expect(call).toThrow(LifetimeError);
    }
    for (const view of [older, memory.frame.f32, own(memory.level), new Float32Array(4)]) {
      expect(withScope(memory.frame, (arena) => own(arena) && view)).toBe(view);
    }
    expect(memory.frame.used).toBe(16);
  });

  test('nor can it return one inside something, or a list that it has filled', () => {
    const { frame } = newMemory(checked);
    const wrappers = [
      (path) => ({ path }),
      (path) => [1.5, path],
      (path) => ({ length: 2, legs: [{ cost: 0.5 }, { steps: { path } }] }),
      (path) => new Map([['path', path]]),
      (path) => new Set([new DataView(path.buffer, path.byteOffset, 4)]),
      (path) => new Map([[path, 'key']]),
      (path) => Object.assign(new Map(), { path }),
      (path) => {
        const root = { next: { next: { next: { path } } } };
        return Object.assign(root, { children: Array.from({ length: 20 }, () => ({ root })) });
      },
      (path) => Object.assign(new (class Route {})(), { path }),
      (path) => Array.from({ length: 200 }).reduce((next) => ({ next }), { path }),
    ];
    for (const wrap of wrappers) {
      expect(() => withScope(frame, (arena) => wrap(arena.array(Int32Array, 4)))).toThrow(LifetimeError);
      withScope(frame, (arena) => wrap(arena.array(Int32Array, 4).slice()));
    }
    const filled = (list) => {
      list.push(1);
      return { list };
    };
    const older = new List(Int32Array, frame);
    expect(() => withScope(frame, (arena) => filled(new List(Int32Array, arena)))).toThrow(LifetimeError);
    expect(withScope(frame, (arena) => filled(older, arena.alloc(8))).list.length).toBe(1);
  });

  test('a view that is passed outward through several scopes is refused by its own', () => {
    const scratch = new Scratch(newMemory(checked), { bytes: 256 });
    const helper = (own, results) => own.alloc(8) >= 0 && { legs: [{ points: results.array(Float32Array, 4) }] };
    expect(() => scratch.scope((own) => scratch.scopeFor(own, helper))).toThrow(LifetimeError);
  });

  test('a result that leads to the whole game is searched only near itself', () => {
    let reads = 0;
    const game = { enemies: [] };
    const counted = { get: (enemy, key) => ++reads && enemy[key] };
    for (let count = 0; count < 20_000; count++) game.enemies.push(new Proxy({ game }, counted));
    withScope(newMemory(checked).frame, (arena) => arena.alloc(8) >= 0 && game.enemies[7]);
    expect(reads > 0 && reads < 300).toBe(true);
  });

  test.runIf(checked)('checked mode finds a view or a list however far or hidden it lies', () => {
    const { frame } = newMemory(checked);
    const game = { frame, level: new Pool(newMemory(checked).level, { capacity: 1, columns: {} }) };
    const crowd = () => Array.from({ length: 5000 }, () => ({ game }));
    const listOfOne = (arena) => {
      const list = new List(Int32Array, arena);
      list.push(1);
      return list;
    };
    for (const own of [listOfOne, (arena) => arena.array(Int32Array, 4)]) {
      for (const wrap of [
        (path) => [...crowd(), path],
        (path) => ({ [Symbol('path')]: path }),
        (path) => Object.defineProperty({}, 'path', { value: path }),
        (path) => ({ nodes: crowd(), best: { path } }),
        (path) => crowd().reduce((next) => ({ next }), { path }),
      ]) {
        expect(() => withScope(frame, (arena) => wrap(own(arena)))).toThrow(LifetimeError);
        withScope(frame, (arena) => own(arena) && wrap(new Int32Array(4)));
      }
    }
  });

  test('a result that is used again is searched again, with no getter called and no loop followed for ever', () => {
    const { frame } = newMemory(checked);
    const result = { cost: 0.5, path: null, legs: [], frame, self: null };
    Object.defineProperty(result, 'total', { enumerable: true, get: () => expect.unreachable() });
    result.self = result;
    const find = (keep) => withScope(frame, (arena) => [keep(arena.array(Int32Array, 4)), result][1]);
    expect(find(() => {})).toBe(result);
    expect(() => find((path) => Object.assign(result, { path }))).toThrow(LifetimeError);
    result.path = null;
    expect(() => find((path) => result.legs.push(path))).toThrow(LifetimeError);
  });
});

describe("retain's callback", () => {
  const setUp = () => {
    const memory = newMemory();
    const list = new List(Int32Array, memory.level);
    list.assign(Int32Array.of(1, 2, 3, 4));
    return { memory, list };
  };

  test.each([
    ['push', 9],
    ['pop'],
    ['swapRemove', 0],
    ['set', 0, 9],
    ['clear'],
    ['free'],
    ['sort'],
    ['sortBy', new Float32Array(9)],
    ['reserve', 100],
    ['assign', Int32Array.of(9)],
    ['retain', () => true],
  ])('cannot call %s, and the list stays whole', (call, ...args) => {
    const { list } = setUp();
    expect(() => list.retain((value) => (value === 3 ? list[call](...args) : value > 1))).toThrow(/inside retain/);
    list.push(5);
    expect([...list.view()]).toEqual([2, 3, 4, 5]);
  });

  test('that unloads the level gets an error, and the next level is untouched', () => {
    const { memory, list } = setUp();
    expect(() => list.retain((value) => value < 2 || !memory.unloadLevel())).toThrow(LifetimeError);
    const next = memory.level.array(Int32Array, 16);
    list.push(5);
    expect([[...list.view()], next]).toEqual([[5], new Int32Array(16)]);
  });
});

test.each([NONE, undefined, null, Number.NaN, 0.5, '0', 2 ** 31])('a struct field refuses the record %s', (record) => {
  const { level } = newMemory();
  const { first, second } = new Struct({ first: Float32Array, second: Uint8Array }).fields(level);
  for (const field of [first, second]) {
    expect(() => field.set(record, 7)).toThrow(RangeError);
    expect(() => field.get(record)).toThrow(RangeError);
  }
  expect(level.u8.every((byte) => byte === 0)).toBe(true);
});

test.each([false, true])('a detached buffer is named (checked: %s)', (checked) => {
  const wasm = new WebAssembly.Memory({ initial: 1 });
  const arena = new Arena({ buffer: wasm.buffer, checked });
  const pool = new Pool(arena, rows);
  const blocks = new BlockPool(arena, { capacity: 4, blockBytes: 8 });
  const [block, mark] = [blocks.alloc(), arena.mark()];
  pool.spawn();
  wasm.grow(1);
  for (const call of [
    () => pool.spawn(),
    () => pool.kill(0),
    () => pool.sweep(),
    () => blocks.alloc(),
    () => blocks.free(block),
    () => arena.alloc(8),
    () => arena.rewind(mark),
    () => arena.reset(),
  ]) {
    expect(call).toThrow(/detached/);
  }
});

test.each([
  ['an arena', () => new Arena({ bytes: 64 })],
  ['a block pool', () => new BlockPool(newMemory().level, { capacity: 1, blockBytes: 4 })],
])('a destructor of %s that adds itself, or its like, again runs at the next reset', (_, make) => {
  const allocator = make();
  const runs = [0, 0];
  const itself = () => [runs[0]++, allocator.onReset(itself)];
  const itsLike = () => allocator.onReset(() => [runs[1]++, itsLike()]);
  allocator.onReset(itself);
  itsLike();
  for (let reset = 1; reset < 4; reset++) {
    allocator.freeAll();
    expect(runs).toEqual([reset, reset]);
  }
});

test('nothing that a destructor makes or fills outlives the reset', () => {
  const memory = newMemory();
  const list = new List(Int32Array, memory.level);
  memory.level.onReset(() => [list.push(1), new Pool(memory.level, rows)]);
  expect(() => memory.unloadLevel()).toThrow(/cannot be made while Arena "level" is being reset/);
  expect([list.length, memory.gauges.length]).toEqual([0, 2]);
});

test.each([
  ['check', 'checked', (extra) => new FrameMemory({ frameBytes: 0, levelBytes: 0, ...extra })],
  ['nmae', 'name', (extra) => new Arena({ bytes: 1, ...extra })],
  ['keeporder', 'keepOrder', (extra, { level }) => new Pool(level, { ...rows, ...extra })],
  ['alignment', 'align', (extra, { level }) => new BlockPool(level, { capacity: 1, blockBytes: 4, ...extra })],
  ['preWarm', 'prewarm', (extra) => new ObjectPool({ capacity: 1, create, ...extra })],
  ['rest', 'reset', (extra, memory) => new FrameObjects(memory, { create, ...extra })],
  ['byte', 'bytes', (extra, memory) => new Scratch(memory, { bytes: 1, ...extra })],
  ['aligned', 'align', (extra) => new Struct({}, extra)],
  ['Name', 'name', (extra, { level }) => new List(Int32Array, level, extra)],
])('the option %s is refused, and %s is suggested', (wrong, right, make) => {
  const memory = newMemory();
  expect(() => make({ [wrong]: true }, memory)).toThrow(`has no option "${wrong}". Did you mean "${right}"?`);
  expect([memory.level.used, memory.gauges.length]).toEqual([0, 2]);
});

test('an object from a second copy of the package is refused by name', async () => {
  const other = await importMinified('src/core/index.ts');
  const memory = newMemory();
  for (const call of [
    () => new other.List(Int32Array, memory.frame),
    () => new other.TextBuilder(new BlockPool(memory.level, { capacity: 1, blockBytes: 64 })),
    () => new other.Pool(memory.level, rows),
    () => new other.BlockPool(memory.level, { capacity: 1, blockBytes: 4 }),
    () => new other.Scratch(memory, { bytes: 1 }),
    () => new other.Struct({}).fields(memory.level),
  ]) {
    expect(call).toThrow(/another copy of framemem/);
  }
});

test("Vue's reactive() leaves the library's objects alone", () => {
  const memory = newMemory();
  const state = reactive({
    memory,
    pool: new Pool(memory.level, rows),
    objects: new ObjectPool({ capacity: 1, create }),
    vectors: new FrameObjects(memory, { create }),
    list: new List(Int32Array, memory.frame),
    text: new TextBuilder(),
    scratch: new Scratch(memory, { bytes: 1 }),
    control: {},
  });
  state.objects.release(state.objects.acquire());
  state.pool.kill(state.pool.spawn());
  state.memory.endTick();
  expect(Object.keys(state).filter((key) => isReactive(state[key]))).toEqual(['control']);
});
