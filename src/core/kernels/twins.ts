import type { Pool } from '../pool/pool.js';

/** The float arguments of the kernel that runs next, rounded as SIMD rounds them. */
export const operands = /* @__PURE__ */ new Float32Array(4);

export const found = { rows: /* @__PURE__ */ new Int32Array(0) };

export type KernelName =
  'addScaled' | 'addConstant' | 'multiplyConstant' | 'countDown' | 'killOutside' | 'collectWithin';

/** Works on the rows `from..to`. One that collects adds to the `found` rows in `scratchRows`, and returns the total. */
type Twin = (
  pool: Pool,
  a: Float32Array,
  b: Float32Array,
  from: number,
  to: number,
  found: number,
) => number | undefined;

/** The kernels in JavaScript. Each step rounds to 32 bits, as build/source.ts does. */
export const twins: Record<KernelName, Twin> = {
  addScaled(_pool, target, source, from, to) {
    const scale = operands[0];
    for (let row = from; row < to; row++) target[row] += Math.fround(source[row] * scale);
  },

  addConstant(_pool, target, _source, from, to) {
    const amount = operands[0];
    for (let row = from; row < to; row++) target[row] += amount;
  },

  multiplyConstant(_pool, target, _source, from, to) {
    const factor = operands[0];
    for (let row = from; row < to; row++) target[row] *= factor;
  },

  countDown(pool, timer, _source, from, to) {
    const amount = operands[0];
    for (let row = from; row < to; row++) {
      timer[row] -= amount;
      if (timer[row] <= 0) pool.kill(row);
    }
  },

  killOutside(pool, x, y, from, to) {
    const minX = operands[0];
    const minY = operands[1];
    const maxX = operands[2];
    const maxY = operands[3];
    for (let row = from; row < to; row++) {
      if (!(x[row] >= minX && x[row] <= maxX && y[row] >= minY && y[row] <= maxY)) pool.kill(row);
    }
  },

  collectWithin({ rowStates: killFlags }, x, y, from, to, foundCount) {
    const centreX = operands[0];
    const centreY = operands[1];
    const radiusSquared = operands[2];
    for (let row = from; row < to; row++) {
      const dx = Math.fround(x[row] - centreX);
      const dy = Math.fround(y[row] - centreY);
      const distanceSquared = Math.fround(Math.fround(dx * dx) + Math.fround(dy * dy));
      if (distanceSquared <= radiusSquared && killFlags[row] === 0) found.rows[foundCount++] = row;
    }
    return foundCount;
  },
};
