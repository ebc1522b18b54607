// What the language's values mean, in terms of the graph.

import { holdsHandles } from '../../pool/handle.js';
import type { Rows } from '../../pool/rows.js';
import type { TypedArray } from '../../typed-arrays.js';
import { typeOfElements } from '../program/column-types.js';
import {
  ALWAYS,
  abs,
  and,
  apply,
  integer,
  less,
  NEVER,
  type Node,
  not,
  select,
  shiftLeft,
  shiftRight,
} from '../program/graph.js';
import { Mistake } from './error.js';
import { bitsOf, chooseNumber, floatOf, type Numeric, numeric, unsigned, whole } from './numbers.js';
import type { Place } from './syntax.js';

export interface Truth {
  readonly kind: 'truth';
  readonly node: Node;
  /** The `exists` of the rows that are not null where it is true, and of those that are not null where it is false. */
  readonly ifTrue: readonly Node[];
  readonly ifFalse: readonly Node[];
}

/** A row of a table, or null. */
export interface RowValue {
  readonly kind: 'row';
  /** Missing for `null` itself. */
  readonly table?: Rows;
  /** Its number, which is 0 where it is null. */
  readonly node: Node;
  /** The mask of where it is not null. */
  readonly exists: Node;
}

/** A value that may differ from row to row. */
export type Data = (
  | Numeric
  | Truth
  | RowValue
  /** 32 bits that mean nothing as a number: a handle, or what `rgba()` gives. `what` names it in errors. */
  | { readonly kind: 'packed'; readonly node: Node; readonly what: string }
) & {
  /** What it means in a test, if `&&` or `||` made it. */
  readonly asTest?: Truth;
};

/** What is known when the formula is compiled: an array, a table, a grid or a function. */
export interface Thing {
  readonly kind: 'thing';
  readonly name: string;
  readonly thing: unknown;
}

export type Value = Data | Thing;

/** A value, and the place that an error about it points to. */
export interface Placed {
  readonly value: Value;
  readonly at: Place;
}

/** A column or an outside array. */
export interface NamedArray {
  readonly name: string;
  readonly array: TypedArray;
}

export const NULL: RowValue = { kind: 'row', node: NEVER, exists: NEVER };

export const truth = (node: Node, ifTrue: readonly Node[] = [], ifFalse: readonly Node[] = []): Truth => ({
  kind: 'truth',
  node,
  ifTrue,
  ifFalse,
});
export const opposite = ({ node, ifTrue, ifFalse }: Truth): Truth => truth(not(node), ifFalse, ifTrue);
export const packed = (node: Node, what: string): Data => ({ kind: 'packed', node, what });

/** The formula's own row, whose columns it reads and writes at once. */
export const isOwnRow = (value: Value): boolean => value.kind === 'row' && value.node.kind === 'row';

export function asData({ value, at }: Placed): Data {
  if (value.kind !== 'thing') return value;
  throw new Mistake(
    at,
    `"${value.name}" is not a number. Index an array, call a function, follow() into a table, or search a grid.`,
  );
}

export function asNumber(placed: Placed): Numeric {
  const value = asData(placed);
  if (value.kind === 'number') return value;
  if (value.kind === 'truth') return whole(and(value.node, integer(1)), 1, and(value.node, 1));
  if (value.kind === 'row')
    throw new Mistake(placed.at, 'This is a row, not a number. Name one of its columns, or take its handle().');
  throw new Mistake(
    placed.at,
    `${value.what}, so it can only be compared with == or stored in a 32-bit integer column.`,
  );
}

export const asBits = (placed: Placed): Node =>
  placed.value.kind === 'packed' ? placed.value.node : bitsOf(asNumber(placed));

/** As in JavaScript, 0, NaN and null are false. */
export function asTruth(placed: Placed): Truth {
  const value = asData(placed);
  if (value.asTest) return value.asTest;
  if (value.kind === 'number') return truth(less(0, abs(floatOf(value))));
  if (value.kind === 'row') return truth(value.exists, [value.exists]);
  return value.kind === 'packed' ? truth(not(apply('equalBits', value.node, integer(0)))) : value;
}

function chooseRow(mask: Node, a: RowValue, b: RowValue, at: Place): RowValue {
  const table = a.table ?? b.table;
  if ((b.table ?? table) !== table || isOwnRow(a) || isOwnRow(b)) {
    throw new Mistake(at, 'A variable can hold only other rows, of one table.');
  }
  const exists = a.exists === b.exists ? a.exists : select(mask, a.exists, b.exists);
  return { kind: 'row', table, node: select(mask, a.node, b.node), exists };
}

/** `mask ? a : b` */
export function choose(mask: Node, a: Value, b: Value, at: Place): Data {
  if (a.kind === 'truth' && b.kind === 'truth') return truth(select(mask, a.node, b.node));
  if (a.kind === 'row' && b.kind === 'row') return chooseRow(mask, a, b, at);
  const [first, second] = [a, b].map((value) => ({ value, at }));
  const what = a.kind === 'packed' ? a.what : b.kind === 'packed' && b.what;
  if (what) return packed(select(mask, asBits(first), asBits(second)), what);
  return chooseNumber(mask, asNumber(first), asNumber(second));
}

/** The value of an element whose bits are `node`. */
export function fromElement({ name, array }: NamedArray, node: Node): Data {
  const type = typeOfElements(array);
  if (type.kind === 'float') return numeric(node);
  if (holdsHandles(array)) return packed(node, `"${name}" holds handles`);
  if (type.name === 'Uint32Array') return { ...unsigned(node), isPattern: true };
  return whole(node, 2 ** (8 * type.bytes));
}

/** Exact arithmetic is a `select` that falls back on the plain operation. */
const isComputed = ({ kind, operands }: Node): boolean =>
  ['add', 'subtract', 'multiply', 'remainder'].includes(kind === 'select' ? operands[2].kind : kind);

/** The bits of a handle, which no arithmetic can give. */
export function asHandle(placed: Placed): Node {
  const { value, at } = placed;
  if (value.kind === 'number' && (!value.bits || isComputed(value.node))) {
    throw new Mistake(
      at,
      'A handle cannot be computed, or kept in a float. Copy one from a HandleArray or a parameter.',
    );
  }
  return asBits(placed);
}

/** The element that the array would hold after storing the value. */
export function toElement(array: TypedArray, placed: Placed): Node {
  const type = typeOfElements(array);
  if (holdsHandles(array)) return asHandle(placed);
  if (type.bytes === 4 && type.kind !== 'float') return asBits(placed);
  const number = asNumber(placed);
  if (type.kind === 'float') return floatOf(number);
  if (type.kind === 'clamped') return apply('toByte', apply('roundToEven', floatOf(number)));
  const spare = 32 - 8 * type.bytes;
  return type.kind === 'signed'
    ? shiftRight(shiftLeft(bitsOf(number), spare), spare)
    : and(bitsOf(number), integer(-1 >>> spare));
}

export const TRUE = /* @__PURE__ */ truth(ALWAYS);
export const FALSE = /* @__PURE__ */ truth(NEVER);
