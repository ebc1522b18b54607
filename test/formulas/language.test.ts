import fc from 'fast-check';
import { compileKernel, FormulaError, HandleArray, packColor } from 'framemem';
import { describe, expect, test } from 'vitest';
import { formulas, PARAMETERS, SCHEMA } from './random-formulas.js';
import { arenaFor, BACKENDS, poolOf } from './tables.js';

const COLUMNS = {
  x: Float32Array,
  life: Float32Array,
  frame: Uint8Array,
  hits: Int32Array,
  color: Uint32Array,
  target: HandleArray,
  other: HandleArray,
  time: Float64Array,
};

function mistakeIn(text: string, table = poolOf(arenaFor('javascript'), COLUMNS, 1), parameters = ['dt']) {
  try {
    compileKernel(table, parameters, text);
  } catch (error) {
    if (error instanceof FormulaError) return error;
    throw error;
  }
}

describe.each(BACKENDS)('%s', (backend) => {
  function run(text: string, ...given: number[]) {
    const pool = poolOf(arenaFor(backend), COLUMNS, 1);
    const kernel = compileKernel(pool, ['p', 'q'].slice(0, given.length), text);
    expect(kernel.backend).toBe(backend);
    kernel(...given);
    return Object.fromEntries(Object.entries(pool.columns).map(([name, column]) => [name, column[0]]));
  }

  test.each([
    ['', { x: 0 }],
    ['\uFEFFx = 1 // one\r\nlife = 2 /* two\r\n*/ frame = 3', { x: 1, life: 2, frame: 3 }],
    ['x = 1\n + 2\n ++life', { x: 3, life: 1 }],
    ['x = frame = life = 2.5', { x: 2.5, frame: 2, life: 2.5 }],
    ['x = 1_000 + 0x1_0 + 0b11 + 0o7 + 1e+1', { x: 1036 }],
    ['x = Math.max(1, 5, 3,) + Math.hypot(2, 3, 6) + Math.floor(Math.PI)', { x: 15 }],
    ['if (0) x = 1; else if (x === 0) x = 2; else x = 3', { x: 2 }],
    ['frame = 259.9; x = frame; hits = -2.5', { frame: 3, x: 3, hits: -2 }],
    ['color = 0xff8040c1; color += 1; frame = color; x = color', { color: 0xff8040c2, frame: 0xc2, x: 0xff804100 }],
    ['x = 2 ** 3 ** 2; life = 2 ** -1; life **= 2', { x: 512, life: 0.25 }],
    [
      'hits = 1 | 2 ^ 7 & 12 << 0 + 1 >> 1; hits <<= 28; color = imul(hits, 3) >>> 0',
      { hits: 0x70000000, color: 0x50000000 },
    ],
    ['x = 1; if (x) return\nx = 2', { x: 1 }],
    ['x = twice(half, 12); function twice(f, x) { return f(f(x)); } function half(x) { return x / 2; }', { x: 3 }],
    ['let n = 0; const bump = by => { n += by; return n; }; x = 0 && bump(1); life = bump(2) + bump(3)', { life: 7 }],
    ['const max = 3, log = 2; x = max(max, log)', { x: 3 }],
    ['kill(); x = 1', { x: 1 }],
    ['hits = 16777217; if (x) hits += 1', { hits: 16777217 }],
    ['color = x ? 0 : 0xff8040c1; frame = color == 0xff8040c1', { color: 0xff8040c1, frame: 1 }],
    ['color = rgba(1, 0.6, 0.2)', { color: packColor(0xff9933) >>> 0 }],
    ['color = rgba(-1, 2, NaN, 0.3)', { color: packColor(0x00ff00, 0.3) >>> 0 }],
  ])('%j', (text, expected) => expect(run(text)).toMatchObject(expected));

  test('a colour or a handle arrives whole, and is compared by all of its bits', () => {
    const text = 'color = p; target = q; other = target; frame = (other == q) + 2 * (other != 268435457); x = !other';
    const [color, handle] = [0xff8040c1, 2 ** 28 + 3];
    expect(run(text, color, handle)).toMatchObject({ color, target: handle, other: handle, frame: 3, x: 0 });
  });

  test('a formula near every limit compiles, and is right', () => {
    const terms = Array.from({ length: 2400 }, (_, term) => term + 2);
    const text = `x = ${'('.repeat(190)}life${')'.repeat(190)} + ${terms.join(' + ')}`;
    expect(run(text).x).toBe(terms.reduce((sum, term) => sum + term));
  });
});

test('a mistake shows its line, a caret and the nearest name', () => {
  const error = mistakeIn('\r\n  life -= dt;\r\n  if (lief <= 0) kill();\r\n');
  expect(error).toMatchObject({ name: 'FormulaError', line: 3, column: 7 });
  expect(error.message.split('\n')).toEqual([
    'Kernel on Pool "pool", line 3: "lief" is not a column, a parameter or a local. Did you mean "life"?',
    '  if (lief <= 0) kill();',
    '      ^',
  ]);
});

