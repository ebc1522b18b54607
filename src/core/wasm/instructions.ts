// The instructions that the library uses, under their names in the WebAssembly specification.

import { type Code, Operation, Output } from './code.js';

export type Operator = (...operands: Code[]) => Code;
type Load = (address: Code, offset?: number) => Code;
type Store = (address: Code, value: Code, offset?: number) => Code;

/** The opcode of a vector instruction. */
const simd = (opcode: number): number[] => new Output().raw([0xfd]).unsigned(opcode).bytes;

const operator =
  (opcode: number[]): Operator =>
  (...operands) =>
    new Operation(operands, opcode);

/** Alignment is only a hint, which engines ignore, so every access states the least. */
const access = (opcode: number[], offset: number): number[] => new Output().raw(opcode).raw([0]).unsigned(offset).bytes;

const load =
  (opcode: number[]): Load =>
  (address, offset = 0) =>
    new Operation(address, access(opcode, offset));

const store =
  (opcode: number[]): Store =>
  (address, value, offset = 0) =>
    new Operation([address, value], access(opcode, offset));

const scalar = (opcode: number): Operator => operator([opcode]);
const vector = (opcode: number): Operator => operator(simd(opcode));
const extractLane = (opcode: number) => (value: Code, lane: number) => new Operation(value, [...simd(opcode), lane]);
const accessLane =
  (firstOpcode: number) =>
  (bytes: number, address: Code, value: Code, lane: number, offset = 0): Code =>
    new Operation([address, value], [...access(simd(firstOpcode + Math.log2(bytes)), offset), lane]);

// Each group is made by a call that is marked pure, so that a game without SIMD code does not ship it.

export const i32 = /* @__PURE__ */ (() => ({
  load: load([0x28]),
  load8_u: load([0x2d]),
  store: store([0x36]),
  eqz: scalar(0x45),
  eq: scalar(0x46),
  ne: scalar(0x47),
  lt_s: scalar(0x48),
  lt_u: scalar(0x49),
  gt_s: scalar(0x4a),
  ctz: scalar(0x68),
  add: scalar(0x6a),
  sub: scalar(0x6b),
  mul: scalar(0x6c),
  rem_u: scalar(0x70),
  and: scalar(0x71),
  shl: scalar(0x74),
  shr_u: scalar(0x76),
}))();

export const drop = /* @__PURE__ */ scalar(0x1a);

export const v128 = /* @__PURE__ */ (() => ({
  load: load(simd(0x00)),
  /** `load8_splat` and its kin, by the bytes of a lane. The next two are alike. */
  loadSplat: (bytes: number, address: Code): Code => load(simd(0x07 + Math.log2(bytes)))(address),
  loadLane: accessLane(0x54),
  storeLane: accessLane(0x58),
  load32_zero: load(simd(0x5c)),
  load64_zero: load(simd(0x5d)),
  store: store(simd(0x0b)),
  not: vector(0x4d),
  and: vector(0x4e),
  andnot: vector(0x4f),
  or: vector(0x50),
  xor: vector(0x51),
  /** Takes the bits where the mask is set, those where it is not, and the mask. */
  bitselect: vector(0x52),
  any_true: vector(0x53),
}))();

export const i8x16 = /* @__PURE__ */ (() => ({
  /** `bytes` are 16 indices into the 32 bytes of both vectors. */
  shuffle: (first: Code, second: Code, bytes: number[]): Code =>
    new Operation([first, second], [...simd(0x0d), ...bytes]),
  bitmask: vector(0x64),
}))();

export const i16x8 = /* @__PURE__ */ (() => ({
  extend_low_i8x16_s: vector(0x87),
  extend_low_i8x16_u: vector(0x89),
}))();

export const i32x4 = /* @__PURE__ */ (() => ({
  splat: vector(0x11),
  extract_lane: extractLane(0x1b),
  replace_lane: (vector: Code, value: Code, lane: number): Code =>
    new Operation([vector, value], [...simd(0x1c), lane]),
  eq: vector(0x37),
  lt_s: vector(0x39),
  lt_u: vector(0x3a),
  bitmask: vector(0xa4),
  extend_low_i16x8_s: vector(0xa7),
  extend_low_i16x8_u: vector(0xa9),
  shl: vector(0xab),
  shr_s: vector(0xac),
  shr_u: vector(0xad),
  add: vector(0xae),
  sub: vector(0xb1),
  mul: vector(0xb5),
  min_s: vector(0xb6),
  max_s: vector(0xb8),
  max_u: vector(0xb9),
  trunc_sat_f32x4_s: vector(0xf8),
}))();

export const f32x4 = /* @__PURE__ */ (() => ({
  eq: vector(0x41),
  ne: vector(0x42),
  lt: vector(0x43),
  le: vector(0x45),
  ceil: vector(0x67),
  floor: vector(0x68),
  trunc: vector(0x69),
  nearest: vector(0x6a),
  abs: vector(0xe0),
  neg: vector(0xe1),
  sqrt: vector(0xe3),
  add: vector(0xe4),
  sub: vector(0xe5),
  mul: vector(0xe6),
  div: vector(0xe7),
  min: vector(0xe8),
  max: vector(0xe9),
  pmin: vector(0xea),
  pmax: vector(0xeb),
  convert_i32x4_s: vector(0xfa),
  demote_f64x2_zero: vector(0x5e),
}))();

export const i64x2 = /* @__PURE__ */ (() => ({
  shl: vector(0xcb),
  shr_u: vector(0xcd),
}))();

export const f64x2 = /* @__PURE__ */ (() => ({
  lt: vector(0x49),
  ge: vector(0x4c),
  promote_low_f32x4: vector(0x5f),
  trunc: vector(0x7a),
  abs: vector(0xec),
  add: vector(0xf0),
  sub: vector(0xf1),
  mul: vector(0xf2),
  div: vector(0xf3),
}))();
