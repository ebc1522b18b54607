// sin, exp and their kin from plain arithmetic. `Math`'s differ between engines; these have the same bits everywhere.
// Each polynomial but the logarithm's is the one of its degree with the least greatest error on its range.

import {
  abs,
  add,
  and,
  apply,
  divide,
  equal,
  float,
  integer,
  less,
  multiply,
  type Node,
  or,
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
/** The series of atanh, which is half of the logarithm of (1 + x) / (1 - x). */
const INVERSE_TANH = [1 / 3, 1 / 5, 1 / 7, 1 / 9];

/** An exponent below 2^7 is done by multiplying, so `2 ** 10` and `x ** 2` are exact. */
const EXPONENT_BITS = [0, 1, 2, 3, 4, 5, 6];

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

export function log(x: Node): Node {
  // Floats below 2^-126 have no exponent of their own, until they are scaled up.
  const isTiny = less(x, 2 ** -126);
  const scaled = select(isTiny, multiply(x, 2 ** FLOAT_FRACTION_BITS), x);
  // x is 2^power * rest, with the rest between the root of 1/2 and that of 2.
  const power = shiftRight(apply('subtractIntegers', scaled, Math.SQRT1_2), FLOAT_FRACTION_BITS);
  const rest = apply('subtractIntegers', scaled, shiftLeft(power, FLOAT_FRACTION_BITS));
  const count = subtract(apply('toFloat', power), and(isTiny, FLOAT_FRACTION_BITS));
  const ofRest = multiply(oddPolynomial(divide(subtract(rest, 1), add(rest, 1)), INVERSE_TANH), 2);
  const result = LN2_PARTS.reduceRight((sum, part) => add(multiply(count, part), sum), ofRest);
  // The root is what the logarithm is for Infinity, for NaN and below 0.
  const atEdge = select(equal(x, 0), Number.NEGATIVE_INFINITY, apply('sqrt', x));
  return select(and(less(0, x), less(x, Number.POSITIVE_INFINITY)), result, atEdge);
}

export function pow(base: Node, exponent: Node): Node {
  const size = abs(base);
  const whole = and(less(abs(exponent), 2 ** EXPONENT_BITS.length), apply('trunc', exponent));
  const times = apply('saturate', abs(whole));
  let [product, square] = [float(1), size];
  for (const bit of EXPONENT_BITS) {
    product = select(shiftRight(shiftLeft(times, 31 - bit), 31), multiply(product, square), product);
    square = multiply(square, square);
  }
  const rest = subtract(exponent, whole);
  const ofRest = select(
    equal(rest, 0),
    1,
    select(equal(rest, 0.5), apply('sqrt', size), exp(multiply(rest, log(size)))),
  );
  const result = multiply(select(less(whole, 0), divide(1, product), product), ofRest);
  const fractionOf = (x: Node): Node => abs(subtract(x, apply('trunc', x)));
  const sign = and(equal(fractionOf(multiply(exponent, 0.5)), 0.5), and(base, integer(SIGN_BIT)));
  const isNotReal = and(less(0, fractionOf(exponent)), and(less(base, 0), less(size, Number.POSITIVE_INFINITY)));
  // A mask of all ones is a NaN.
  return or(apply('xor', result, sign), isNotReal);
}
