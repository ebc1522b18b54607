// sin, cos, atan2 and exp from plain arithmetic. `Math`'s differ between engines; these have the same bits everywhere.
// Each polynomial is the one of its degree with the least greatest error on its range.

import {
  add,
  and,
  apply,
  divide,
  float,
  integer,
  less,
  multiply,
  type Node,
  select,
  shiftLeft,
  shiftRight,
  subtract,
} from '../program/graph.js';

/** Adding this rounds a float below 2^22 to a whole number, which then stands in the sum's lowest bits. */
const ROUNDER = 1.5 * 2 ** 23;
const SIGN_BIT = 1 << 31;
const FLOAT_BIAS = 127;
const FLOAT_FRACTION_BITS = 23;

// Constants in parts. All but the last part have so few bits that their whole multiples are exact.
const PI_PARTS = [3.140625, 0.00096893310546875, -1.2795157e-6];
const LN2_PARTS = [0.693359375, -2.1219444e-4];

/** A little over PI / 2, because the count of half turns is rounded. */
const SINE_RANGE = 1.59;
const SINE = [-0.16666657, 0.008333004, -0.0001980548, 2.5972881e-6];
const COSINE = [1, -0.49999925, 0.041663792, -0.0013854336, 2.3156446e-5];
const ARCTANGENT = [-0.3333166, 0.19962709, -0.13976602, 0.09794276, -0.057774026, 0.023040352, -0.0043554436];
const EXPONENTIAL = [1, 1, 0.49999994, 0.16666521, 0.041668262, 0.008368679, 0.0013821194];

/** The coefficients start with the constant term. */
function polynomial(x: Node, [first, ...rest]: number[]): Node {
  return rest.length === 0 ? float(first) : add(multiply(polynomial(x, rest), x), first);
}

/** `x + x³ * polynomial(x²)`, which stays exact for a tiny x. */
function oddPolynomial(x: Node, coefficients: number[]): Node {
  const square = multiply(x, x);
  return add(multiply(multiply(x, square), polynomial(square, coefficients)), x);
}

const within = (x: Node, low: number, high: number): Node => apply('atMost', apply('atLeast', x, low), high);

/** Takes the nearest whole multiple of a constant from `x`. The low bits of `count` say which. */
function reduce(x: Node, parts: number[]): { count: Node; rest: Node } {
  const count = add(multiply(x, 1 / parts.reduce((sum, part) => sum + part)), ROUNDER);
  const multiple = subtract(count, ROUNDER);
  return { count, rest: parts.reduce((rest, part) => add(multiply(multiple, -part), rest), x) };
}

/** The sine and the cosine of one angle share all but their polynomials. Each half turn flips their signs. */
function wave(angle: Node, nearZero: (rest: Node) => Node): Node {
  const { count, rest } = reduce(angle, PI_PARTS);
  return apply('xor', nearZero(within(rest, -SINE_RANGE, SINE_RANGE)), shiftLeft(count, 31));
}

export const sin = (angle: Node): Node => wave(angle, (rest) => oddPolynomial(rest, SINE));

export const cos = (angle: Node): Node => wave(angle, (rest) => polynomial(multiply(rest, rest), COSINE));

export function atan2(y: Node, x: Node): Node {
  const [height, width] = [apply('abs', y), apply('abs', x)];
  const isSteep = less(width, height);
  const slope = divide(select(isSteep, width, height), select(isSteep, height, width));
  // 0 / 0 counts as 0, and Infinity / Infinity as 1.
  const inOctant = oddPolynomial(select(apply('equal', width, height), and(less(0, width), 1), slope), ARCTANGENT);
  const inQuadrant = select(isSteep, subtract(Math.PI / 2, inOctant), inOctant);
  const size = select(shiftRight(x, 31), subtract(Math.PI, inQuadrant), inQuadrant);
  return apply('xor', size, and(y, integer(SIGN_BIT)));
}

export function exp(x: Node): Node {
  // Beyond these, the result is 0 or Infinity.
  const { count, rest } = reduce(within(x, -105, 89), LN2_PARTS);
  const powerOfTwo = (exponent: Node): Node =>
    shiftLeft(apply('addIntegers', exponent, integer(FLOAT_BIAS)), FLOAT_FRACTION_BITS);
  // In two halves, since the whole power may be too large or too small for a float.
  const halves = [count, apply('addIntegers', count, integer(1))].map((bits) => powerOfTwo(shiftRight(bits, 1)));
  return halves.reduce((product, half) => multiply(product, half), polynomial(rest, EXPONENTIAL));
}
