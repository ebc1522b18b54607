// What the language's values mean, in terms of the graph.

import type { ColumnType } from '../program/column-types.js';
import { and, apply, integer, less, type Node, not, select, shiftLeft, shiftRight } from '../program/graph.js';
import { Mistake } from './error.js';
import { bitsOf, chooseNumber, floatOf, type Numeric, numeric, unsigned, whole } from './numbers.js';

export type Value =
  | Numeric
  | { readonly kind: 'truth'; readonly node: Node }
  /** 32 bits that mean nothing as a number: a handle, or what `rgba()` gives. `what` names it in errors. */
  | { readonly kind: 'packed'; readonly node: Node; readonly what: string };

/** A column as the checker sees it. */
export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  readonly holdsHandles: boolean;
}

export const truth = (node: Node): Value => ({ kind: 'truth', node });
export const packed = (node: Node, what: string): Value => ({ kind: 'packed', node, what });

export function asNumber(value: Value, at: number): Numeric {
  if (value.kind === 'number') return value;
  if (value.kind === 'truth') return whole(and(value.node, integer(1)), 1, and(value.node, 1));
  throw new Mistake(at, `${value.what}, so it can only be compared with == or stored in a 32-bit integer column.`);
}

export const asBits = (value: Value): Node => (value.kind === 'packed' ? value.node : bitsOf(asNumber(value, 0)));

/** As in JavaScript, 0 and NaN are false. */
export function asTruth(value: Value): Node {
  if (value.kind === 'number') return less(0, apply('abs', floatOf(value)));
  return value.kind === 'packed' ? not(apply('equalBits', value.node, integer(0))) : value.node;
}

/** `mask ? a : b` */
export function choose(mask: Node, a: Value, b: Value): Value {
  if (a.kind === 'truth' && b.kind === 'truth') return truth(select(mask, a.node, b.node));
  const bits = select(mask, asBits(a), asBits(b));
  if (a.kind === 'packed') return packed(bits, a.what);
  if (b.kind === 'packed') return packed(bits, b.what);
  return chooseNumber(mask, asNumber(a, 0), asNumber(b, 0));
}

/** The value of a column whose element is `node`. */
export function fromColumn({ name, type, holdsHandles }: Column, node: Node): Value {
  if (type.kind === 'float') return numeric(node);
  if (holdsHandles) return packed(node, `"${name}" holds handles`);
  if (type.name === 'Uint32Array') return { ...unsigned(node), isPattern: true };
  return whole(node, 2 ** (8 * type.bytes));
}

const isComputed = (value: Value): boolean =>
  value.kind === 'number' && (!value.bits || ['add', 'subtract', 'multiply'].includes(value.node.kind));

/** The element that the column's typed array would hold after storing `value`. */
export function toColumn({ name, type, holdsHandles }: Column, value: Value, at: number): Node {
  if (holdsHandles && isComputed(value)) {
    throw new Mistake(at, `"${name}" holds handles, which cannot be computed. Copy one from a column or a parameter.`);
  }
  if (type.bytes === 4 && type.kind !== 'float') return asBits(value);
  const number = asNumber(value, at);
  if (type.kind === 'float') return floatOf(number);
  if (type.kind === 'clamped') return apply('toByte', apply('roundToEven', floatOf(number)));
  const spare = 32 - 8 * type.bytes;
  return type.kind === 'signed'
    ? shiftRight(shiftLeft(bitsOf(number), spare), spare)
    : and(bitsOf(number), integer(-1 >>> spare));
}
