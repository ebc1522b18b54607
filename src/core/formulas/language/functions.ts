import {
  add,
  and,
  apply,
  divide,
  float,
  integer,
  leaf,
  less,
  multiply,
  type Node,
  or,
  subtract,
} from '../program/graph.js';
import { RANDOM_KEY, RANDOM_OFFSET } from '../program/inputs.js';
import { atan2, cos, exp, sin } from './approximations.js';
import { extreme, magnitude, rounded } from './arithmetic.js';
import { floatOf, type Numeric, numeric } from './numbers.js';
import { packed, type Value } from './values.js';

export interface FormulaFunction {
  /** The arguments, for errors. */
  readonly takes: string;
  readonly fewest: number;
  readonly most: number;
  /** `Math` has one of this name. */
  readonly inMath: boolean;
  /** `draw` gives a new random number each time. */
  call(operands: Numeric[], draw: () => Node): Value;
}

const FLOAT_PRECISION_BITS = 24;

/** From 0 up to 1, as a function of the row's place in the sequence. Each `site` in a formula has a sequence of its own. */
export function randomNumber(site: number): Node {
  const start = apply('hash', apply('addIntegers', leaf('input', RANDOM_KEY), apply('hash', integer(site))));
  const place = apply('addIntegers', leaf('row'), apply('addIntegers', leaf('input', RANDOM_OFFSET), start));
  const fraction = and(apply('hash', place), integer(2 ** FLOAT_PRECISION_BITS - 1));
  return multiply(apply('toFloat', fraction), 2 ** -FLOAT_PRECISION_BITS);
}

/** `takes` lists the arguments. One in brackets is optional, and "…" allows any more. */
function define(takes: string, inMath: boolean, call: FormulaFunction['call']): FormulaFunction {
  const names = takes ? takes.split(', ') : [];
  const fewest = names.filter((name) => /^\w/.test(name)).length;
  return { takes, fewest, most: names.includes('…') ? Number.POSITIVE_INFINITY : names.length, inMath, call };
}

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
      sqrt: math('x', (x) => apply('sqrt', x)),
      fround: math('x', (x) => x),
      hypot: math('a, b, …', hypot),
      sin: math('angle', sin),
      cos: math('angle', cos),
      atan2: math('y, x', atan2),
      exp: math('x', exp),
      clamp: define('x, low, high', false, ([x, low, high]) => extreme('min', extreme('max', x, low), high)),
      mix: extra('from, to, t', (from, to, t) => add(from, multiply(subtract(to, from), t))),
      smoothstep: extra('from, to, x', smoothstep),
      random: define('', true, (_, draw) => numeric(draw())),
      rgba: define('red, green, blue, [alpha]', false, (channels) => rgba(channels.map(floatOf))),
    }),
  ))();
