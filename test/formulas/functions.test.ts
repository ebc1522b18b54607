import { compileKernel } from 'framemem';
import { describe, expect, test } from 'vitest';
import { arenaFor, BACKENDS, poolOf } from './tables.js';

const SAMPLES = Number(process.env.FORMULA_SAMPLES ?? 20_000);
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Spread evenly over `low..high`. */
const spread = (low: number, high: number, step = GOLDEN) =>
  Float32Array.from({ length: SAMPLES }, (_, index) => low + (high - low) * ((index * step) % 1));

function evaluate(backend: string, expression: string, a: ArrayLike<number>, b = a) {
  const pool = poolOf(
    arenaFor(backend, 32 * a.length + 4096),
    { a: Float32Array, b: Float32Array, result: Float32Array },
    a.length,
  );
  pool.columns.a.set(a);
  pool.columns.b.set(b);
  compileKernel(pool, [], `result = ${expression}`)();
  return pool.columns.result;
}

const greatest = (values: Float32Array, size: (value: number, index: number) => number) =>
  values.reduce((most, value, index) => Math.max(most, size(value, index)), 0);

describe.each(BACKENDS)('the errors that the manual states, in %s', (backend) => {
  test.each([
    ['sin', 4, 3e-7],
    ['cos', 4, 3e-7],
    ['sin', 1e4, 3e-7],
    ['cos', 1e4, 3e-7],
    ['sin', 1e5, 1e-6],
    ['cos', 1e5, 1e-6],
  ])('%s up to %d', (name, range, error) => {
    const angles = spread(-range, range);
    const results = evaluate(backend, `${name}(a)`, angles);
    expect(greatest(results, (result, row) => Math.abs(result - Math[name](angles[row])))).toBeLessThan(error);
  });

  test('sin and cos stay within 1, at their peaks and at any angle', () => {
    for (const angles of [spread(1.569, 1.573), spread(-1e9, 1e9), spread(-3e38, 3e38)]) {
      expect(greatest(evaluate(backend, 'max(abs(sin(a)), abs(cos(a)))', angles), Math.abs)).toBeLessThanOrEqual(1);
    }
  });

  test('atan2', () => {
    const [y, x] = [spread(-50, 50), spread(-50, 50, Math.SQRT2)];
    const results = evaluate(backend, 'atan2(a, b)', y, x);
    expect(greatest(results, (result, row) => Math.abs(result - Math.atan2(y[row], x[row])))).toBeLessThan(4e-7);
  });

  test.each(['asin', 'acos', 'atan'])('%s', (name) => {
    for (const values of [spread(-1, 1), name === 'atan' ? spread(-100, 100) : spread(0.999, 1)]) {
      const results = evaluate(backend, `${name}(a)`, values);
      expect(greatest(results, (result, row) => Math.abs(result - Math[name](values[row])))).toBeLessThan(4e-7);
    }
  });

  test('tan', () => {
    const angles = spread(-1e4, 1e4).map((angle) => (Math.abs(Math.tan(angle)) < 1e5 ? angle : 0));
    const error = (result, row) => Math.abs(result - Math.tan(angles[row])) / (1 + Math.tan(angles[row]) ** 2);
    expect(greatest(evaluate(backend, 'tan(a)', angles), error)).toBeLessThan(4e-7);
  });

  test('log', () => {
    for (const values of [spread(0.5, 2), spread(-103, 88).map(Math.exp)]) {
      const error = (result, row) => Math.abs(result / Math.log(values[row]) - 1) || 0;
      expect(greatest(evaluate(backend, 'log(a)', values), error)).toBeLessThan(3e-7);
    }
  });

  test.each([
    [0.001, 1000, 4, 2e-6],
    [0.5, 2, 120, 2e-5],
    [0.99, 1.01, 8000, 2e-5],
    [1e-30, 1e30, 1.2, 2e-5],
  ])('pow, of %d to %d and exponents up to %d', (low, high, most, error) => {
    const [bases, exponents] = [spread(Math.log(low), Math.log(high)).map(Math.exp), spread(-most, most, Math.SQRT2)];
    const results = evaluate(backend, 'pow(a, b)', bases, exponents);
    expect(greatest(results, (result, row) => Math.abs(result / bases[row] ** exponents[row] - 1))).toBeLessThan(error);
  });

  test('exp', () => {
    const powers = spread(-85, 88.7);
    const results = evaluate(backend, 'exp(a)', powers);
    expect(greatest(results, (result, row) => Math.abs(result / Math.exp(powers[row]) - 1))).toBeLessThan(2e-7);
  });
});

