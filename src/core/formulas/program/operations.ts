// What each operation means. Each is a loop over many rows, so that choosing the next one costs little for each row.

import { HASH_FACTORS, type Operation } from './graph.js';
import { overRegisters, registerBits } from './registers.js';

/** Fills `n` lanes of the register `to` from the registers `a`, `b` and `c`. A shift's `b` is its distance. */
type LaneLoop = (n: number, to: number, a: number, b: number, c: number) => void;

function hash(value: number): number {
  let mixed = Math.imul(value, HASH_FACTORS[0]);
  mixed = Math.imul(mixed ^ (mixed >>> 16), HASH_FACTORS[1]);
  mixed = Math.imul(mixed ^ (mixed >>> 16), HASH_FACTORS[2]);
  return mixed ^ (mixed >>> 16);
}

function toByte(value: number): number {
  return Math.min(Math.max(value, 0), 255) | 0;
}

/** Rounding the sum to 32 bits would change only the byte of the last float below 0.5, and so does adding 2^-25. */
function toChannel(value: number): number {
  return toByte(Math.fround(value * 255) + (0.5 + 2 ** -25));
}

function roundToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 ? 2 * Math.round(value / 2) : rounded;
}

// Storing a 64-bit result rounds it to the float that 32-bit arithmetic gives. The loops are written out because one
// shared loop would make a call for each lane.
export const OPERATIONS = /* @__PURE__ */ overRegisters<Record<Operation, LaneLoop>>((bits, floats) => ({
  add(n, to, a, b) {
    for (let i = 0; i < n; i++) floats[to | i] = floats[a | i] + floats[b | i];
  },
  subtract(n, to, a, b) {
    for (let i = 0; i < n; i++) floats[to | i] = floats[a | i] - floats[b | i];
  },
  multiply(n, to, a, b) {
    for (let i = 0; i < n; i++) floats[to | i] = floats[a | i] * floats[b | i];
  },
  divide(n, to, a, b) {
    for (let i = 0; i < n; i++) floats[to | i] = floats[a | i] / floats[b | i];
  },
  remainder(n, to, a, b) {
    for (let i = 0; i < n; i++) floats[to | i] = floats[a | i] % floats[b | i];
  },
  min(n, to, a, b) {
    for (let i = 0; i < n; i++) floats[to | i] = Math.min(floats[a | i], floats[b | i]);
  },
  max(n, to, a, b) {
    for (let i = 0; i < n; i++) floats[to | i] = Math.max(floats[a | i], floats[b | i]);
  },
  atLeast(n, to, a, b) {
    for (let i = 0; i < n; i++) floats[to | i] = Math.max(floats[a | i], floats[b | i]);
  },
  atMost(n, to, a, b) {
    for (let i = 0; i < n; i++) floats[to | i] = Math.min(floats[a | i], floats[b | i]);
  },
  negate(n, to, a) {
    for (let i = 0; i < n; i++) floats[to | i] = -floats[a | i];
  },
  abs(n, to, a) {
    for (let i = 0; i < n; i++) floats[to | i] = Math.abs(floats[a | i]);
  },
  sqrt(n, to, a) {
    for (let i = 0; i < n; i++) floats[to | i] = Math.sqrt(floats[a | i]);
  },
  floor(n, to, a) {
    for (let i = 0; i < n; i++) floats[to | i] = Math.floor(floats[a | i]);
  },
  ceil(n, to, a) {
    for (let i = 0; i < n; i++) floats[to | i] = Math.ceil(floats[a | i]);
  },
  trunc(n, to, a) {
    for (let i = 0; i < n; i++) floats[to | i] = Math.trunc(floats[a | i]);
  },
  roundToEven(n, to, a) {
    for (let i = 0; i < n; i++) floats[to | i] = roundToEven(floats[a | i]);
  },
  less(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = 0 - +(floats[a | i] < floats[b | i]);
  },
  lessOrEqual(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = 0 - +(floats[a | i] <= floats[b | i]);
  },
  equal(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = 0 - +(floats[a | i] === floats[b | i]);
  },
  equalBits(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = 0 - +(bits[a | i] === bits[b | i]);
  },
  lessUnsigned(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = 0 - +(bits[a | i] >>> 0 < bits[b | i] >>> 0);
  },
  and(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = bits[a | i] & bits[b | i];
  },
  or(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = bits[a | i] | bits[b | i];
  },
  xor(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = bits[a | i] ^ bits[b | i];
  },
  not(n, to, a) {
    for (let i = 0; i < n; i++) bits[to | i] = ~bits[a | i];
  },
  select(n, to, a, b, c) {
    for (let i = 0; i < n; i++) bits[to | i] = (bits[a | i] & bits[b | i]) | (~bits[a | i] & bits[c | i]);
  },
  shiftLeft(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = bits[a | i] << b;
  },
  shiftRight(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = bits[a | i] >> b;
  },
  shiftRightUnsigned(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = bits[a | i] >>> b;
  },
  addIntegers(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = bits[a | i] + bits[b | i];
  },
  subtractIntegers(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = bits[a | i] - bits[b | i];
  },
  multiplyIntegers(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = Math.imul(bits[a | i], bits[b | i]);
  },
  remainderOfUnsigned(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = (bits[a | i] >>> 0) % (bits[b | i] >>> 0 || 1);
  },
  hash(n, to, a) {
    for (let i = 0; i < n; i++) bits[to | i] = hash(bits[a | i]);
  },
  toFloat(n, to, a) {
    for (let i = 0; i < n; i++) floats[to | i] = bits[a | i];
  },
  wrap(n, to, a) {
    for (let i = 0; i < n; i++) bits[to | i] = floats[a | i];
  },
  saturate(n, to, a) {
    for (let i = 0; i < n; i++) bits[to | i] = Math.min(Math.max(floats[a | i], -(2 ** 31)), 2 ** 31 - 1);
  },
  toByte(n, to, a) {
    for (let i = 0; i < n; i++) bits[to | i] = toByte(floats[a | i]);
  },
  toChannel(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = toChannel(floats[a | i]) << b;
  },
}));

/** One operation on constants, so that folding gives the bits that running would. */
export function evaluate(operation: Operation, operands: number[], detail: number): number {
  registerBits.set(operands);
  OPERATIONS[operation](1, 0, 0, operands.length > 1 ? 1 : detail, 2);
  return registerBits[0];
}
