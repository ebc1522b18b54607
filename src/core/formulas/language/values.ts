// What the language's values mean, in terms of the graph.

import type { ColumnType } from '../program/column-types.js';
import { and, apply, float, integer, less, type Node, not, select, shiftLeft, shiftRight } from '../program/graph.js';
import { Mistake } from './error.js';

export type Value =
  /** `bits` is what an integer column stores for it, where that is known better than through the float. */
  | { readonly kind: 'number'; readonly node: Node; readonly bits?: Node }
  | { readonly kind: 'truth'; readonly node: Node }
  /** 32 bits that a float cannot hold, such as a colour or a handle. `what` names it in errors. */
  | { readonly kind: 'packed'; readonly node: Node; readonly what: string };

/** A column as the checker sees it. */
export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  readonly holdsHandles: boolean;
}

export const number = (node: Node, bits?: Node): Value => ({ kind: 'number', node, bits });
export const truth = (node: Node): Value => ({ kind: 'truth', node });
export const packed = (node: Node, what: string): Value => ({ kind: 'packed', node, what });

export const literal = (value: number): Value => number(float(value), integer(value));

export function asNumber(value: Value, at: number): Node {
  if (value.kind !== 'packed') return value.kind === 'truth' ? and(value.node, 1) : value.node;
  throw new Mistake(
    at,
    `${value.what}, which 32-bit floats would damage. It can only be compared with == or stored in a 32-bit integer column.`,
  );
}

export function asBits(value: Value): Node {
  if (value.kind === 'number') return value.bits ?? apply('wrap', value.node);
  return value.kind === 'truth' ? and(value.node, integer(1)) : value.node;
}

/** As in JavaScript, 0 and NaN are false. */
export function asTruth({ kind, node }: Value): Node {
  if (kind === 'number') return less(0, apply('abs', node));
  return kind === 'packed' ? not(apply('equalBits', node, integer(0))) : node;
}

const isComputed = (value: Value): boolean => value.kind === 'number' && !value.bits;

/** `mask ? a : b`. Rows that keep an integer keep all of its bits. */
export function choose(mask: Node, a: Value, b: Value): Value {
  if (a.kind === 'truth' && b.kind === 'truth') return truth(select(mask, a.node, b.node));
  const bits = select(mask, asBits(a), asBits(b));
  if (a.kind === 'packed') return packed(bits, a.what);
  if (b.kind === 'packed') return packed(bits, b.what);
  return number(select(mask, asNumber(a, 0), asNumber(b, 0)), isComputed(a) && isComputed(b) ? undefined : bits);
}

/** The value of a column whose element is `node`. */
export function fromColumn({ name, type, holdsHandles }: Column, node: Node): Value {
  if (type.kind === 'float') return number(node);
  if (holdsHandles) return packed(node, `"${name}" holds handles`);
  if (type.name === 'Uint32Array')
    return packed(node, `"${name}" is a Uint32Array, for colours (count in an Int32Array)`);
  return number(apply('toFloat', node), node);
}

/** The element that the column's typed array would hold after storing `value`. */
export function toColumn({ name, type, holdsHandles }: Column, value: Value, at: number): Node {
  if (type.kind === 'float') return asNumber(value, at);
  if (type.kind === 'clamped') return apply('toByte', apply('roundToEven', asNumber(value, at)));
  if (holdsHandles && isComputed(value)) {
    throw new Mistake(at, `"${name}" holds handles, which cannot be computed. Copy one from a column or a parameter.`);
  }
  if (type.bytes === 4) return asBits(value);
  if (value.kind === 'packed') asNumber(value, at);
  const spare = 32 - 8 * type.bytes;
  return type.kind === 'signed'
    ? shiftRight(shiftLeft(asBits(value), spare), spare)
    : and(asBits(value), integer(-1 >>> spare));
}
