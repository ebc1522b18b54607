import type { Pool } from '../pool/pool.js';

/** The float arguments of the kernel that runs next, rounded as SIMD rounds them. */
export const operands = /* @__PURE__ */ new Float32Array(4);

/** Returns how many rows it wrote to the pool's `scratchRows`. */
type Twin = (pool: Pool, a: Float32Array, b: Float32Array, rows: number) => number;

/** The kernels in JavaScript. Each step rounds to 32 bits, as build/source.ts does. */
export const twins = {
  addScaled(_pool, target, source, rows) {
    const scale = operands[0];
    for (let row = 0; row < rows; row++) target[row] += Math.fround(source[row] * scale);
    return 0;
  },

  addConstant(_pool, target, _source, rows) {
    const amount = operands[0];
    for (let row = 0; row < rows; row++) target[row] += amount;
    return 0;
  },

  multiplyConstant(_pool, target, _source, rows) {
    const factor = operands[0];
    for (let row = 0; row < rows; row++) target[row] *= factor;
    return 0;
  },

  countDown(pool, timer, _source, rows) {
    const amount = operands[0];
    for (let row = 0; row < rows; row++) {
      timer[row] -= amount;
      if (timer[row] <= 0) pool.kill(row);
    }
    return 0;
  },

  killOutside(pool, x, y, rows) {
    const minX = operands[0];
    const minY = operands[1];
    const maxX = operands[2];
    const maxY = operands[3];
    for (let row = 0; row < rows; row++) {
      if (!(x[row] >= minX && x[row] <= maxX && y[row] >= minY && y[row] <= maxY)) pool.kill(row);
    }
    return 0;
  },

  collectWithin({ killFlags, scratchRows }, x, y, rows) {
    const centreX = operands[0];
    const centreY = operands[1];
    const radiusSquared = operands[2];
    let found = 0;
    for (let row = 0; row < rows; row++) {
      const dx = Math.fround(x[row] - centreX);
      const dy = Math.fround(y[row] - centreY);
      const distanceSquared = Math.fround(Math.fround(dx * dx) + Math.fround(dy * dy));
      if (distanceSquared <= radiusSquared && killFlags[row] === 0) scratchRows[found++] = row;
    }
    return found;
  },
} satisfies Record<string, Twin>;

export type KernelName = keyof typeof twins;
