import fc from 'fast-check';
import {
  Arena,
  addConstant,
  addScaled,
  collectWithin,
  countDown,
  FrameMemory,
  kernelBackend,
  killOutside,
  List,
  multiplyConstant,
  Pool,
} from 'framemem';
import { describe, expect, test } from 'vitest';

const memory = new FrameMemory({ frameBytes: 4096, levelBytes: 1 << 16 });
const ARENAS = { simd: memory.level, javascript: new Arena({ bytes: 1 << 16 }) };

function poolOf(backend: string, points: number[][], capacity = points.length) {
  ARENAS[backend].reset();
  const pool = new Pool(ARENAS[backend], { capacity, columns: { x: Float32Array, y: Float32Array, id: Uint32Array } });
  for (const [x, y] of points) {
    const row = pool.spawn();
    pool.columns.x[row] = x;
    pool.columns.y[row] = y;
    pool.columns.id[row] = row;
  }
  expect(kernelBackend(pool)).toBe(backend);
  return pool;
}

const aliveRows = (pool: Pool) =>
  Array.from({ length: pool.count }, (_, row) => row).filter((row) => pool.isAlive(row));
const onDiagonal = (values: number[]) => values.map((value) => [value, value]);

describe.each(['simd', 'javascript'])('%s', (backend) => {
  test('does arithmetic on the rows in use, and on no others', () => {
    const pool = poolOf(backend, onDiagonal([1, 2, 3]), 5);
    pool.columns.x.fill(9, 3);
    pool.columns.y.fill(9, 3);
    addScaled(pool, 'x', 'y', 0.5);
    addConstant(pool, 'x', 1);
    multiplyConstant(pool, 'x', 2);
    expect([...pool.columns.x, ...pool.columns.y]).toEqual([5, 8, 11, 9, 9, 1, 2, 3, 9, 9]);
  });

  test('countDown kills at or below 0, once', () => {
    const pool = poolOf(backend, onDiagonal([0.5, 1, 1.5, 0.25]), 20);
    pool.kill(3);
    countDown(pool, 'x', 1);
    expect([aliveRows(pool), pool.liveCount, pool.columns.x[2]]).toEqual([[2], 1, 0.5]);
  });

  test('killOutside keeps the edges and kills NaN', () => {
    const points = [
      [0, 10],
      [5, 20],
      [-1, 15],
      [6, 15],
      [2, 9],
      [2, 21],
      [Number.NaN, 15],
    ];
    const pool = poolOf(backend, points);
    killOutside(pool, 'x', 'y', 0, 10, 5, 20);
    expect(aliveRows(pool)).toEqual([0, 1]);
  });

  test('collectWithin lists the live rows in a circle, in frame memory', () => {
    const pool = poolOf(backend, [
      [13, 24],
      [14, 24],
      [10, 20],
      [9, 19],
    ]);
    const rows = new List(Int32Array, memory.frame);
    pool.kill(2);
    expect(collectWithin(pool, 'x', 'y', 10, 20, -5, rows)).toBe(0);
    expect(collectWithin(pool, 'x', 'y', 10, 20, 5, rows)).toBe(2);
    expect([[...rows.view()], rows.view().buffer === memory.frame.buffer]).toEqual([[0, 3], true]);
    memory.endTick();
    expect(rows.length).toBe(0);
  });

  test.each([15, 16, 17, 48, 1000])('picks every one of %i rows in a full pool', (count) => {
    const pool = poolOf(backend, onDiagonal(new Array(count).fill(1)));
    const rows = new List(Int32Array);
    collectWithin(pool, 'x', 'y', 1, 1, 0, rows);
    expect([...rows.view()]).toEqual(aliveRows(pool));
    countDown(pool, 'x', 1);
    countDown(pool, 'x', 1);
    pool.sweep();
    expect(pool.count).toBe(0);
  });

  test('collectWithin refuses anything but a list of rows, and kills nothing', () => {
    const pool = new Pool(ARENAS[backend], { capacity: 5, columns: { x: Float32Array } });
    pool.spawnMany(5);
    for (const rows of [undefined, [], new List(Uint8Array)]) {
      expect(() => collectWithin(pool, 'x', 'x', 0, 0, 1, rows as never)).toThrow(/needs a List of Int32Array/);
    }
    expect(pool.liveCount).toBe(5);
  });

  test('refuses NaN, which would spread to every row', () => {
    const pool = poolOf(backend, onDiagonal([1]));
    expect(() => addScaled(pool, 'x', 'y', undefined)).toThrow(/addScaled\(\) on Pool "pool" was given NaN/);
    expect(() => killOutside(pool, 'x', 'y', 0, 0, 5, Number.NaN)).toThrow(RangeError);
    addConstant(pool, 'x', 1);
    expect([pool.columns.x[0], pool.liveCount]).toEqual([2, 1]);
  });

  // 300 rows are whole blocks and a remainder, on both back ends.
  test.each([
    ['addScaled', (pool) => addScaled(pool, 'x', 'y', -1)],
    ['addConstant', (pool) => addConstant(pool, 'x', Number.NEGATIVE_INFINITY)],
    ['multiplyConstant', (pool) => multiplyConstant(pool, 'x', 0)],
    ['countDown', (pool) => countDown(pool, 'x', Number.POSITIVE_INFINITY)],
  ])('%s stores one NaN, whether it makes it or finds it', (_, call) => {
    const [infinity, otherNaN, signallingNaN] = [0x7f800000, 0xffc00123, 0x7fa00001];
    for (const before of [infinity, otherNaN, signallingNaN]) {
      const pool = poolOf(backend, onDiagonal(new Array(300).fill(Number.POSITIVE_INFINITY)));
      const bits = new Uint32Array(pool.arena.buffer, pool.columns.x.byteOffset, 300).fill(before);
      call(pool);
      expect(new Set(bits)).toEqual(new Set([0x7fc00000]));
    }
  });

  test('refuses a column that is missing or not Float32', () => {
    const pool = poolOf(backend, onDiagonal([1]));
    expect(() => addScaled(pool, 'x', 'id', 1)).toThrow(/addScaled\(\) needs a Float32Array column.*"id"/);
    expect(() => countDown(pool, 'lief', 1)).toThrow(/"lief"/);
  });
});

