// What random formulas do not show: limits, failures, lifetimes and snapshots.

import {
  compileKernel,
  compileSpawner,
  FormulaError,
  FrameMemory,
  Grid,
  HandleArray,
  LifetimeError,
  Pool,
  Snapshot,
} from 'framemem';
import { createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { describe, expect, test, vi } from 'vitest';
import { arenaFor, BACKENDS, poolOf } from './tables.js';

const F = Float32Array;
const COLUMNS = { x: F, y: F, hp: Int32Array, target: HandleArray };
const inUse = (pool, name: string) => [...pool.columns[name].subarray(0, pool.count)];

/** Rows at x = 0, 10, 20 and so on, and a grid of them. */
function line(arena, rows: number, name = 'ships', capacity = rows) {
  const pool = new Pool(arena, { name, capacity, columns: COLUMNS });
  compileSpawner(pool, [], 'x = 10 * index')(rows);
  const grid = new Grid(pool, { x: 'x', y: 'y', cellSize: 10 });
  grid.rebuild();
  return { pool, grid };
}

describe.each(BACKENDS)('%s', (backend) => {
  function compile(table, text: string, uses = {}, parameters: string[] = []) {
    const kernel = compileKernel(table, parameters, text, { name: 'rule', uses });
    expect(kernel.backend).toBe(backend);
    return kernel;
  }

  test.each([
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    F,
    Float64Array,
  ])('reads and writes %o in the arena, outside it, and too large to copy', (type) => {
    const arena = arenaFor(backend);
    for (const array of [arena.array(type, 3), new type(5).subarray(2), new type(1_100_000)]) {
      const pool = poolOf(arena, COLUMNS, 7);
      const { length } = array;
      pool.columns.x.set([0, 1.9, -0.5, length - 1, length, Number.NaN, 2 ** 32]);
      const kernel = compile(pool, 'y = array[x]; array[x] += 2', { array });
      array.set([-100, 100]);
      array[length - 1] = 7;
      const expected = [Math.fround(array[0]), 100, 0, 7, 0, 0, 0];
      kernel();
      expect([inUse(pool, 'y'), array[1], array[length - 1]]).toEqual([expected, 102, 9]);
    }
  });

  test('a write to a Float64Array keeps the digits of its element, and of all others', () => {
    const arena = arenaFor(backend);
    const large = 123_456_789.5;
    const prey = new Pool(arena, { capacity: 1, columns: { gold: Float64Array } });
    const target = prey.handle(prey.spawn());
    const pool = poolOf(arena, COLUMNS, 2);
    for (const totals of [arena.array(Float64Array, 5), new Float64Array(5), new Float64Array(200_000)]) {
      totals.fill(large);
      prey.columns.gold[0] = large;
      const text = `x = totals[4]; totals[0] += 0; totals[1]++; totals[2] -= 0.25; totals[3] = 123456789;
        const other = follow(prey, chosen); if (other && other.gold > 0) other.gold += 1;`;
      compile(pool, text, { totals, prey }, ['chosen'])(target);
      expect([...totals.subarray(0, 5)]).toEqual([large, large + 2, large - 0.5, 123_456_789, large]);
      expect(prey.columns.gold[0]).toBe(large + 2);
      for (const rounding of ['totals[0] = totals[0]', 'const old = totals[0]; totals[0] = x > 0 ? 1 : old'])
        expect(() => compile(pool, rounding, { totals })).toThrow('Use += or -=');
    }
  });

  test('whole numbers stay whole in arrays, totals, other rows and calls', () => {
    const { pool, grid } = line(arenaFor(backend), 2);
    const [ids, totals, heard] = [Int32Array.of(2_000_000_001), Int32Array.of(123_456_789), vi.fn()];
    const text = `hp = ids[0] + 2; totals[0] += ids[0] - 2000000000; heard(hp, x > 0, 0xfffffffe, x + 0.5, handle());
      for (const other of within(grid, x, y, 10)) other.hp -= 16777217;`;
    compile(pool, text, { ids, totals, heard, grid })();
    expect([totals[0], ...inUse(pool, 'hp')]).toEqual([123_456_791, 1_983_222_786, 1_983_222_786]);
    expect(heard.mock.calls[1]).toEqual([2_000_000_003, true, 0xfffffffe, 10.5, pool.handle(1)]);
  });

  test('an index above 2^24 finds its element', () => {
    const pool = poolOf(arenaFor(backend), COLUMNS, 1);
    const map = new Uint8Array(2 ** 24 + 2);
    map[2 ** 24 + 1] = 9;
    compile(pool, 'hp = 4096; x = map[hp * hp + 1]', { map })();
    expect(pool.columns.x[0]).toBe(9);
  });

  test('a crowd at one point loses none of its million effects', () => {
    const pool = poolOf(arenaFor(backend), COLUMNS, 1001);
    const grid = new Grid(pool, { x: 'x', y: 'y', cellSize: 10 });
    grid.rebuild();
    compile(pool, 'for (const other of within(grid, x, y, 0)) { other.hp++; y++; }', { grid })();
    expect(new Set([...inUse(pool, 'hp'), ...inUse(pool, 'y')])).toEqual(new Set([1000]));
  });

  test('nested loops keep their turns apart when each row meets all others', () => {
    const { pool, grid } = line(arenaFor(backend), 400);
    const text = `for (const other of within(grid, x, 0, Infinity)) {
      hp += other.x;
      for (const near of within(grid, other.x, 0, 0)) y += near.x % 7 - other.x % 7 + 1;
    }`;
    compile(pool, text, { grid })();
    const totals = inUse(pool, 'hp').map((hp, row) => hp + 10 * row);
    expect([new Set(totals), new Set(inUse(pool, 'y'))]).toEqual([new Set([798_000]), new Set([399])]);
  });

  test('effects happen in row order, though the rows run in the order of their cells', () => {
    const { pool, grid } = line(arenaFor(backend), 700);
    pool.columns.x.reverse();
    grid.rebuild();
    const heard = [];
    const text = 'hear(x); for (const other of within(grid, x - 10, y, 0)) hear(other.x + 1);';
    compile(pool, text, { grid, hear: (value) => heard.push(value) })();
    expect(heard).toEqual(inUse(pool, 'x').flatMap((x) => (x > 0 ? [x, x - 9] : [x])));
  });

  test('after a call throws, the other effects happen, and the error follows', () => {
    const { pool } = line(arenaFor(backend), 30);
    const totals = new Int32Array(1);
    const fail = (x) => {
      if (x >= limit) throw new Error(`at ${x}`);
    };
    const kernel = compile(pool, 'fail(x); totals[0]++; if (x == 290) kill();', { fail, totals });
    let limit = 290;
    expect(kernel).toThrow('at 290');
    limit = 0;
    expect(kernel).toThrow(AggregateError);
    limit = 1000;
    kernel();
    expect([totals[0], pool.liveCount]).toEqual([88, 29]);
  });

  test('a called function may run the same formula again', () => {
    const { pool } = line(arenaFor(backend), 2);
    const heard = [];
    const hear = (value) => heard.push(value) === 1 && kernel(100);
    const kernel = compile(pool, 'hear(x + p)', { hear }, ['p']);
    kernel(1);
    expect(heard).toEqual([1, 100, 110, 11]);
  });

  test('a called function that moves rows gets an error, and no wrong row is written', () => {
    const { pool, grid } = line(arenaFor(backend), 3);
    const text = 'if (x == 0) { kill(); sweep(); } for (const other of within(grid, x, y, 10)) other.hp++;';
    expect(compile(pool, text, { grid, sweep: () => pool.sweep() })).toThrow(/moved the rows of Pool "ships"/);
    expect(inUse(pool, 'hp')).toEqual([0, 0]);
  });

  test('a called function may end the level', () => {
    const arena = arenaFor(backend);
    const { pool } = line(arena, 3);
    const kernel = compile(pool, 'if (x == 0) gameOver(); kill();', { gameOver: () => arena.reset() });
    kernel();
    expect(kernel).toThrow(LifetimeError);
  });

  test('a formula calls a spawner and a kernel, and its new rows wait for the next call', () => {
    const { pool } = line(arenaFor(backend), 2, 'ships', 20);
    const burst = compileSpawner(pool, ['px', 'parent'], 'x = px + index / 4; target = parent');
    const shift = compileKernel(pool, ['by'], 'y += by');
    compile(pool, 'burst(2, x + 0.5, handle()); shift(0.25); hp++;', { burst, shift })();
    expect(['x', 'y', 'hp'].map((name) => inUse(pool, name))).toEqual([
      [0, 10, 0.5, 0.75, 10.5, 10.75],
      [0.5, 0.5, 0.5, 0.5, 0.25, 0.25],
      [1, 1, 0, 0, 0, 0],
    ]);
    expect(inUse(pool, 'target').map((handle) => pool.rowOf(handle))).toEqual([-1, -1, 0, 0, 1, 1]);
    expect(compile(pool, 'if (x == 0) burst(0.5, 0, 0)', { burst })).toThrow('count must be a whole number');
  });

  test('a grid that is out of date refuses the call, which changes nothing', () => {
    const { pool, grid } = line(arenaFor(backend), 3, 'ships', 9);
    const text = 'y = 1; for (const other of within(grid, x, y, 20)) hp++;';
    const calls = [compile(pool, text, { grid }), compileSpawner(pool, [], text, { uses: { grid } })];
    pool.kill(2);
    pool.sweep();
    for (const call of calls) expect(() => call(1)).toThrow('Call rebuild() first');
    expect(inUse(pool, 'y')).toEqual([0, 0]);
  });

  test('a handle or a segment that cannot be used is reported after the other rows have run', () => {
    const { pool, grid } = line(arenaFor(backend), 2);
    pool.columns.target.set([Math.fround(pool.handle(1)), pool.handle(0)]);
    expect(compile(pool, 'y = follow(pool, target) ? 1 : -1', { pool })).toThrow(RangeError);
    expect(compile(pool, 'for (const other of along(grid, x, 0, 100 / x - 10, 0, 1)) hp++', { grid })).toThrow(
      'finite',
    );
    expect([...inUse(pool, 'y'), ...inUse(pool, 'hp')]).toEqual([-1, 1, 0, 1]);
  });

  test('positions that floats cannot hold still find their neighbours', () => {
    const pool = poolOf(arenaFor(backend), COLUMNS, 3);
    const grid = new Grid(pool, { x: 'hp', y: 'y', cellSize: 4 });
    const kernels = [];
    // Some are compiled while the grid runs in JavaScript, and run later in SIMD.
    for (const far of [1000, 2 ** 30 + 1, 1000]) {
      pool.columns.hp.set([1, 3, far]);
      grid.rebuild();
      kernels.push(compileKernel(pool, [], 'for (const other of within(grid, 2, 0, 3)) x++', { uses: { grid } }));
      for (const kernel of kernels) kernel();
    }
    expect(inUse(pool, 'x')).toEqual([6, 6, 12]);
  });

  test('random() differs from turn to turn', () => {
    const { pool, grid } = line(arenaFor(backend), 20);
    const draws = new Set();
    compile(pool, 'for (const other of within(grid, x, y, 1000)) hear(random())', {
      grid,
      hear: (draw) => draws.add(draw),
    })();
    expect(draws.size).toBe(380);
  });

  test("on entity views, a grid of another view skips the own entity, and a spawner's effects wait for all", () => {
    const world = createArenaWorld(arenaFor(backend), { maxEntities: 20 });
    const store = createStore(world, { columns: COLUMNS });
    const { x, y, hp } = store;
    const pool = new EntityPool(world, { capacity: 9, components: [store] });
    const [view, totals] = [pool.view({ x, y, hp }), new Int32Array(1)];
    compileSpawner(view, [], 'hp = totals[0]; totals[0]++', { uses: { totals } })(3);
    const grid = new Grid(pool.view({ x, y }), { x: 'x', y: 'y', cellSize: 10 });
    grid.rebuild();
    compile(view, 'for (const other of within(grid, x, y, 1)) hp++', { grid })();
    expect([totals[0], ...hp.subarray(view.firstRow, view.endRow)]).toEqual([3, 2, 2, 2]);
  });

  test('reaching claims nothing, and a restore replays it', () => {
    const arena = arenaFor(backend);
    const { pool, grid } = line(arena, 9);
    const totals = arena.array(Int32Array, 1);
    const jitter = [0, 1].map(() => compile(pool, 'y += random()'));
    const snapshot = new Snapshot(arena);
    snapshot.save();
    const { used } = arena;
    const push = compile(
      pool,
      'for (const other of within(grid, x, y, 15)) { x += other.y * speeds[0]; totals[0]++; }',
      { grid, totals, speeds: F.of(2) },
    );
    const [first, second] = [0, 1].map(() => {
      snapshot.fromBytes(snapshot.toBytes());
      snapshot.restore();
      for (const kernel of jitter) kernel();
      grid.rebuild();
      push();
      return [totals[0], ...inUse(pool, 'x')];
    });
    expect([arena.used, first[0], second]).toEqual([used, 16, first]);
  });

  test('checked mode reports the first NaN that a call stores, once the call is done', () => {
    const arena = arenaFor(backend, 1 << 20, true);
    const { pool } = line(arena, 4);
    const kernel = compile(pool, 'y = sqrt(15 - x); if (x == 0) kill();');
    expect(kernel).toThrow(new RangeError('Kernel "rule" on Pool "ships" stored NaN in "y", at row 2.'));
    expect(pool.liveCount).toBe(3);
    kernel();
    compile(pool, 'if (y > 0) x = hp ? 1 : NaN')();
    expect(compile(pool, 'sums[1] += y', { sums: new F(2) })).toThrow('stored NaN in "sums", at row 1.');
  });

  test('a detached array is refused', () => {
    const array = new F(4);
    const kernel = compile(poolOf(arenaFor(backend), COLUMNS, 1), 'x = array[0]', { array });
    structuredClone(array.buffer, { transfer: [array.buffer] });
    expect(kernel).toThrow('the buffer of "array" was detached');
  });
});

test('a table and a grid of another level work, until that level ends', () => {
  const memory = new FrameMemory({ frameBytes: 4096, levelBytes: 1 << 16 });
  const scene = memory.createLevel({ bytes: 1 << 16, name: 'scene' });
  const [ours, theirs] = [line(memory.level, 2), line(scene, 3, 'rocks')];
  const uses = { rocks: theirs.pool, grid: theirs.grid };
  const kernels = [
    'for (const rock of within(grid, x + 10, y, 1)) target = handle(rock)',
    'const rock = follow(rocks, target); if (rock) { y = rock.x; rock.hp -= 3; }',
  ].map((text) => compileKernel(ours.pool, [], text, { uses }));
  for (const kernel of kernels) kernel();
  expect(kernels.map(({ backend }) => backend)).toEqual(['javascript', 'simd']);
  expect([...inUse(ours.pool, 'y'), ...inUse(theirs.pool, 'hp')]).toEqual([10, 20, 0, -3, -3]);
  scene.dispose();
  for (const kernel of kernels) expect(kernel).toThrow(LifetimeError);
});

// Each is marked where the caret must stand.
test.each([
  ['x = ▸follow(pool, target).x', 'may be null'],
  ['const p = nearest(grid, x, y); if (p || x) x = ▸p.x', 'may be null'],
  ['const p = nearest(grid, x, y); if (x) { if (!p) return; } kill(▸p)', 'may be null'],
  ['let p = nearest(grid, x, y); if (p) { p = follow(pool, target); x = ▸p.x; }', 'may be null'],
  ['let p = nearest(grid, x, y); if (p) for (const o of within(grid, x, y, 1)) { x = ▸p.x; p = null; }', 'may be null'],
  ['for (const o of within(grid, x, y, 1)) o.▸hp = o.hp - 1', 'Use += or -='],
  ['for (const o of within(grid, x, y, 1)) { const left = o.hp - 1; o.▸hp = max(left, 0); }', 'Use += or -='],
  ['▸map[x + 1] = map[x + 1] + 1', 'Use += or -='],
  ['▸map[0] *= 2', 'only with =, += or -='],
  ['for (const o of within(grid, x, y, 1)) x = o.▸traget', 'no column "traget". Did you mean "target"?'],
  ['for (const o of within(grid, x, y, 1)) x = ▸o', 'a row, not a number'],
  ['for (const o of within(grid, x, y, 1)) o.▸target += 1', 'holds handles'],
  ['for (const o of ▸within(grid, x, y)) {}', 'within(grid, x, y, distance) cannot take 3'],
  ['for (const o of ▸along(grid, x, y, 1)) {}', 'along(grid, x0, y0, x1, y1, distance) cannot take 4'],
  ['for (const o of within(▸pool, x, y, 1)) {}', 'must be a grid'],
  ['for (const o of ▸map) {}', 'A loop goes over within'],
  ['x = ▸within(grid, x, y, 1)', 'Write for (const other of within'],
  ['if (nearest(grid, x, y, 9, ▸hear)) kill()', 'accept must be a helper'],
  ['if (follow(pool, ▸x)) kill()', 'kept in a float'],
  ['if (follow(▸grid, target)) kill()', 'must be a table'],
  ['x = ▸list[0]', 'must be a typed array'],
  ['x = ▸map', '"map" is not a number'],
  ['x = ▸hear(1)', 'is a statement'],
  ['▸burst(1)', 'burst(count, px) cannot take 1 argument'],
  ['▸haer(1)', 'Did you mean "hear"?'],
  ['x = ▸walls[0]', 'Pass anything else in the option "uses"'],
  ['▸SIZE = 1', 'cannot be assigned'],
  ['▸break', 'must be in a loop'],
  ['▸return 1', 'Only a helper'],
  ['function f(a) { return ▸f(a); } x = f(1)', 'cannot call itself'],
  ['function f(a) { if (a) return 1; } x = ▸f(1)', 'does not always give a value'],
  ['const f = (a, b) => a; x = ▸f(1)', 'f(a, b) cannot take 1'],
  ['x = nearest(grid, x, y)▸?.x', 'Test the row'],
  ['▸while (x) {}', 'no "while"'],
  ['sound.▸play(1)', 'cannot call the method "play"'],
  [`▸${'for (const o of within(grid, x, y, 1)) hp++;'.repeat(33)}`, 'at most 32 loops'],
])('%s', (marked, message) => {
  const { pool, grid } = line(arenaFor('javascript'), 1);
  const uses = { pool, grid, map: new F(2), list: [1], hear() {}, burst: compileSpawner(pool, ['px'], ''), SIZE: 2 };
  const compile = () => compileKernel(pool, [], marked.replace('▸', ''), { name: 'rule', uses });
  expect(compile).toThrow(FormulaError);
  expect(compile).toThrow(/^Kernel "rule" on Pool "ships", line 1/);
  expect(compile).toThrow(message);
  expect(compile).toThrow(expect.objectContaining({ column: marked.indexOf('▸') + 1 }));
});

test('helpers that double the work at each step are refused', () => {
  const helpers = Array.from({ length: 40 }, (_, step) => `const f${step + 1} = (a) => f${step}(f${step}(a));`);
  const text = `const f0 = (a) => a + 1; ${helpers.join('')} x = f40(x)`;
  expect(() => compileKernel(poolOf(arenaFor('simd'), COLUMNS, 1), [], text)).toThrow('5000 operations');
});
