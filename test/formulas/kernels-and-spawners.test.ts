import * as ecs from 'bitecs';
import {
  addScaled,
  compileKernel,
  compileSpawner,
  countDown,
  FrameMemory,
  kernelBackend,
  LifetimeError,
  Pool,
  ROW_ABSENT,
  ROW_ALIVE,
  Snapshot,
} from 'framemem';
import { createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { retainedHeapBytes } from '../support/retained-heap.js';
import { arenaFor, BACKENDS, looseTable, poolOf } from './tables.js';

const XY = { x: Float32Array, y: Float32Array };
const inUse = (pool: Pool, name: string) => [...pool.columns[name].subarray(0, pool.count)];

afterEach(() => vi.unstubAllGlobals());

describe.each(BACKENDS)('%s', (backend) => {
  test('a kernel kills across batches, and still updates killed rows', () => {
    const pool = poolOf(arenaFor(backend), XY, 0, 10_000);
    compileSpawner(pool, [], 'x = index')(10_000);
    pool.kill(3);
    compileKernel(pool, ['every'], 'y = 1; if (x % every == 0 || x >= 4000) kill()')(3);
    expect([pool.liveCount, new Set(inUse(pool, 'y'))]).toEqual([2666, new Set([1])]);
  });

  test('16 arguments arrive in order', () => {
    const names = [...'abcdefghijklmnop'];
    const text = `x = ${names.map((name, index) => `(${name} == ${index}.5)`).join(' + ')}`;
    const given = names.map((_, index) => index + 0.5);
    const pool = poolOf(arenaFor(backend), XY, 1, 2);
    compileKernel(pool, names, text)(...given);
    compileSpawner(pool, names, text)(1, ...given);
    expect(inUse(pool, 'x')).toEqual([16, 16]);
  });

  test('a spawner writes only its new rows, and a shortfall is one refusal', () => {
    const pool = poolOf(arenaFor(backend), XY, 3, 8);
    const spawn = compileSpawner(pool, ['first'], 'x += first + index; y = count');
    expect([spawn(2, 10), spawn(0, 0), pool.refusals, spawn(9, 20), pool.refusals]).toEqual([2, 0, 0, 3, 1]);
    expect([inUse(pool, 'x'), inUse(pool, 'y')]).toEqual([
      [0, 0, 0, 10, 11, 20, 21, 22],
      [0, 0, 0, 2, 2, 9, 9, 9],
    ]);
  });

  test('a refused call changes nothing', () => {
    const pool = poolOf(arenaFor(backend), XY, 1, 8);
    const spawn = compileSpawner(pool, ['p', 'q'], 'x = p');
    expect(() => spawn(2, 1)).toThrow('Spawner on Pool "pool" was given NaN or undefined for "q"');
    for (const count of [-1, 1.5, undefined]) expect(() => spawn(count, 1, 2)).toThrow(/count must be a whole number/);
    expect(() => compileKernel(pool, ['p'], 'x = p')(Number.NaN)).toThrow(RangeError);
    expect(inUse(pool, 'x')).toEqual([0]);
  });

  function twoFleets() {
    const world = createArenaWorld(arenaFor(backend), { maxEntities: 100 });
    const Position = createStore(world, { columns: XY });
    const Ours = {};
    const ours = new EntityPool(world, { capacity: 30, components: [Position, Ours] });
    const theirs = new EntityPool(world, { capacity: 60, components: [Position] });
    return { world, Position, Ours, ours, theirs, view: ours.view({ x: Position.x, y: Position.y }) };
  }

  test("on a view, no other pool's entity changes", () => {
    const { Position, ours, theirs, view } = twoFleets();
    const pairs = Array.from({ length: 20 }, () => [ours.spawn(), theirs.spawn()]);
    const kernel = compileKernel(view, [], 'y = 2');
    kernel();
    addScaled(view, 'x', 'y', 3);
    countDown(view, 'y', 2);
    expect(pairs.map((pair) => pair.map((id) => Position.x[id]))).toEqual(pairs.map(() => [6, 0]));
    expect([ours.liveCount, theirs.liveCount, kernel.backend]).toEqual([0, 20, backend]);
  });

  test("a spawner's observers may spawn others, and call the same spawner", () => {
    const { world, Position, Ours, ours, theirs, view } = twoFleets();
    const spawn = compileSpawner(view, ['p'], 'x = p + index; y = count');
    const born = [];
    ecs.observe(world, ecs.onAdd(Ours), (id) => {
      theirs.spawn();
      if (born.push(id) === 2) spawn(2, 50);
    });
    expect(spawn(3, 10)).toBe(3);
    expect(born.map((id) => `${Position.x[id]}/${Position.y[id]}`)).toEqual(['10/3', '11/3', '50/2', '51/2', '12/3']);
    expect([spawn(40, 0), ours.refusals]).toEqual([25, 1]);
  });

  test('a spawner reads its own store as it was when the call began, on a view as on a pool', () => {
    const { ours, view } = twoFleets();
    for (const table of [view, poolOf(arenaFor(backend), XY, 0, 30)]) {
      const first = table === view ? ours.spawn() : table.spawn();
      const xs = table.columns.x;
      xs[first] = 10;
      const spawn = compileSpawner(table, ['from'], 'x = xs[from + index] + 1', { uses: { xs } });
      spawn(3, first);
      spawn(2, first + 3);
      expect([spawn.backend, ...xs.subarray(first, first + 6)]).toEqual([backend, 10, 11, 1, 1, 2, 1]);
    }
  });

  test('a call from an observer reads the store as it is then, and the outer call still as it was', () => {
    const { world, Position, Ours, ours, view } = twoFleets();
    const first = ours.spawn();
    const spawn = compileSpawner(view, ['from'], 'x = xs[from] + 1', { uses: { xs: Position.x } });
    ecs.observe(world, ecs.onAdd(Ours), (id) => {
      if (id === first + 2) spawn(1, first + 1);
    });
    spawn(3, first + 1);
    expect([...Position.x.subarray(first + 1, first + 5)]).toEqual([1, 1, 2, 1]);
  });

  test('random() is the same on a view as on a pool, however the calls are split', () => {
    const { Position, theirs, view } = twoFleets();
    const pool = poolOf(arenaFor('simd'), XY, 0, 6);
    compileSpawner(pool, [], 'x = random()', { seed: 7 })(6);
    const spawn = compileSpawner(view, [], 'x = random()', { seed: 7 });
    for (const count of [1, 2, 3]) theirs.spawn(spawn(count));
    expect(
      [...Position.x].filter((_, id) => id >= view.firstRow && id < view.endRow && view.rowStates[id] === ROW_ALIVE),
    ).toEqual(inUse(pool, 'x'));
  });

  test('a column that is too short, or of another type, is refused', () => {
    const table = looseTable(arenaFor(backend), XY, [ROW_ALIVE, ROW_ABSENT, ROW_ALIVE]);
    const kernel = compileKernel(table, [], 'x = y = 1');
    const { y } = table.columns;
    table.columns.y = y.subarray(1);
    expect(kernel).toThrow('rows 0..3 of Loose do not lie within its column "y"');
    table.columns.y = new Uint8Array(3);
    expect(kernel).toThrow('needs a Float32Array column');
    Object.assign(table, { firstRow: -4 }).columns.y = y;
    expect(kernel).toThrow(RangeError);
    expect(new Set(table.block)).toEqual(new Set([0]));
  });
});

test("a column outside the arena's memory is updated where it is", () => {
  const table = looseTable(arenaFor('simd'), XY, [ROW_ALIVE, ROW_ALIVE]);
  const kernel = compileKernel(table, [], 'y = 4');
  const bystander = table.columns.x;
  table.columns.x = new Float32Array(new ArrayBuffer(1 << 17), bystander.byteOffset, 2);
  kernel();
  addScaled(table, 'x', 'y', 2);
  expect([kernelBackend(table), ...table.columns.x, ...bystander]).toEqual(['javascript', 8, 8, 0, 0]);
});

test('a formula inside killMany is refused, and later ones run', () => {
  const table = looseTable(arenaFor('simd'), XY, [ROW_ALIVE]);
  const grow = compileKernel(table, [], 'x++');
  expect(compileKernel({ ...table, killMany: () => grow() }, [], 'kill()')).toThrow('cannot run inside killMany()');
  grow();
  expect(table.columns.x[0]).toBe(1);
});

test('wrong arguments to the compiler say what it takes', () => {
  const pool = poolOf(arenaFor('simd'), XY, 1);
  const store = createStore(createArenaWorld(pool.arena, { maxEntities: 4 }), { columns: XY });
  const { used } = pool.arena;
  for (const call of [
    () => addScaled(store, 'x', 'y', 1),
    () => compileKernel(store, [], ''),
    () => compileSpawner(),
  ]) {
    expect(call).toThrow('needs a table: a Pool, or entityPool.view(columns)');
  }
  expect(() => compileKernel(pool, 'x = 1')).toThrow('needs an array of parameter names');
  expect(() => compileKernel(pool, [], () => {})).toThrow('needs the formula as a string');
  expect(() => compileKernel(pool, ['x'], '')).toThrow('both a parameter and a column');
  expect(() => compileKernel(pool, ['p', 'p'], '')).toThrow('two parameters named "p"');
  expect(() => compileKernel(pool, [...'abcdefghijklmnopq'], '')).toThrow('at most 16 parameters');
  expect(() => compileKernel(pool, [], 'x = random()', { sead: 1 })).toThrow('Did you mean "seed"?');
  expect(() => compileKernel(pool, [], 'x = random()', { seed: 0.5 })).toThrow('must be a whole number');
  expect(pool.arena.used).toBe(used);
  const table = looseTable(pool.arena, XY, []);
  expect(() => compileSpawner(table, [], '')).toThrow('needs a table with trySpawn()');
  table.columns.y = table.columns.x;
  expect(() => compileKernel(table, [], 'x = 1; x += y')).toThrow('are the same array');
});

function stubModule(mostBytes: number) {
  const { Module, Instance, Memory } = WebAssembly;
  const compile = vi.fn(function compile(bytes) {
    if (bytes.length > mostBytes) throw new RangeError('WebAssembly.Compile is disallowed on the main thread');
    return new Module(bytes);
  });
  vi.stubGlobal('WebAssembly', { Module: compile, Instance, Memory });
  return compile;
}

test('where modules over 4 kB are refused, only a long formula falls back', () => {
  stubModule(4096);
  const pool = poolOf(arenaFor('simd'), XY, 1);
  const kernels = [3, 300].map((lines) => compileKernel(pool, [], 'x++;'.repeat(lines)));
  for (const kernel of kernels) kernel();
  expect([...kernels.map(({ backend }) => backend), pool.columns.x[0]]).toEqual(['simd', 'javascript', 303]);
});

test.each(['x %= y;', 'x = sin(x);', 'totals[x] += y;', 'y = totals[y];'])('each %s adds little code', (line) => {
  const compile = stubModule(Number.POSITIVE_INFINITY);
  const pool = poolOf(arenaFor('simd'), XY, 1);
  const lines = line.includes('%') ? 4900 : 150;
  compileKernel(pool, [], line.repeat(lines), { uses: { totals: new Float32Array(4) } });
  expect(compile.mock.calls[0][0].length / lines).toBeLessThan(line.includes('%') ? 25 : 600);
});

test("a formula is compiled once for all levels, and a kept one does not keep its level's memory", async () => {
  const compile = stubModule(Number.POSITIVE_INFINITY);
  const memory = new FrameMemory({ frameBytes: 4096, levelBytes: 1 << 16 });
  const playLevel = () => {
    const pool = poolOf(memory.level, XY, 4, 5);
    const calls = [compileKernel(pool, [], 'x += 17 + random()'), compileSpawner(pool, [], 'x = 17')];
    for (const call of calls) call(1);
    const buffer = new WeakRef(memory.level.buffer);
    memory.unloadLevel();
    return { calls, buffer };
  };
  const levels = [playLevel(), playLevel(), playLevel()];
  expect(compile).toHaveBeenCalledTimes(2);
  await new Promise((resolve) => setTimeout(resolve));
  retainedHeapBytes();
  expect(levels.map(({ buffer }) => buffer.deref())).toEqual([undefined, undefined, undefined]);
  for (const call of levels[0].calls) expect(() => call(1)).toThrow(LifetimeError);
});

test("a restore rewinds random(), unless the formula's table is excluded", () => {
  const arena = arenaFor('simd');
  const pools = ['ships', 'sparks'].map((name) => new Pool(arena, { name, capacity: 1, columns: XY }));
  const kernels = pools.map((pool) => compileKernel(pool, [], 'x = random()'));
  for (const pool of pools) pool.spawn();
  const snapshot = new Snapshot(arena, { exclude: [pools[1]] });
  snapshot.save();
  const [first, second] = [0, 1].map(() => {
    snapshot.restore();
    for (const kernel of kernels) kernel();
    return pools.map(({ columns }) => columns.x[0]);
  });
  expect(first.map((value, pool) => value === second[pool])).toEqual([true, false]);
});
