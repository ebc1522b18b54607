// Integers are exact over all 32 bits, so here the model is the same text as plain JavaScript.

import fc from 'fast-check';
import { compileKernel, compileSpawner, Grid, HandleArray } from 'framemem';
import { describe, expect, test } from 'vitest';
import { arenaFor, BACKENDS, poolOf } from './tables.js';

const RUNS = Number(process.env.FORMULA_RUNS ?? 150);
const COLUMNS = { a: Int32Array, b: Int32Array, u: Uint32Array, s: Int16Array, k: Uint8Array, x: Float32Array };
const ROWS = 37;

const words = (text: string) => fc.constantFrom(...text.split(' '));
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(' '));

const term = words('a b a b s k p 1 -7 16777217 123456789 2147483647 (+u+0)');
const { integer } = fc.letrec((tie) => ({
  integer: fc.oneof(
    { maxDepth: 3 },
    term,
    { arbitrary: joined('(', tie('integer'), words('+ -'), tie('integer'), ')'), weight: 3 },
    joined('(', words('a b s u p'), words('& | ^ << >> >>>'), words('a b k 3 31 33 0xffff -1'), ')'),
    joined(words('min( max('), tie('integer'), ',', tie('integer'), ')'),
    joined(words('abs( floor( round( -( ~('), tie('integer'), ')'),
    joined('(', words('a b s'), '*', words('k 3 -10 s'), ')'),
    joined('(', words('a b u'), '%', words('2 60 -7 1000003 2147483647 (k+1)'), ')'),
    joined('(', words('a b'), words('< <= > >= == !='), term, '?', tie('integer'), ':', tie('integer'), ')'),
  ),
}));
const comparison = joined(fc.oneof(integer, fc.constant('x')), words('< <= > >= == !='), words('a b a+1 b-1'));
const statement = fc.oneof(
  joined(words('a b u'), words('= += -='), words('a b'), words('+ -'), integer, ';'),
  joined(words('a b u'), words('+= -='), words('x*4 x*20 p p*2 k*10 (x>0)'), ';'),
  // Just below 2^24, a sum with a fraction is rounded as a float before it is stored.
  joined('if (abs(a) > 2e7 || abs(a) < 1e5) a', words('+= -='), words('x x*10 0.5'), ';'),
  joined(words('a b'), '*=', words('(x>0) 1 k'), ';'),
  joined('k =', comparison, ';'),
  joined('x = (a - b) % 4096 / 4;'),
);
const near = fc.tuple(fc.constantFrom(0, 2 ** 24, 123456789, -123456789, 2 ** 31), fc.integer({ min: -9, max: 9 }));
const value = fc.oneof(fc.integer(), { arbitrary: near.map(([middle, offset]) => middle + offset), weight: 3 });

// No wide column takes part, so only the arguments `p` and `q` show that the numbers may be large.
const { ofArguments } = fc.letrec((tie) => ({
  ofArguments: fc.oneof(
    { maxDepth: 3 },
    words('p p p q q s k 1 -7 20000000 1000000000'),
    { arbitrary: joined('fits(', tie('ofArguments'), words('+ - - *'), tie('ofArguments'), ')'), weight: 4 },
    joined('(', tie('ofArguments'), '%', words('2 60 -7 20000001 (k+1)'), ')'),
    joined(words('min( max('), tie('ofArguments'), ',', tie('ofArguments'), ')'),
    joined(words('abs( floor( -('), tie('ofArguments'), ')'),
    joined('(', tie('ofArguments'), words('< >= =='), tie('ofArguments'), '?', words('p q s'), ':', 'k', ')'),
  ),
}));

