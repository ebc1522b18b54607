// Arithmetic that keeps integers exact. Below `LARGE`, every result is the one that floats alone would give.

import {
  abs,
  add,
  and,
  apply,
  integer,
  less,
  lessOrEqual,
  multiply,
  type Node,
  not,
  or,
  select,
  shiftRight,
  subtract,
} from '../program/graph.js';
import {
  bitsOf,
  floatOf,
  isInt32,
  isLarge,
  keepsBits,
  LARGE,
  mayBeLargeInteger,
  type Numeric,
  numeric,
  oneOf,
  refine,
  unsigned,
  whole,
} from './numbers.js';

const fractionOf = (node: Node): Node => subtract(node, apply('trunc', node));
const isInteger = (node: Node): Node => apply('equal', fractionOf(node), 0);
const negateBits = (bits: Node): Node => apply('subtractIntegers', integer(0), bits);
/** `bits`, negated where `sign` is negative. */
const signedAs = (sign: Node, bits: Node): Node => select(less(sign, 0), negateBits(bits), bits);

/** `bits` where `size` is large, and otherwise what the float `node` gives. Beyond 2^53, JavaScript loses bits too. */
const bitsIfLarge = (size: Node, bits: Node, node: Node): Node =>
  select(and(isLarge(size), less(abs(size), 2 ** 53)), bits, apply('wrap', node));

/** The bits that go with its float. An argument of 2.9999999999 has the bits of 2, but counts as 3. */
const wholePart = (value: Numeric): Node =>
  value.bits && !value.isWhole ? select(isLarge(value.node), value.bits, apply('wrap', value.node)) : bitsOf(value);

/** Marks the `result` of an operation on `a` and `b` as coming from integers alone, if both do. */
const resultOf = (a: Numeric, b: Numeric, limit: number, result: Numeric): Numeric =>
  a.isOfIntegers && b.isOfIntegers ? { ...result, limit, isOfIntegers: true } : result;

export const negated = (value: Numeric): Numeric => ({
  ...value,
  node: apply('negate', value.node),
  bits: value.bits && negateBits(value.bits),
});

export function sum(operation: 'add' | 'subtract', a: Numeric, b: Numeric): Numeric {
  const integers = apply(`${operation}Integers`, wholePart(a), wholePart(b));
  if (a.isWhole && b.isWhole) return whole(integers, a.limit + b.limit, apply(operation, a.node, b.node));
  const [x, y] = [floatOf(a), floatOf(b)];
  const node = apply(operation, x, y);
  if (!keepsBits(a, b)) return numeric(node);
  // Storing drops a fraction towards 0, so 9 - 0.5 is 8, though the whole parts give 9.
  const fraction = apply(operation, fractionOf(x), fractionOf(y));
  const borrow = and(less(multiply(fraction, node), 0), or(shiftRight(fraction, 31), integer(1)));
  const size = add(abs(x), abs(y));
  const bits = bitsIfLarge(size, apply('addIntegers', integers, borrow), node);
  const rough = resultOf(a, b, a.limit + b.limit, numeric(node, bits, a.isWide || b.isWide));
  if (!(rough.isWide || mayBeLargeInteger(rough))) return rough;
  // Two large integers may cancel, and leave only what their floats had lost.
  return { ...rough, node: select(isLarge(size), select(less(0, abs(fraction)), node, refine(node, integers)), node) };
}

export function product(a: Numeric, b: Numeric): Numeric {
  const [x, y] = [floatOf(a), floatOf(b)];
  const node = multiply(x, y);
  const integers = apply('multiplyIntegers', wholePart(a), wholePart(b));
  if (a.isWhole && b.isWhole) return whole(integers, a.limit * b.limit || 0, node);
  if (!keepsBits(a, b)) return numeric(node);
  const size = and(and(isInteger(x), isInteger(y)), node);
  return resultOf(a, b, a.limit * b.limit || 0, numeric(node, bitsIfLarge(size, integers, node)));
}

export function remainder(a: Numeric, b: Numeric): Numeric {
  const [x, y] = [floatOf(a), floatOf(b)];
  const node = apply('remainder', x, y);
  const limit = Math.min(a.limit, b.limit);
  if (!mayBeLargeInteger(a))
    return a.isOfIntegers && b.isOfIntegers ? resultOf(a, b, limit, numeric(node, apply('wrap', node))) : numeric(node);
  const [dividend, divisor] = [signedAs(x, bitsOf(a)), signedAs(y, wholePart(b))];
  const fits = (value: Node, size: Node): Node => less(subtract(abs(value), unsigned(size).node), 2 ** 31);
  const isExact = and(and(isLarge(x), fits(x, dividend)), and(and(isInteger(y), less(0, abs(y))), fits(y, divisor)));
  const size = apply('remainderOfUnsigned', dividend, divisor);
  const exact = or(unsigned(size).node, and(x, -0));
  const bits = select(isExact, signedAs(x, size), apply('wrap', node));
  return resultOf(a, b, limit, numeric(select(isExact, exact, node), bits, a.isWide));
}

/** A mask. Large integers whose floats are too near to tell apart are compared by their difference. */
export function compare(test: 'less' | 'lessOrEqual' | 'equal', a: Numeric, b: Numeric): Node {
  const [x, y] = [floatOf(a), floatOf(b)];
  if (test === 'equal' && (a.isPattern || b.isPattern || (isInt32(a) && isInt32(b)))) {
    const wholeness = [a, b].flatMap(({ isWhole, node }) => (isWhole ? [] : [isInteger(node)]));
    return wholeness.reduce((all, each) => and(all, each), apply('equalBits', bitsOf(a), bitsOf(b)));
  }
  if (!keepsBits(a, b) || Math.min(a.limit, b.limit) < LARGE) return apply(test, x, y);
  if (isInt32(a) && isInt32(b)) {
    // With the sign bit flipped, signed integers have the order of unsigned ones.
    const [first, second] = [a, b].map((value) => apply('xor', bitsOf(value), integer(1 << 31)));
    return test === 'less' ? apply('lessUnsigned', first, second) : not(apply('lessUnsigned', second, first));
  }
  const areNear = and(isLarge(x), lessOrEqual(abs(subtract(x, y)), 2 ** 30));
  const difference = apply('toFloat', apply('subtractIntegers', bitsOf(a), bitsOf(b)));
  return apply(test, select(areNear, difference, x), select(areNear, 0, y));
}

export function extreme(operation: 'min' | 'max', a: Numeric, b: Numeric): Numeric {
  const node = apply(operation, floatOf(a), floatOf(b));
  if (!keepsBits(a, b)) return numeric(node);
  const isFirst = operation === 'min' ? compare('less', a, b) : compare('less', b, a);
  const bits = select(isFirst, bitsOf(a), bitsOf(b));
  return oneOf(a, b, node, a.isWhole && b.isWhole ? bits : bitsIfLarge(node, bits, node));
}

export function magnitude(value: Numeric): Numeric {
  const node = floatOf(value);
  return { ...value, node: abs(node), bits: value.bits && signedAs(node, value.bits) };
}

/** A large number has no fraction to round. */
export function rounded(round: (node: Node) => Node, value: Numeric): Numeric {
  if (value.isWhole) return value;
  const node = round(value.node);
  const result = numeric(node, value.bits && bitsIfLarge(node, value.bits, node), value.isWide);
  return { ...result, isOfIntegers: value.isOfIntegers };
}
