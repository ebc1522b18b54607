// From a position to its cell, and from a cell to its bucket, as in src/core/grid/ring.ts.

import { intAt, starts } from './slots';

export declare const cellsPerUnit: f64;
/** The coordinate of the farthest cell. */
declare const farthest: f32;

export const CELL_SLACK: f64 = 1.0 / 2048;
const ROUNDER: f64 = 1.5 * 2 ** 52;

// The buckets that follow the ring's.
export const LARGE = 0;
export const NOT_FINITE = 1;

export let slotCount = 0;
export let bucketCount = 0;
export let strideY = 0;
export let strideZ = 0;
export let span = 0;
export let mostCells = 0;

export function setRing(slots: i32, buckets: i32, yStride: i32, zStride: i32, ringSpan: i32, cells: i32): void {
  slotCount = slots;
  bucketCount = buckets;
  strideY = yStride;
  strideZ = zStride;
  span = ringSpan;
  mostCells = cells;
}

/** A bucket's first slot. */
export function startOf(bucket: i32): i32 {
  return intAt(starts, bucket);
}

/** The bucket of the cell that lies some cells from one in `bucket`. */
export function beside(bucket: i32, x: i32, y: i32, z: i32): i32 {
  return (bucket + x + y * strideY + (AXES === 3 ? z * strideZ : 0)) & (bucketCount - 1);
}

/** A reach measured in cells, with the slack that covers rounding. */
export function cellsIn(reach: f64): f64 {
  return reach * cellsPerUnit + CELL_SLACK;
}

/** The cell that lies `offset` cells from a coordinate. */
export function cellAt(coordinate: f64, offset: f64): i32 {
  const clamped = min<f64>(max<f64>(coordinate, -farthest), farthest);
  return i32(reinterpret<i64>(clamped * cellsPerUnit + offset + ROUNDER));
}

function twoCells(coordinates: v128): v128 {
  return f64x2.add(f64x2.mul(f64x2.promote_low_f32x4(coordinates), f64x2.splat(cellsPerUnit)), f64x2.splat(ROUNDER));
}

function fourCells(coordinates: v128): v128 {
  // As signed integers, the positive floats are in order; as unsigned ones, the negative floats.
  const clamped = i32x4.min_u(i32x4.min_s(coordinates, f32x4.splat(farthest)), f32x4.splat(-farthest));
  return i32x4.shuffle(twoCells(clamped), twoCells(i32x4.shuffle(clamped, clamped, 2, 3, 0, 1)), 0, 2, 4, 6);
}

export function fourBuckets(x: v128, y: v128, z: v128): v128 {
  let sum = i32x4.add(fourCells(x), i32x4.mul(fourCells(y), i32x4.splat(strideY)));
  if (AXES === 3) sum = i32x4.add(sum, i32x4.mul(fourCells(z), i32x4.splat(strideZ)));
  return v128.and(sum, i32x4.splat(bucketCount - 1));
}
