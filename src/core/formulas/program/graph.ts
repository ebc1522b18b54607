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

type Comparison = 'less' | 'lessOrEqual' | 'equal' | 'equalBits';

/** Operations on any value's bits. A shift's distance is its node's `detail`. */
type BitOperation =
  'and' | 'or' | 'xor' | 'not' | 'select' | 'shiftLeft' | 'shiftRight' | 'shiftRightUnsigned' | 'hash';

/** Results wrap round at 32 bits. A remainder by 0 is 0. */
type IntegerOperation = 'addIntegers' | 'subtractIntegers' | 'multiplyIntegers' | 'remainderOfUnsigned';

/**
 * `wrap` is JavaScript's `| 0`. `toByte` truncates and clamps to 0..255, with 0 for NaN. `toChannel` is
 * `toByte(x * 255 + 0.5)`, shifted left by its node's `detail`.
 */
type Conversion = 'toFloat' | 'wrap' | 'toByte' | 'toChannel';

export type Operation = FloatOperation | Comparison | BitOperation | IntegerOperation | Conversion;

/** A `constant`'s detail is its bits, an `input`'s its place in `inputs`, and a `column`'s its place in the formula's list. */
export type Leaf = 'constant' | 'input' | 'column' | 'row';

/** A back end may have further kinds of its own. */
export interface Node<Kind extends string = Operation | Leaf> {
  readonly kind: Kind;
  readonly operands: readonly Node<Kind>[];
  readonly detail: number;
}

/** A number stands for that float. */
export type Operand = Node | number;

const converter = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(4));

/** The one NaN that formulas store. Processors differ in the bits of those that they make. */
export const NAN_BITS = 0x7fc00000;

export function bitsOfFloat(value: number): number {
  converter.setFloat32(0, value);
  return converter.getInt32(0);
}

export function floatOfBits(bits: number): number {
  converter.setInt32(0, bits);
  return converter.getFloat32(0);
}

export const leaf = (kind: Leaf, detail = 0): Node => ({ kind, operands: [], detail });

export const integer = (value: number): Node => leaf('constant', value | 0);

export const float = (value: number): Node => integer(bitsOfFloat(value));

export const apply = (kind: Operation, ...operands: Operand[]): Node => ({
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
export const shiftLeft = (bits: Node, detail: number): Node => ({ kind: 'shiftLeft', operands: [bits], detail });
/** Keeps the sign. */
export const shiftRight = (bits: Node, detail: number): Node => ({ kind: 'shiftRight', operands: [bits], detail });
export const shiftRightUnsigned = (bits: Node, detail: number): Node => ({
  kind: 'shiftRightUnsigned',
  operands: [bits],
  detail,
});

/** `hash` multiplies by each of these in turn, and after each mixes the high half into the low one. */
export const HASH_FACTORS = [0x9e3779b9, 0x85ebca6b, 0xc2b2ae35];
