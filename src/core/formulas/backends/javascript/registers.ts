import type { TypedArray } from '../../../typed-arrays.js';

export const REGISTER_WORDS = 1 << 16;

/**
 * The JavaScript back end's registers: runs of lanes, one lane for each row. A run starts at a multiple of its length,
 * so `start | lane` is a lane's place, with no check for overflow.
 */
export const registerBits = /* @__PURE__ */ new Int32Array(REGISTER_WORDS);
export const registerFloats = /* @__PURE__ */ (() => new Float32Array(registerBits.buffer))();

/**
 * Makes loops over the registers, as integers and as floats. V8 compiles access to a constant array twice as well as to
 * any other. A parameter that is never assigned counts as constant, while bundlers turn a top-level `const` into `var`.
 */
export const overRegisters = <Loops>(make: (bits: Int32Array, floats: Float32Array) => Loops): Loops =>
  make(registerBits, registerFloats);

/**
 * One pass over `n` lanes. `to` is where the result starts, and `a`, `b` and `c` are where the operands do. These are
 * registers, except that a loop which names `source` or `target` may be given a column there, and a row as `a` or `to`.
 */
export type Loop = (
  n: number,
  to: number,
  a: number,
  b: number,
  c: number,
  source: TypedArray,
  target: TypedArray,
) => void;