describe.each(BACKENDS)('%s', (backend) => {
  const EDGES = [0, -0, 1 / 0, -1 / 0, Number.NaN];
  const pairsOf = (values: number[]) => [values.flatMap((a) => values.map(() => a)), values.flatMap(() => values)];

  test("zeros, infinities and NaN give what Math's functions give", () => {
    const [y, x] = pairsOf(EDGES);
    const rounded = (values: Iterable<number>) => [...values].map((value) => value && Number(value.toFixed(5)));
    expect(rounded(evaluate(backend, 'atan2(a, b)', y, x))).toEqual(rounded(y.map((a, row) => Math.atan2(a, x[row]))));
    expect([...evaluate(backend, 'exp(a)', [...EDGES, 89, -200])]).toEqual([...EDGES.map(Math.exp), 1 / 0, 0]);
    expect([...evaluate(backend, 'cos(a)', EDGES)]).toEqual(EDGES.map(Math.cos));
    expect([...evaluate(backend, 'sin(a)', [0, Math.PI / 2, 1e-20, 1 / 0])]).toEqual([
      0,
      1,
      Math.fround(1e-20),
      Number.NaN,
    ]);
  });

  test("powers that a float can hold are exact, and the edges of the other functions are Math's", () => {
    const near = (values: Iterable<number>) => [...values].map((value) => value && Number(value.toPrecision(5)));
    const [a, b] = pairsOf([...EDGES, 1, -1, 2, -2, 3, -3, 0.5, -0.5, 2.5, 200, -201]);
    expect(near(evaluate(backend, 'a ** b', a, b))).toEqual(near(a.map((base, row) => Math.fround(base ** b[row]))));
    expect([...evaluate(backend, 'a ** b', [2, 2, 3, 10, -5, 81], [100, -9, 15, 10, 3, 0.5])]).toEqual([
      2 ** 100,
      2 ** -9,
      3 ** 15,
      1e10,
      -125,
      9,
    ]);
    const values = [...EDGES, 1, -1, 1.5, -1.5];
    for (const name of ['log', 'asin', 'acos', 'atan', 'sign', 'trunc']) {
      expect(near(evaluate(backend, `Math.${name}(a)`, values)), name).toEqual(near(values.map(Math[name])));
    }
  });

  test('% is exact, however large the quotient', () => {
    const sizes = [1e-45, 3e-39, 1e-20, 0.1, 0.3, 1, 3, 6.2831855, 16777215, 268435440, 3e9, 1.7e19, 3.4e38];
    const [a, b] = pairsOf([...EDGES, ...sizes, ...sizes.map((size) => -size)].map(Math.fround));
    expect([...evaluate(backend, 'a % b', a, b)]).toEqual(a.map((value, row) => value % b[row]));
  });

  test.each(['a / a', '-(a / a)', 'sqrt(a - 1)', 'b', 'b + 1', 'sin(b)', 'NaN'])(
    '%s stores the one NaN',
    (expression) => {
      const odd = new Float32Array(new Int32Array(19).fill(0xffc12345).buffer);
      const { buffer, byteOffset } = evaluate(backend, expression, new Float32Array(19), odd);
      expect(new Set(new Int32Array(buffer, byteOffset, 19))).toEqual(new Set([0x7fc00000]));
    },
  );
});
