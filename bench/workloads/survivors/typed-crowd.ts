import * as tuning from '../../../docs/examples/survivors/tuning.js';
import * as common from './common.js';

const { HORDE, SIGHT, SOFTNESS, SPACING, STIFFNESS } = tuning;
const { CELL, CELLS_ACROSS, cellAt } = common;

/** A grid of enemies, with sorted copies of their positions. */
export class TypedCrowd extends common.CellSort {
  readonly found = new common.Found();
  private readonly x = new Float32Array(HORDE);
  private readonly y = new Float32Array(HORDE);
  private readonly pushes = new Float32Array(2 * HORDE);

  rebuild(count: number, ofX: Float32Array, ofY: Float32Array): void {
    const { cells, rows, x, y } = this;
    for (let row = 0; row < count; row++) cells[row] = ((ofY[row] / CELL) | 0) * CELLS_ACROSS + ((ofX[row] / CELL) | 0);
    this.sort(count);
    for (let slot = 0; slot < count; slot++) {
      const row = rows[slot];
      x[slot] = ofX[row];
      y[slot] = ofY[row];
    }
  }

  /** Meets each pair once: the rest of a cell with the one to its right, and then the three below. */
  jostle(count: number, vx: Float32Array, vy: Float32Array): void {
    const { cells, rows, starts, x, y, pushes } = this;
    pushes.fill(0);
    for (let slot = 0; slot < count; slot++) {
      const row = rows[slot];
      const ownX = x[slot];
      const ownY = y[slot];
      let pushX = pushes[2 * slot];
      let pushY = pushes[2 * slot + 1];
      for (let line = 0; line < 2; line++) {
        const middle = cells[row] + line * CELLS_ACROSS;
        for (let other = line === 0 ? slot + 1 : starts[middle - 1], end = starts[middle + 2]; other < end; other++) {
          const dx = ownX - x[other];
          const dy = ownY - y[other];
          const square = dx * dx + dy * dy;
          if (square > SPACING * SPACING) continue;
          const force = (SPACING * SPACING + SOFTNESS) / (square + SOFTNESS) - 1;
          pushX += dx * force;
          pushY += dy * force;
          pushes[2 * other] -= dx * force;
          pushes[2 * other + 1] -= dy * force;
        }
      }
      vx[row] += pushX * STIFFNESS;
      vy[row] += pushY * STIFFNESS;
    }
  }

  within(atX: number, atY: number, distance: number): void {
    const { starts, x, y, found } = this;
    const left = cellAt(atX - distance);
    const right = cellAt(atX + distance) + 1;
    found.count = 0;
    for (let line = cellAt(atY - distance), last = cellAt(atY + distance); line <= last; line++) {
      for (
        let slot = starts[line * CELLS_ACROSS + left], end = starts[line * CELLS_ACROSS + right];
        slot < end;
        slot++
      ) {
        const dx = x[slot] - atX;
        const dy = y[slot] - atY;
        if (dx * dx + dy * dy <= distance * distance) found.slots[found.count++] = slot;
      }
    }
  }

  along(atX: number, atY: number, vx: number, vy: number, distance: number): void {
    const { starts, x, y, found } = this;
    const left = cellAt(atX + Math.min(vx, 0) - distance);
    const right = cellAt(atX + Math.max(vx, 0) + distance) + 1;
    const last = cellAt(atY + Math.max(vy, 0) + distance);
    found.count = 0;
    for (let line = cellAt(atY + Math.min(vy, 0) - distance); line <= last; line++) {
      for (let slot = starts[line * CELLS_ACROSS + left], end = starts[line * CELLS_ACROSS + right]; slot < end; slot++)
        found.addIfSwept(slot, x[slot] - atX, y[slot] - atY, distance, vx, vy);
    }
  }

  /** The row of the nearest in sight, or -1. It searches ever wider circles. */
  nearest(atX: number, atY: number): number {
    const { x, y, found } = this;
    for (let distance = SIGHT / 16; distance <= SIGHT; distance *= 2) {
      this.within(atX, atY, distance);
      let best = -1;
      let least = Number.POSITIVE_INFINITY;
      for (let index = 0; index < found.count; index++) {
        const slot = found.slots[index];
        const dx = x[slot] - atX;
        const dy = y[slot] - atY;
        const square = dx * dx + dy * dy;
        if (square >= least) continue;
        best = slot;
        least = square;
      }
      if (best >= 0) return this.rows[best];
    }
    return -1;
  }
}
