// The grid's memory, which src/core/grid/slots.ts describes. `AXES` is 2 or 3, and is fixed when a module is compiled.

/** The query's arguments, and then the largest radius in the ring. */
@unmanaged
class Header {
  x: f64;
  y: f64;
  z: f64;
  endX: f64;
  endY: f64;
  endZ: f64;
  distance: f64;
  largestSmallRadius: f64;
}

// Addresses, imported when the instance is made.
export declare const rowStates: usize;
declare const query: usize;
export declare const starts: usize;
export declare const rows: usize;
export declare const xs: usize;
export declare const ys: usize;
export declare const zs: usize;
/** 0 without a radius column. */
export declare const radii: usize;
export declare const runs: usize;
export declare const keys: usize;
export declare const found: usize;

export const header = changetype<Header>(query);

export const NONE = -1;
const ROW_ALIVE = 0;

export function intAt(array: usize, index: i32): i32 {
  return load<i32>(array + 4 * index);
}

export function setInt(array: usize, index: i32, value: i32): void {
  store<i32>(array + 4 * index, value);
}

/** Widened, since exact tests are in 64-bit floats. */
export function floatAt(array: usize, index: i32): f64 {
  return load<f32>(array + 4 * index);
}

export function fourAt(array: usize, index: i32): v128 {
  return v128.load(array + 4 * index);
}

export function xAt(slot: i32): f64 {
  return floatAt(xs, slot);
}

export function yAt(slot: i32): f64 {
  return floatAt(ys, slot);
}

export function zAt(slot: i32): f64 {
  return AXES === 3 ? floatAt(zs, slot) : 0;
}

export function radiusAt(slot: i32): f64 {
  return radii ? floatAt(radii, slot) : 0;
}

export function rowAt(slot: i32): i32 {
  return intAt(rows, slot);
}

export function isAlive(row: i32): bool {
  return load<u8>(rowStates + row) === ROW_ALIVE;
}