// Each is marked where the caret must stand.
test.each([
  ['x = ▸sine(x)', 'no function "sine". Did you mean "sin"?'],
  ['x = ▸Math.clamp(x, 0, 1)', 'Did you mean "clamp"?'],
  ['x = ▸lerp(0, 1, x)', 'Did you mean "mix"?'],
  ['x = ▸noise(x)', 'no function "noise". Choose from: abs, min, max,'],
  ['x = ▸speed', 'Choose from: x, life, frame,'],
  ['frame = ▸rgba(1, 1, 1)', 'packed colour'],
  ['target = dt ▸+ 1', 'cannot be computed'],
  ['x = ▸mix(1, 2)', 'mix(from, to, t) cannot take 2 arguments'],
  ['x = ▸random', 'Call it: random()'],
  ['x = ▸kill()', 'is a statement'],
  ['const f = () => x < 0 && ▸kill(); f()', 'as in "if (…) kill(…)"'],
  ['x ▸< 0 && kill()', 'To choose one, use if'],
  ['x ▸&& kill()', 'To choose one, use if'],
  ['if (▸--life < 0) kill()', 'statements of their own'],
  ['x = life▸++', 'statements of their own'],
  ['x = min(life▸--, 1)', 'statements of their own'],
  ['▸kil()', 'Did you mean "kill"?'],
  ['▸cosnt a = 1', 'Did you mean "const"?'],
  ['x = ▸index', 'not a column'],
  ['x = ▸constructor', 'not a column'],
  ['▸dt = 1', 'is a parameter'],
  ['const a = 1; ▸a++', 'is a const'],
  ['const ▸life = 1', 'is a column'],
  ['let a = 1, ▸a = 2', 'already declared'],
  ['let a = 1; { x = ▸a; let a = 2 }', 'before its declaration'],
  ['{ let inner = 1 } x = ▸inner', 'not a column'],
  ['let a▸;', 'a first value'],
  ['if (x ▸= 1) kill()', 'To compare, write "=="'],
  ['if (x) { kill()▸', 'Expected "}", but found the end'],
  ['x = 1 ▸life = 2', 'Expected ";"'],
  ['▸for (;;) {}', 'A loop is written for (const other of within('],
  ['x = -x ▸** 2', '(-a) ** b or -(a ** b)'],
  ['▸x[0] = 1', 'must be a typed array'],
  ['x = ▸010', 'not a number'],
  ['x = 1 ▸/* two', 'never closed'],
  ['x = ▸time', 'is a Float64Array'],
  ['x = ▸target', 'holds handles'],
  ['target = ▸other + 1', 'holds handles'],
  ['target = x ▸+ 1', 'cannot be computed'],
  ['let tint = 0; if (x) tint = rgba(1, 1, 1); x = abs(▸tint)', 'packed colour'],
])('%s', (marked, message) => {
  const error = mistakeIn(marked.replace('▸', ''));
  expect(error?.message).toContain(message);
  expect(error.column).toBe(marked.indexOf('▸') + 1);
});

test.each([
  ['50000 characters', ' '.repeat(10_000_000)],
  ['200 deep', `x = ${'('.repeat(20_000)}`],
  ['200 deep', `x = ${'!'.repeat(20_000)}`],
  ['200 deep', `x = ${'x ? 1 : '.repeat(5000)}`],
  ['200 deep', '{'.repeat(20_000)],
  ['200 deep', 'if (x) x++; else '.repeat(2000)],
  ['5000 operations', `x = x${'+x'.repeat(20_000)}`],
  ['5000 operations', 'x **= life;'.repeat(4000)],
  ['5000 operations', 'x = sin(x);'.repeat(300)],
])('text past the limit of %s is refused in a short message', (limit, text) => {
  const { message } = mistakeIn(text);
  expect(message).toContain(limit);
  expect(message.length).toBeLessThan(400);
});

test('any text compiles to a loop that runs, or gets an error that points into it', () => {
  const pieces =
    '( ) { } , ; ? : = += ++ - ! && . / * // /* */ \n 1 0x 1e x u32 p if else let const kill sin Math é 😀';
  const piece = fc.oneof(fc.constantFrom(...pieces.split(' ')), fc.string({ unit: 'binary', maxLength: 2 }));
  const damaged = fc
    .tuple(formulas(false), fc.nat(), fc.nat(3), piece)
    .map(([text, at, cut, added]) => text.slice(0, at % text.length) + added + text.slice((at % text.length) + cut));
  const soup = fc.array(piece, { maxLength: 12 }).map((all) => all.join(' '));
  const table = poolOf(arenaFor('simd'), SCHEMA, 5);
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.oneof(damaged, soup), (text) => {
      const error = mistakeIn(text, table, PARAMETERS);
      outcomes.add(error?.name);
      if (error) return void expect(error.message).toMatch(/^Kernel on Pool "pool", line \d+: .+\^$/s);
      const kernel = compileKernel(table, PARAMETERS, text);
      kernel(1, 2);
      expect(kernel.backend).toBe('simd');
    }),
    { seed: 13, numRuns: 5 * Number(process.env.FORMULA_RUNS ?? 150) },
  );
  expect(outcomes).toEqual(new Set([undefined, 'FormulaError']));
});
