// Integers are exact over all 32 bits, so here the model is the same text as plain JavaScript.

import fc from 'fast-check';
import { compileKernel, compileSpawner } from 'framemem';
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
