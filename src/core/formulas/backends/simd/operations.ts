// The operations in WebAssembly, on four rows at once.

import {
  type Code,
  call,
  type Declare,
  doWhile,
  f32x4,
  f64x2,
  i8x16,
  i32,
  i32x4,
  i64x2,
  type Local,
  v128,
  type WasmFunction,
} from '../../../wasm/index.js';
import { bitsOfFloat, HASH_FACTORS, type Operation } from '../../program/graph.js';

export interface Scope {
  readonly declare: Declare;
  /** Whether the program has so few remainders that each may have its own code. */
  readonly inlines: boolean;
  /** For a value that one operation needs twice. */
  readonly spare: Local;
  /** A vector with these bits in each lane. */
  readonly constant: (bits: number) => Code;
}

/** Operands are variables, so they may be repeated. A shift's `b` is its distance. */
type Emit = (scope: Scope, a: Code, b: Code, c: Code) => Code;

const HIGH_HALF = [8, 9, 10, 11, 12, 13, 14, 15, 8, 9, 10, 11, 12, 13, 14, 15];
const LOW_HALVES = [0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23];
/** Leaves 28 bits of a 64-bit float, whose product with a 32-bit float is then exact. */
const DROPPED_QUOTIENT_BITS = 25;

/** JavaScript's exact `%`, as a long division in 64-bit floats. A quotient below 2^28 takes one turn. */
function remainder(declare: Declare, a: Code, b: Code): Code {
  const [rest, divisor, zero] = [declare('v128'), declare('v128'), declare('v128')];
  const quotient = i64x2.shl(i64x2.shr_u(f64x2.div(rest, divisor), DROPPED_QUOTIENT_BITS), DROPPED_QUOTIENT_BITS);
  const ofTwoLanes = (half: (vector: Code) => Code): Code => [
    rest.set(f64x2.promote_low_f32x4(half(f32x4.abs(a)))),
    divisor.set(f64x2.promote_low_f32x4(half(f32x4.abs(b)))),
    doWhile(
      rest.set(f64x2.sub(rest, f64x2.mul(f64x2.trunc(quotient), divisor))),
      v128.any_true(f64x2.ge(f64x2.abs(rest), divisor)),
    ),
    // A quotient that was rounded up has left a negative rest.
    f32x4.demote_f64x2_zero(f64x2.add(rest, v128.and(divisor, f64x2.lt(rest, zero)))),
  ];
  const size = i8x16.shuffle(
    ofTwoLanes((vector) => vector),
    ofTwoLanes((vector) => i8x16.shuffle(vector, vector, HIGH_HALF)),
    LOW_HALVES,
  );
  return v128.bitselect(a, v128.or(size, v128.xor(a, f32x4.abs(a))), f32x4.lt(f32x4.abs(a), f32x4.abs(b)));
}

/** For a program with many, because an engine's time to compile a function grows with the square of the loops in it. */
const REMAINDER: WasmFunction = { parameters: ['v128', 'v128'], returns: 'v128', body: remainder };

/** WebAssembly has no integer division of vectors. */
function remainderOfUnsigned({ spare, constant }: Scope, a: Code, b: Code): Code {
  const ofLane = (lane: number): Code => i32.rem_u(i32x4.extract_lane(a, lane), i32x4.extract_lane(spare, lane));
  const remainders = [1, 2, 3].reduce(
    (vector, lane) => i32x4.replace_lane(vector, ofLane(lane), lane),
    i32x4.splat(ofLane(0)),
  );
  return [spare.set(i32x4.max_u(b, constant(1))), remainders];
}

/** WebAssembly's conversion saturates, so whole multiples of 2^32 go first. That can leave 2^31, which must be -2^31. */
function wrap({ spare: rest, constant }: Scope, a: Code): Code {
  const power = (exponent: number): Code => constant(bitsOfFloat(2 ** exponent));
  const excess = f32x4.mul(f32x4.nearest(f32x4.mul(a, power(-32))), power(32));
  return v128.xor(i32x4.trunc_sat_f32x4_s(rest.tee(f32x4.sub(a, excess))), f32x4.eq(rest, power(31)));
}

function hash({ spare: product, constant }: Scope, a: Code): Code {
  const round = (value: Code, factor: number): Code =>
    v128.xor(product.tee(i32x4.mul(value, constant(factor))), i32x4.shr_u(product, 16));
  return HASH_FACTORS.reduce(round, a);
}

const toByte = ({ constant }: Scope, a: Code): Code =>
  i32x4.min_s(i32x4.max_s(i32x4.trunc_sat_f32x4_s(a), constant(0)), constant(255));

const scaleToByte = ({ constant }: Scope, a: Code): Code =>
  f32x4.add(f32x4.mul(a, constant(bitsOfFloat(255))), constant(bitsOfFloat(0.5)));

export const SIMD_OPERATIONS: Record<Operation, Emit> = {
  add: (_, a, b) => f32x4.add(a, b),
  subtract: (_, a, b) => f32x4.sub(a, b),
  multiply: (_, a, b) => f32x4.mul(a, b),
  divide: (_, a, b) => f32x4.div(a, b),
  remainder: ({ declare, inlines }, a, b) => (inlines ? remainder(declare, a, b) : call(REMAINDER, a, b)),
  min: (_, a, b) => f32x4.min(a, b),
  max: (_, a, b) => f32x4.max(a, b),
  atLeast: (_, a, b) => f32x4.pmax(a, b),
  atMost: (_, a, b) => f32x4.pmin(a, b),
  negate: (_, a) => f32x4.neg(a),
  abs: (_, a) => f32x4.abs(a),
  sqrt: (_, a) => f32x4.sqrt(a),
  floor: (_, a) => f32x4.floor(a),
  ceil: (_, a) => f32x4.ceil(a),
  trunc: (_, a) => f32x4.trunc(a),
  roundToEven: (_, a) => f32x4.nearest(a),
  less: (_, a, b) => f32x4.lt(a, b),
  lessOrEqual: (_, a, b) => f32x4.le(a, b),
  equal: (_, a, b) => f32x4.eq(a, b),
  equalBits: (_, a, b) => i32x4.eq(a, b),
  lessUnsigned: (_, a, b) => i32x4.lt_u(a, b),
  and: (_, a, b) => v128.and(a, b),
  or: (_, a, b) => v128.or(a, b),
  xor: (_, a, b) => v128.xor(a, b),
  not: (_, a) => v128.not(a),
  select: (_, mask, ifTrue, ifFalse) => v128.bitselect(ifTrue, ifFalse, mask),
  shiftLeft: (_, a, distance) => i32x4.shl(a, distance),
  shiftRight: (_, a, distance) => i32x4.shr_s(a, distance),
  shiftRightUnsigned: (_, a, distance) => i32x4.shr_u(a, distance),
  addIntegers: (_, a, b) => i32x4.add(a, b),
  subtractIntegers: (_, a, b) => i32x4.sub(a, b),
  multiplyIntegers: (_, a, b) => i32x4.mul(a, b),
  remainderOfUnsigned,
  hash,
  toFloat: (_, a) => f32x4.convert_i32x4_s(a),
  wrap,
  saturate: (_, a) => i32x4.trunc_sat_f32x4_s(a),
  toByte,
  toChannel: (scope, a, distance) => i32x4.shl(toByte(scope, scaleToByte(scope, a)), distance),
};
