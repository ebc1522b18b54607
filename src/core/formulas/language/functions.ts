import {
  abs,
  add,
  and,
  apply,
  divide,
  float,
  integer,
  less,
  multiply,
  type Node,
  nodeOf,
  or,
  select,
  subtract,
} from '../program/graph.js';
import { RANDOM_KEY, RANDOM_OFFSET } from '../program/inputs.js';
import { atan2, cos, exp, log, pow, sin } from './approximations.js';
import { extreme, magnitude, rounded } from './arithmetic.js';
import { Mistake } from './error.js';
import { bitsOf, floatOf, type Numeric, numeric, whole } from './numbers.js';
import type { Name } from './syntax.js';
import { packed, type Value } from './values.js';

export interface FormulaFunction {
  /** The arguments. One in brackets is optional, and "…" allows any more. */
  readonly takes: string;
  /** `Math` has one of this name. */
  readonly inMath: boolean;
  /** `draw` gives a new random number each time. */
  call(operands: Numeric[], draw: () => Node): Value;
}

const FLOAT_PRECISION_BITS = 24;

/**
 * From 0 up to 1, as a function of the row's place in the sequence. Each `site` in a formula has a sequence of its own.
 * In loops, the `others` that they have found make it differ from turn to turn.
 */
export function randomNumber(site: number, others: Node[]): Node {
  const start = apply('hash', apply('addIntegers', nodeOf('input', RANDOM_KEY), apply('hash', integer(site))));
  const place = apply('addIntegers', nodeOf('row'), apply('addIntegers', nodeOf('input', RANDOM_OFFSET), start));
  const bits = others.reduce((mixed, other) => apply('hash', apply('addIntegers', mixed, other)), apply('hash', place));
  const fraction = and(bits, integer(2 ** FLOAT_PRECISION_BITS - 1));
  return multiply(apply('toFloat', fraction), 2 ** -FLOAT_PRECISION_BITS);
}

export function requireArguments({ name, at }: Name, takes: string, count: number): void {
  const names = takes ? takes.split(', ') : [];
  const fewest = names.filter((each) => !/^[[…]/.test(each)).length;
  if (count >= fewest && (count <= names.length || names.includes('…'))) return;
  throw new Mistake(at, `${name}(${takes}) cannot take ${count} argument${count === 1 ? '' : 's'}.`);
}

const define = (takes: string, inMath: boolean, call: FormulaFunction['call']): FormulaFunction => ({
  takes,
  inMath,
  call,
});

const math = (takes: string, body: (...operands: Node[]) => Node): FormulaFunction =>
  define(takes, true, (operands) => numeric(body(...operands.map(floatOf))));

const extra = (takes: string, body: (...operands: Node[]) => Node): FormulaFunction => ({
  ...math(takes, body),
  inMath: false,
});

const rounding = (round: (x: Node) => Node): FormulaFunction => define('x', true, ([x]) => rounded(round, x));

const across = (operation: 'min' | 'max'): FormulaFunction =>
  define('a, b, …', true, (operands) => operands.reduce((a, b) => extreme(operation, a, b)));

const clamp = (x: Node, low: Node, high: Node): Node => apply('min', apply('max', x, low), high);

/** Halves go up, as with `Math.round`. */
function round(x: Node): Node {
  const above = apply('ceil', x);
  return subtract(above, and(less(x, subtract(above, 0.5)), 1));
}

const hypot = (...sides: Node[]): Node =>
  apply(
    'sqrt',
    sides.map((side) => multiply(side, side)).reduce((sum, square) => add(sum, square)),
  );

/** Of a right triangle whose longest side is 1. */
const otherSide = (x: Node): Node => apply('sqrt', multiply(subtract(1, x), add(1, x)));

function smoothstep(from: Node, to: Node, x: Node): Node {
  const t = clamp(divide(subtract(x, from), subtract(to, from)), float(0), float(1));
  return multiply(multiply(t, t), subtract(3, multiply(2, t)));
}

/** 0xAABBGGRR, as `packColor` gives. */
function rgba([red, green, blue, alpha = float(1)]: Node[]): Value {
  const bytes = [red, green, blue, alpha].map((x, index): Node => ({ ...apply('toChannel', x), detail: 8 * index }));
  return packed(bytes.reduce(or), 'rgba() gives a packed colour');
}

export const FUNCTIONS = /* @__PURE__ */ (() =>
  new Map(
    Object.entries({
      abs: define('x', true, ([x]) => magnitude(x)),
      min: across('min'),
      max: across('max'),
      floor: rounding((x) => apply('floor', x)),
      ceil: rounding((x) => apply('ceil', x)),
      round: rounding(round),
      trunc: rounding((x) => apply('trunc', x)),
      sign: math('x', (x) => select(less(0, abs(x)), or(and(x, -0), float(1)), x)),
      imul: define('a, b', true, ([a, b]) => whole(apply('multiplyIntegers', bitsOf(a), bitsOf(b)))),
      sqrt: math('x', (x) => apply('sqrt', x)),
      fround: math('x', (x) => x),
      hypot: math('a, b, …', hypot),
      sin: math('angle', sin),
      cos: math('angle', cos),
      tan: math('angle', (angle) => divide(sin(angle), cos(angle))),
      asin: math('x', (x) => atan2(x, otherSide(x))),
      acos: math('x', (x) => atan2(otherSide(x), x)),
      atan: math('x', (x) => atan2(x, float(1))),
      atan2: math('y, x', atan2),
      exp: math('x', exp),
      log: math('x', log),
      pow: math('base, exponent', pow),
      clamp: define('x, low, high', false, ([x, low, high]) => extreme('min', extreme('max', x, low), high)),
      mix: extra('from, to, t', (from, to, t) => add(from, multiply(subtract(to, from), t))),
      smoothstep: extra('from, to, x', smoothstep),
      random: define('', true, (_, draw) => numeric(draw())),
      rgba: define('red, green, blue, [alpha]', false, (channels) => rgba(channels.map(floatOf))),
    }),
  ))();
