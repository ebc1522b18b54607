// What a formula computes for one row, as a graph of operations on 32-bit values. A value is a float, an integer, or a
// mask: all ones for true and zero for false. Both back ends give each operation the same bits, but for those of a NaN.

/** Operations on floats. `atLeast` and `atMost` are a cheaper `max` and `min`, for a limit that is not 0 or NaN. */
type FloatOperation =
  | 'add'
  | 'subtract'
  | 'multiply'
  | 'divide'
  | 'remainder'
  | 'min'
  | 'max'
  | 'atLeast'
  | 'atMost'
  | 'negate'
  | 'abs'
  | 'sqrt'
  | 'floor'
  | 'ceil'
  | 'trunc'
  | 'roundToEven';

type Comparison = 'less' | 'lessOrEqual' | 'equal' | 'equalBits' | 'lessUnsigned';

/** Operations on any value's bits. A shift's distance is its node's `detail`. */
type BitOperation =
  'and' | 'or' | 'xor' | 'not' | 'select' | 'shiftLeft' | 'shiftRight' | 'shiftRightUnsigned' | 'hash';

/** Results wrap round at 32 bits. A remainder by 0 is 0. */
type IntegerOperation = 'addIntegers' | 'subtractIntegers' | 'multiplyIntegers' | 'remainderOfUnsigned';

/**
 * `wrap` is JavaScript's `| 0`, and `saturate` stops at the limits of 32 bits instead. `toByte` truncates and clamps to 0..255, with 0 for NaN. `toChannel` is
 * `toByte(x * 255 + 0.5)`, shifted left by its node's `detail`.
 */
type Conversion = 'toFloat' | 'wrap' | 'saturate' | 'toByte' | 'toChannel';

export type Operation = FloatOperation | Comparison | BitOperation | IntegerOperation | Conversion;

/**
 * A `constant`'s detail is its bits, an `input`'s its place in `inputs`, and a `column`'s its place in the formula's list.
 * `row` is the row's number, and `state` its element of `rowStates`.
 */
export type Leaf = 'constant' | 'input' | 'column' | 'row' | 'state';

/**
 * What reaches beyond the row. The `detail` says which source, table, search or effect. Lanes outside a mask get 0.
 *
 * - `read(index)` gives an element of a source. The index must lie within it.
 * - `rowOf(mask, handle)` and `handleOf(mask, row)` are the table's calls.
 * - `nearest(mask, ownRow, …query)` gives a row or `NONE`.
 * - `effect(mask, ownRow, …words)` has no value, and is carried out once all rows have run.
 */
type Reach = 'read' | 'rowOf' | 'handleOf' | 'nearest' | 'effect';

/**
 * The parts of a loop, which has one turn for each row that its search finds.
 *
 * - The searches, `within` and `along`, take what `nearest` does. Each is the mask of the lanes that take the turn.
 * - `other(search)` is the row that was found, and `gap(search)` rises with its distance.
 * - `carried(first, search)` is a variable at the start of a turn, and `next(carried, value)` sets it for the next turn.
 * - `end(search, …)` has the loop's effects and its `next` nodes, and `after(carried, end)` is a variable's last value.
 */
type LoopPart = 'within' | 'along' | 'other' | 'gap' | 'carried' | 'next' | 'end' | 'after';

/** Where a search's operands reach its query, which is in the order of `SortedRows.query`. */
export const SEARCH_QUERY = 2;

export interface Node {
  readonly kind: Operation | Leaf | Reach | LoopPart;
  readonly operands: readonly Node[];
  readonly detail: number;
}

export const isLoop = ({ kind }: Node): boolean => kind === 'within' || kind === 'along';

/** A number stands for that float. */
export type Operand = Node | number;

const converter = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(4));

/** The one NaN that formulas store. Processors differ in the bits of those that they make. */
export const NAN_BITS = 0x7fc00000;

/** Assigning NaN stores whatever bits the engine likes, while `set` copies them from this. */
export const STORED_NAN = /* @__PURE__ */ (() => new Float32Array(Int32Array.of(NAN_BITS).buffer))();

export function bitsOfFloat(value: number): number {
  converter.setFloat32(0, value);
  return converter.getInt32(0);
}

export function floatOfBits(bits: number): number {
  converter.setInt32(0, bits);
  return converter.getFloat32(0);
}

export const nodeOf = (kind: Node['kind'], detail = 0, ...operands: Node[]): Node => ({ kind, operands, detail });

export const integer = (value: number): Node => nodeOf('constant', value | 0);

export const float = (value: number): Node => integer(bitsOfFloat(value));

export const apply = (kind: Node['kind'], ...operands: Operand[]): Node => ({
  kind,
  operands: operands.map((operand) => (typeof operand === 'number' ? float(operand) : operand)),
  detail: 0,
});

export const add = (a: Operand, b: Operand): Node => apply('add', a, b);
export const subtract = (a: Operand, b: Operand): Node => apply('subtract', a, b);
export const multiply = (a: Operand, b: Operand): Node => apply('multiply', a, b);
export const divide = (a: Operand, b: Operand): Node => apply('divide', a, b);
export const less = (a: Operand, b: Operand): Node => apply('less', a, b);
export const lessOrEqual = (a: Operand, b: Operand): Node => apply('lessOrEqual', a, b);
export const and = (a: Operand, b: Operand): Node => apply('and', a, b);
export const or = (a: Node, b: Node): Node => apply('or', a, b);
export const not = (mask: Node): Node => apply('not', mask);
export const select = (mask: Node, ifTrue: Operand, ifFalse: Operand): Node => apply('select', mask, ifTrue, ifFalse);
export const abs = (x: Node): Node => apply('abs', x);
export const equal = (a: Operand, b: Operand): Node => apply('equal', a, b);
export const shiftLeft = (bits: Node, distance: number): Node => nodeOf('shiftLeft', distance, bits);
/** Keeps the sign. */
export const shiftRight = (bits: Node, distance: number): Node => nodeOf('shiftRight', distance, bits);
export const shiftRightUnsigned = (bits: Node, distance: number): Node => nodeOf('shiftRightUnsigned', distance, bits);

/** The masks of every row and of none. */
export const ALWAYS = /* @__PURE__ */ integer(-1);
export const NEVER = /* @__PURE__ */ integer(0);

/** `hash` multiplies by each of these in turn, and after each mixes the high half into the low one. */
export const HASH_FACTORS = [0x9e3779b9, 0x85ebca6b, 0xc2b2ae35];
