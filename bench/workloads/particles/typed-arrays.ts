import type { Run } from '../../harness/workload.js';
import { DT, GRAVITY, SEED_MASK, START_LIFE, START_VX, START_VY, START_X, START_Y, weigh } from './rules.js';

/** One pass over five arrays, with the last particle swapped into each gap. */
export function handWritten(rows: number): Run {
  const [x, y, vx, vy, life] = Array.from({ length: 5 }, () => new Float32Array(rows));
  let count = 0;
  let spawned = 0;
  return {
    tick() {
      let live = count;
      for (; live < rows; live++) {
        const seed = spawned++ & SEED_MASK;
        x[live] = START_X;
        y[live] = START_Y;
        vx[live] = START_VX[seed];
        vy[live] = START_VY[seed];
        life[live] = START_LIFE[seed];
      }
      for (let row = 0; row < live; ) {
        const left = life[row] - DT;
        if (left > 0) {
          const fall = vy[row] + GRAVITY * DT;
          life[row] = left;
          vy[row] = fall;
          y[row] += fall * DT;
          x[row] += vx[row] * DT;
          row++;
        } else {
          live--;
          x[row] = x[live];
          y[row] = y[live];
          vx[row] = vx[live];
          vy[row] = vy[live];
          life[row] = life[live];
        }
      }
      count = live;
    },
    checksum: () => life.subarray(0, count).reduce((sum, left, row) => sum + weigh(x[row], y[row], left), 0),
  };
}

/** A tick reads five columns and writes four. A copy of 18 bytes a row also moves 36 in all. */
export function copying(rows: number): Run {
  const source = new Uint8Array(18 * rows).fill(1);
  const target = new Uint8Array(18 * rows);
  return { tick: () => target.set(source), checksum: () => target[0] };
}
