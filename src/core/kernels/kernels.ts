import type { List } from '../containers/list.js';
import type { Pool } from '../pool/pool.js';
import type { ColumnName, Schema } from '../pool/schema.js';
import { simdKernels } from './simd.js';
import { type KernelName, operands, runTwin } from './twins.js';

// The exported functions stay tiny, so that V8 inlines them and a computed float reaches `operands` unboxed.

export type FloatColumn<Of extends Schema> = ColumnName<Of, Float32Array>;

function floatColumn(pool: Pool, kernel: KernelName, name: string): Float32Array {
  const column = pool.columns[name];
  if (column instanceof Float32Array) return column;
  throw new TypeError(`${kernel}() needs a Float32Array column, and ${pool.label} has none named "${name}".`);
}

function run(kernel: KernelName, pool: Pool, nameA: string, nameB: string): number {
  pool.requireLive();
  const a = floatColumn(pool, kernel, nameA);
  const b = floatColumn(pool, kernel, nameB);
  const simd = simdKernels(pool.arena.memory);
  if (!simd) return runTwin(kernel, pool, a, b);

  simd.operands.set(operands);
  const kills = kernel !== 'collectWithin';
  const scratch = pool.scratchRows.byteOffset;
  const list = kills ? pool.killedRows.byteOffset + 4 * pool.killCount : scratch;
  const picked = simd.exports[kernel](pool.count, scratch, pool.killFlags.byteOffset, list, a.byteOffset, b.byteOffset);
  if (kills) pool.killCount += picked;
  return picked;
}

/** How kernels run on this pool. Both ways give the same bits. */
export function kernelBackend(pool: Pool): 'simd' | 'javascript' {
  return simdKernels(pool.arena.memory) ? 'simd' : 'javascript';
}

/** `target += source * scale` on every row. */
export function addScaled<Of extends Schema>(
  pool: Pool<Of>,
  target: FloatColumn<Of>,
  source: FloatColumn<Of>,
  scale: number,
): void {
  operands[0] = scale;
  run('addScaled', pool, target, source);
}

/** `target += amount` on every row. */
export function addConstant<Of extends Schema>(pool: Pool<Of>, target: FloatColumn<Of>, amount: number): void {
  operands[0] = amount;
  run('addConstant', pool, target, target);
}

/** `target *= factor` on every row. */
export function multiplyConstant<Of extends Schema>(pool: Pool<Of>, target: FloatColumn<Of>, factor: number): void {
  operands[0] = factor;
  run('multiplyConstant', pool, target, target);
}

/** `timer -= amount` on every row, and kills the rows at or below 0. */
export function countDown<Of extends Schema>(pool: Pool<Of>, timer: FloatColumn<Of>, amount: number): void {
  operands[0] = amount;
  run('countDown', pool, timer, timer);
}

/** Kills the rows outside a rectangle. Its edges are inside, and NaN is outside. */
export function killOutside<Of extends Schema>(
  pool: Pool<Of>,
  x: FloatColumn<Of>,
  y: FloatColumn<Of>,
  minX: number,
  minY: number,
  maxX: number,
  maxY: number,
): void {
  operands[0] = minX;
  operands[1] = minY;
  operands[2] = maxX;
  operands[3] = maxY;
  run('killOutside', pool, x, y);
}

/**
 * Replaces the content of `rows` with the live rows within a circle, edge included, in ascending order, and returns
 * how many there are. With the list in `memory.frame` it makes no garbage. Throws if the list cannot grow.
 */
export function collectWithin<Of extends Schema>(
  pool: Pool<Of>,
  x: FloatColumn<Of>,
  y: FloatColumn<Of>,
  centreX: number,
  centreY: number,
  radius: number,
  rows: List<Int32Array>,
): number {
  operands[0] = centreX;
  operands[1] = centreY;
  // Keeps the sign, so that a negative radius holds nothing.
  operands[2] = radius * Math.abs(radius);
  rows.assign(pool.scratchRows, run('collectWithin', pool, x, y));
  return rows.length;
}
