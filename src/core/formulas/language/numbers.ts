// A number in a formula is a 32-bit float, which holds every whole number only up to 2^24. So one that may be an integer
// is also worked out as 32 bits. Whichever of the two the formula never needs is dropped when the graph is simplified.

import {
  and,
  apply,
  float,
  integer,
  less,
  lessOrEqual,
  multiply,
  type Node,
  select,
  shiftRightUnsigned,
  subtract,
} from '../program/graph.js';

/** From this size on, floats skip whole numbers. */
export const LARGE = 0x1000000;

export interface Numeric {
  readonly kind: 'number';
  /** Read it through `floatOf`: that of a wide whole number may have lost its low bits. */
  readonly node: Node;
  /** What an `Int32Array` would store for it. Missing if it was computed from floats alone. */
  readonly bits?: Node;
  /** Its size is at most this. */
  readonly limit: number;
  /** It is known to have no fraction, and to be finite. */
  readonly isWhole?: boolean;
  /** It comes from integers and arguments alone, so it is whole in any call whose arguments are. */
  readonly isOfIntegers?: boolean;
  /** It comes from an integer that may be `LARGE`, so even its sum with a float keeps the low bits. */
  readonly isWide?: boolean;
  /** It may be a colour, which is written with a sign or without one. So `==` compares only the bits. */
  readonly isPattern?: boolean;
}

export const numeric = (node: Node, bits?: Node, isWide?: boolean): Numeric => ({
  kind: 'number',
  node,
  bits,
  limit: Number.POSITIVE_INFINITY,
  isWide,
});

export const whole = (bits: Node, limit = 2 ** 31, node = apply('toFloat', bits)): Numeric => ({
  ...numeric(node, bits, limit >= LARGE),
  limit,
  isWhole: true,
  isOfIntegers: true,
});

/** A number that the caller gives, with or without a fraction. */
export const argument = (node: Node, bits: Node): Numeric => ({ ...numeric(node, bits), isOfIntegers: true });

/** Both halves and the product are exact, so only the sum rounds. */
export function unsigned(bits: Node): Numeric {
  const [high, low] = [shiftRightUnsigned(bits, 16), and(bits, integer(0xffff))].map((half) => apply('toFloat', half));
  return whole(bits, 2 ** 32, apply('add', multiply(high, 0x10000), low));
}

export const literal = (value: number): Numeric => ({
  ...numeric(float(value), integer(value), Number.isSafeInteger(value) && Math.fround(value) !== value),
  limit: Number.isNaN(value) ? 0 : Math.abs(value),
  isWhole: Number.isSafeInteger(value),
  isOfIntegers: Math.trunc(value) === value,
});

export const bitsOf = ({ node, bits }: Numeric): Node => bits ?? apply('wrap', node);

export const isLarge = (node: Node): Node => lessOrEqual(LARGE, apply('abs', node));

/** Whether `node` is just `bits` as a signed integer. */
export const isInt32 = ({ node, bits }: Numeric): boolean => bits !== undefined && node.kind === 'toFloat';

/** Whether it may be an integer whose float has lost the low digits. */
export const mayBeLargeInteger = ({ isOfIntegers, limit }: Numeric): boolean => Boolean(isOfIntegers) && limit >= LARGE;

/** The float of a whole number, from its exact `bits`. Where those have overflowed, the `rough` float is kept. */
export function refine(rough: Node, bits: Node): Node {
  const exact = apply('toFloat', bits);
  const error = apply('abs', subtract(rough, exact));
  // An equal float is kept too, since it may be -0.
  return select(and(less(0, error), less(error, 2 ** 31)), exact, rough);
}

export const floatOf = (value: Numeric): Node =>
  value.isWhole && value.isWide && !isInt32(value) ? refine(value.node, bitsOf(value)) : value.node;

/** Whether an operation on the two keeps the low bits of a large result. */
export const keepsBits = (a: Numeric, b: Numeric): boolean => Boolean(a.isWide || b.isWide || (a.bits && b.bits));

/** A number that is always one of the two. */
export const oneOf = (a: Numeric, b: Numeric, node: Node, bits: Node | undefined): Numeric => ({
  ...numeric(node, bits, a.isWide || b.isWide),
  limit: Math.max(a.limit, b.limit),
  isWhole: a.isWhole && b.isWhole,
  isOfIntegers: a.isOfIntegers && b.isOfIntegers,
  isPattern: a.isPattern || b.isPattern,
});

/** `mask ? a : b` */
export function chooseNumber(mask: Node, a: Numeric, b: Numeric): Numeric {
  const node = a.isWhole && b.isWhole ? select(mask, a.node, b.node) : select(mask, floatOf(a), floatOf(b));
  return oneOf(a, b, node, (a.bits ?? b.bits) && select(mask, bitsOf(a), bitsOf(b)));
}
