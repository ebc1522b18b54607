// The grid's memory, which src/core/grid/slots.ts describes. `AXES` is 2 or 3, and is fixed when a module is compiled.

// Addresses, imported when the instance is made.
export declare const rowStates: usize;
export declare const header: usize;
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

export const NONE = -1;
const ROW_ALIVE = 0;

// The header's floats.
export const QUERY_X = 0;
export const QUERY_Y = 1;
export const QUERY_Z = 2;
export const QUERY_END_X = 3;
export const QUERY_END_Y = 4;
export const QUERY_END_Z = 5;
export const QUERY_DISTANCE = 6;
export const LARGEST_SMALL_RADIUS = 7;

export function headerAt(index: i32): f64 {
  return load<f64>(header + 8 * index);
}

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

export function zAt(array: usize, index: i32): f64 {
  return AXES === 3 ? floatAt(array, index) : 0;
}

export function fourAt(array: usize, index: i32): v128 {
  return v128.load(array + 4 * index);
}

export function radiusAt(slot: i32): f64 {
  return radii ? floatAt(radii, slot) : 0;
}

export function isAlive(row: i32): bool {
  return load<u8>(rowStates + row) === ROW_ALIVE;
}
