import type { List } from '../containers/list.js';
import { pinned } from '../pinned.js';
import type { Pool } from '../pool/pool.js';
import type { ColumnName, Schema } from '../pool/schema.js';
import { found as foundRows, type KernelName, operands, twins } from './twins.js';

// The exported functions stay tiny, so that V8 inlines them and a computed float reaches `operands` unboxed.

export type FloatColumn<Of extends Schema> = ColumnName<Of, Float32Array>;

/** V8 optimises a function that is called often. One long loop a tick would start unoptimised, and box floats. */
const TWIN_CHUNK_ROWS = 512;

/**
 * Runs a kernel with the current `operands`. It is one long function so that V8 never inlines it into its callers,
 * which would make them too large to be inlined in turn.
 */
const run = /* @__PURE__ */ pinned(
  (kernel: KernelName, pool: Pool, nameA: string, nameB: string, collected?: List<Int32Array>): void => {
    if (operands.includes(Number.NaN)) {
      operands.fill(0);
      throw new RangeError(`${kernel}() on ${pool.label} was given NaN or undefined. Check its number arguments.`);
    }
    if (kernel === 'collectWithin' && collected?.type !== Int32Array) {
      throw new TypeError(`collectWithin() on ${pool.label} needs a List of Int32Array as its last argument.`);
    }
    pool.lifetime.requireLive();
    const a = pool.columns[nameA];
    const b = pool.columns[nameB];
    if (!(a instanceof Float32Array && b instanceof Float32Array)) {
      const name = a instanceof Float32Array ? nameB : nameA;
      throw new TypeError(`${kernel}() needs a Float32Array column, and ${pool.label} has none named "${name}".`);
    }
    const { count } = pool;
    if (collected && foundRows.rows.length < count) foundRows.rows = new Int32Array(2 * count);
    let found = 0;
    for (let from = 0; from < count; from += TWIN_CHUNK_ROWS) {
      found = twins[kernel](pool, a, b, from, Math.min(from + TWIN_CHUNK_ROWS, count), found) ?? 0;
    }
    collected?.assign(foundRows.rows, found);
  },
);

/** How kernels run on this pool. Both ways give the same bits. */
export function kernelBackend(_pool: Pool): 'simd' | 'javascript' {
  return 'javascript';
}

/** `target += source * scale` on every row. */
export const addScaled = /* @__PURE__ */ pinned(
  <Of extends Schema>(pool: Pool<Of>, target: FloatColumn<Of>, source: FloatColumn<Of>, scale: number): void => {
    operands[0] = scale;
    run('addScaled', pool, target, source);
  },
);

/** `target += amount` on every row. */
export const addConstant = /* @__PURE__ */ pinned(
  <Of extends Schema>(pool: Pool<Of>, target: FloatColumn<Of>, amount: number): void => {
    operands[0] = amount;
    run('addConstant', pool, target, target);
  },
);

/** `target *= factor` on every row. */
export const multiplyConstant = /* @__PURE__ */ pinned(
  <Of extends Schema>(pool: Pool<Of>, target: FloatColumn<Of>, factor: number): void => {
    operands[0] = factor;
    run('multiplyConstant', pool, target, target);
  },
);

/** `timer -= amount` on every row, and kills the rows at or below 0. */
export const countDown = /* @__PURE__ */ pinned(
  <Of extends Schema>(pool: Pool<Of>, timer: FloatColumn<Of>, amount: number): void => {
    operands[0] = amount;
    run('countDown', pool, timer, timer);
  },
);

/** Kills the rows outside a rectangle. Its edges are inside, and NaN is outside. */
export const killOutside = /* @__PURE__ */ pinned(
  <Of extends Schema>(
    pool: Pool<Of>,
    x: FloatColumn<Of>,
    y: FloatColumn<Of>,
    minX: number,
    minY: number,
    maxX: number,
    maxY: number,
  ): void => {
    operands[0] = minX;
    operands[1] = minY;
    operands[2] = maxX;
    operands[3] = maxY;
    run('killOutside', pool, x, y);
  },
);

/**
 * Replaces the content of `rows` with the live rows within a circle, edge included, in ascending order, and returns
 * how many there are. With the list in `memory.frame` it makes no garbage. Throws if the list cannot grow.
 */
export const collectWithin = /* @__PURE__ */ pinned(
  <Of extends Schema>(
    pool: Pool<Of>,
    x: FloatColumn<Of>,
    y: FloatColumn<Of>,
    centreX: number,
    centreY: number,
    radius: number,
    rows: List<Int32Array>,
  ): number => {
    operands[0] = centreX;
    operands[1] = centreY;
    // Keeps the sign, so that a negative radius holds nothing.
    operands[2] = radius * Math.abs(radius);
    run('collectWithin', pool, x, y, rows);
    return rows.length;
  },
);