describe.each(BACKENDS)('%s', (backend) => {
  const arena = arenaFor(backend, 8 << 20);

  test.each([Float32Array, Int32Array, Uint32Array, Int16Array, Uint8Array, Uint8ClampedArray, 'a parameter'])(
    'a large score keeps its bits when hit is %o',
    (type) => {
      const isColumn = typeof type !== 'string';
      for (const hit of [0, 1, 3]) {
        const pool = poolOf(arena, { score: Int32Array, ...(isColumn && { hit: type }) }, 1);
        pool.columns.score[0] = 123456789;
        pool.columns.hit?.fill(hit);
        compileKernel(pool, isColumn ? [] : ['hit'], 'score += hit * 10')(hit);
        expect(pool.columns.score[0]).toBe(123456789 + 10 * hit);
      }
    },
  );

  test.each([
    ['a == b', []],
    ['a == p', ['p']],
    ['a == 1000000020', []],
    ['a >= b && a - 1 < b', []],
  ])('%s picks one of 40 large ids', (test, parameters) => {
    const pool = poolOf(arena, COLUMNS, 0, 40);
    compileSpawner(pool, ['first'], 'a = first + index; b = first + 20')(40, 1e9);
    compileKernel(pool, parameters, `if (${test}) kill()`)(1e9 + 20);
    expect([pool.liveCount, pool.isAlive(20)]).toEqual([39, false]);
  });

  test.each([
    ['x = p - 2000000000', 2_000_000_050, 50],
    ['x = p - 2000000000 > 5', 2_000_000_050, 1],
    ['x = p - k - k - 16777000', 16_777_217, 211],
    ['x = p * k - 300000000', 100_000_001, 3],
    ['x = a * p - 300000000', 100_000_001, 3],
    ['x = p + k % 2 - p', 123_456_789, 1],
    ['x = p % 60', 123_456_789, 9],
    ['x = (a + p) % 60', 123_456_790, 13],
    ['x = p * k + 0.25', 0.5, 1.75],
    ['x = (p + k) % 2', 0.5, 1.5],
    ['let sum = 0; for (const other of within(grid, 0, 0, 1)) sum += p; x = sum - 200000000', 100_000_001, 2],
    ['b = 2147483647; x = fround(b) > a', 0, 1],
  ])('%s, for a p of %d, gives %d', (text, p, expected) => {
    const pool = poolOf(arena, COLUMNS, 3);
    pool.columns.a.fill(3);
    pool.columns.k.fill(3);
    const grid = new Grid(pool, { x: 's', y: 's', cellSize: 1 });
    grid.rebuild();
    compileKernel(pool, ['p'], text, { uses: { grid } })(p);
    expect(pool.columns.x[0]).toBe(expected);
  });

  test("a spawner's count is whole", () => {
    const pool = poolOf(arena, COLUMNS, 0, 2);
    compileSpawner(pool, ['first'], 'a = first + count - index')(2, 123_456_789);
    expect([...pool.columns.a]).toEqual([123_456_791, 123_456_790]);
  });

  test('an index that comes from an argument reaches every element of a huge array', () => {
    const map = new Uint8Array(4097 * 4097);
    map[4096 * 4097 + 1] = 7;
    const pool = poolOf(arena, COLUMNS, 1);
    pool.columns.s[0] = 4096;
    compileKernel(pool, ['width', 'at'], 'k = map[s * width + 1]; map[at] = 9', { uses: { map } })(4097, 2 ** 24 + 1);
    expect([pool.columns.k[0], map.indexOf(9)]).toEqual([7, 2 ** 24 + 1]);
  });

  test.each(['p + 1', 'p - k', 'p + p', 'p % 2', 'k % 2'])('%s is no handle', (value) => {
    const pool = poolOf(arena, { k: Uint8Array, target: HandleArray }, 1);
    expect(() => compileKernel(pool, ['p'], `target = ${value}`)).toThrow('A handle cannot be computed');
  });

  test('random formulas of large arguments give what JavaScript gives, in an integer and in a float', () => {
    const large = fc.tuple(fc.constantFrom(0, 2 ** 24, 2e7, -2e7, 1e9), fc.integer({ min: -9, max: 9 }));
    fc.assert(
      fc.property(ofArguments, large, fc.integer({ min: -9, max: 9 }), (expression, [middle, offset], step) => {
        arena.reset();
        const pool = poolOf(arena, COLUMNS, ROWS);
        const { a, s, k, x } = pool.columns;
        for (let row = 0; row < ROWS; row++) [s[row], k[row]] = [(row % 7) - 3, row % 5];
        const [p, q] = [middle + offset, middle + step];
        compileKernel(
          pool,
          ['p', 'q'],
          `const result = ${expression.replaceAll('fits', '')}; a = result; x = result`,
        )(p, q);
        const source = expression.replace(/\b(min|max|abs|floor)/g, 'Math.$&');
        const model = new Function('fits', 'p', 'q', 's', 'k', `return ${source}`);
        for (let row = 0; row < ROWS; row++) {
          let hasOverflowed = false;
          const fits = (value) => {
            hasOverflowed ||= Math.abs(value) >= 2 ** 31;
            return value;
          };
          const expected = model(fits, p, q, s[row], k[row]) + 0;
          if (hasOverflowed) continue;
          expect(a[row]).toBe(expected);
          if (Math.abs(expected) < 2 ** 24) expect(x[row] + 0).toBe(expected);
        }
      }),
      { seed: 14, numRuns: RUNS },
    );
  });

  test('random integer formulas give what JavaScript gives', () => {
    const values = fc.array(value, { minLength: 41, maxLength: 41 });
    fc.assert(
      fc.property(fc.array(statement, { minLength: 1, maxLength: 3 }), values, (statements, values) => {
        arena.reset();
        const pool = poolOf(arena, COLUMNS, ROWS);
        for (const [index, column] of Object.values(pool.columns).entries()) {
          for (let row = 0; row < ROWS; row++) column[row] = values[(row * (index + 1) + index) % values.length];
        }
        pool.columns.x.set(Array.from(pool.columns.s, (small) => (small % 50) / 4));
        const model = Object.fromEntries(Object.entries(pool.columns).map(([name, column]) => [name, column.slice()]));
        const text = statements.join('\n');
        const source = text
          .replace(/\b[abuskx]\b/g, 'columns.$&[row]')
          .replace(/\b(min|max|abs|floor|round)/g, 'Math.$&');
        const rule = new Function('columns', 'row', 'p', source);
        const p = values[0] >> 1;
        for (let row = 0; row < ROWS; row++) rule(model, row, p);
        const kernel = compileKernel(pool, ['p'], text);
        kernel(p);
        expect([kernel.backend, { ...pool.columns }]).toEqual([backend, model]);
      }),
      { seed: 14, numRuns: RUNS },
    );
  });
});
