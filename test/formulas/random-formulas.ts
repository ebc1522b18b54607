// Seeded random formulas.

import fc from 'fast-check';

export const SCHEMA = {
  x: Float32Array,
  y: Float32Array,
  z: Float32Array,
  i8: Int8Array,
  u8: Uint8Array,
  c8: Uint8ClampedArray,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
};
export const PARAMETERS = ['p', 'q'];

const NUMBER_COLUMNS = Object.keys(SCHEMA).filter((name) => name !== 'u32');
const NAMES = [...NUMBER_COLUMNS, ...PARAMETERS, 'x', 'y', 'z', 'a', 'b'];
const LITERALS = '0 1 2 0.5 .1 3. 255 1e3 2.5e-3 0x1f 16777217 2147483648 1e10 3e38 1e-42 PI Infinity NaN true false';
const OPERATORS = '+ - * / % + - * < <= > >= == != && || & | ^ << >> >>>';

const EXACT_FUNCTIONS = {
  abs: 1,
  min: 2,
  max: 2,
  floor: 1,
  ceil: 1,
  round: 1,
  trunc: 1,
  sign: 1,
  sqrt: 1,
  hypot: 2,
  clamp: 3,
  mix: 3,
  smoothstep: 3,
};
const OWN_FUNCTIONS = {
  sin: 1,
  cos: 1,
  atan2: 2,
  exp: 1,
  log: 1,
  pow: 2,
  tan: 1,
  asin: 1,
  acos: 1,
  atan: 1,
  imul: 2,
  random: 0,
};

const words = (text: string) => fc.constantFrom(...text.split(' '));
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(' '));

/** What games write, and the back ends have short cuts for. Chance alone would seldom make these shapes. */
function idioms(value, statement) {
  const float = words('x y z');
  const uniform = words('p q p q 0 1 -1 0.5 8 200 -30 Infinity NaN');
  const comparison = words('< <= > >=');
  const square = fc
    .oneof(float, joined('(', float, '-', uniform, ')'), joined('(', uniform, '-', float, ')'))
    .map((side) => `${side} * ${side}`);
  const distance = joined('hypot(', float, ',', value, ')', fc.constantFrom('', '', '+ 1', '- 50', '+ Infinity'));
  const test = fc.oneof(
    joined(float, words('< <= > >= == !='), uniform),
    joined(distance, comparison, uniform),
    joined(uniform, comparison, distance),
    joined(square, '+', square, comparison, uniform),
    fc.tuple(uniform, float, uniform).map(([low, name, high]) => `${low} <= ${name} && ${name} <= ${high}`),
  );
  const tests = fc.oneof(test, test, joined(test, words('&& ||'), test), joined('!(', test, ')'));
  const update = joined(float, words('+= -= *='), fc.oneof(uniform, float, joined(float, '*', uniform)), ';');
  const costly = joined(words('x y z x y z i32 u8 a'), words('= += -='), float, '%', value, ';');
  const channel = fc.oneof(
    uniform,
    joined(words('min( max('), float, '/ 300,', uniform, ')'),
    joined('clamp(', float, ', 0, 1)'),
  );
  const body = fc
    .array(fc.oneof(update, costly, costly, statement), { minLength: 1, maxLength: 3 })
    .map((all) => all.join(' '));
  return fc.oneof(
    update,
    joined(float, '=', float, ';'),
    joined(float, '=', fc.oneof(joined(square, '+', square), fc.constant('hypot(x / 7, y / 3)')), ';'),
    joined('if (', tests, ') kill();'),
    { arbitrary: joined('if (', tests, ') {', body, '}'), weight: 3 },
    joined('if (', tests, ') {', body, '} else {', body, '}'),
    joined('u32 = rgba(', channel, ',', channel, ',', channel, ',', channel, ');'),
  );
}

/** With `exact`, only functions whose bits JavaScript can work out. Brackets are rare, so that precedence decides. */
export function formulas(exact: boolean, idiomatic: boolean) {
  const functions = Object.entries({ ...EXACT_FUNCTIONS, ...(!exact && OWN_FUNCTIONS) });
  const { block, value, statement } = fc.letrec((tie) => {
    const value = tie('value');
    const list = (length) => fc.array(value, { minLength: length, maxLength: length }).map(String);
    const target = fc.constantFrom(...NUMBER_COLUMNS, 'x', 'y', 'a', 'b');
    return {
      value: fc.oneof(
        { maxDepth: 4, depthIdentifier: 'value' },
        { arbitrary: fc.constantFrom(...NAMES), weight: 3 },
        words(LITERALS),
        { arbitrary: joined(value, words(OPERATORS), value), weight: 5 },
        joined('(', value, ')'),
        joined(words('- + ! ~'), value),
        joined(value, '?', value, ':', value),
        { arbitrary: fc.oneof(...functions.map(([name, arity]) => joined(name, '(', list(arity), ')'))), weight: 3 },
      ),
      statement: fc.oneof(
        { maxDepth: 3, depthIdentifier: 'statement' },
        { arbitrary: joined(target, words('= = = += -= *= /= %= |= >>='), value, ';'), weight: 6 },
        joined(target, words('++ --'), ';'),
        joined('u32 =', fc.oneof(value, joined('rgba(', list(4), ')'), joined('(', value, ') ? u32 : i32')), ';'),
        joined('if (', value, ')', words('kill(); return;')),
        joined('if (', value, ')', tie('statement')),
        joined('if (', value, ') {', tie('block'), '} else', tie('statement')),
        joined('{ let b = x; // shadows\n', tie('block'), '}'),
      ),
      block: fc.array(tie('statement'), { minLength: 1, maxLength: 5 }).map((all) => all.join('\n')),
    };
  });
  const lines = fc.array(idioms(value, statement), { minLength: 1, maxLength: 4 }).map((all) => all.join('\n'));
  return (idiomatic ? lines : block).map((body) => `let a = y, b = 2\n${body}`);
}