test('both back ends do what plain loops do, whichever call comes first', () => {
  const number = fc.oneof(
    { arbitrary: fc.integer({ min: -5000, max: 5000 }).map((value) => value / 97), weight: 8 },
    fc.float(),
    fc.double(),
  );
  const operand = number.filter((value) => !Number.isNaN(value));
  const f = Math.fround;
  // Each kernel's call, and what it does to one row of the model. A row that it should list gets `isListed`.
  const calls = [
    [(pool, [a]) => addScaled(pool, 'x', 'y', a), ({ x, y }, [a]) => ({ x: f(x + f(y * f(a))) })],
    [(pool, [a]) => addScaled(pool, 'y', 'y', a), ({ y }, [a]) => ({ y: f(y + f(y * f(a))) })],
    [(pool, [a]) => addConstant(pool, 'y', a), ({ y }, [a]) => ({ y: f(y + f(a)) })],
    [(pool, [a]) => multiplyConstant(pool, 'x', a), ({ x }, [a]) => ({ x: f(x * f(a)) })],
    [
      (pool, [a]) => countDown(pool, 'y', a),
      ({ y, isAlive }, [a]) => ({ y: f(y - f(a)), isAlive: isAlive && !(f(y - f(a)) <= 0) }),
    ],
    [
      (pool, [a, b, c, d]) => killOutside(pool, 'x', 'y', a - 40, b - 40, c + 40, d + 40),
      ({ x, y, isAlive }, [a, b, c, d]) => ({
        isAlive: isAlive && x >= f(a - 40) && y >= f(b - 40) && x <= f(c + 40) && y <= f(d + 40),
      }),
    ],
    [
      (pool, [a, b, c], rows) => collectWithin(pool, 'x', 'y', a, b, c, rows),
      ({ x, y, isAlive }, [a, b, c]) => ({
        isListed: isAlive && f(f(f(x - f(a)) ** 2) + f(f(y - f(b)) ** 2)) <= f(c * Math.abs(c)),
      }),
    ],
  ];
  const points = fc.array(fc.tuple(number, number), { maxLength: 70, size: 'max' });
  const program = fc.array(fc.tuple(fc.constantFrom(...calls), fc.tuple(operand, operand, operand, operand)));
  fc.assert(
    fc.property(points, program, (start, steps) => {
      for (const backend of ['simd', 'javascript']) {
        const pool = poolOf(backend, start, start.length + 3);
        const rows = new List(Int32Array);
        let model = start.map(([x, y]) => ({ x: f(x), y: f(y), isAlive: true, isListed: false }));
        for (const [[call, rule], operands] of steps) {
          call(pool, operands, rows);
          model = model.map((row) => ({ ...row, ...rule(row, operands) }));
        }
        const { x, y } = pool.columns;
        // Equal numbers have equal bits: this comparison tells 0 from -0.
        expect(
          model.map((_, row) => ({
            x: x[row],
            y: y[row],
            isAlive: pool.isAlive(row),
            isListed: rows.view().includes(row),
          })),
        ).toEqual(model);
      }
    }),
    { seed: 3, numRuns: 200 },
  );
});
