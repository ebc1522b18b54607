import * as tuning from '../../../docs/examples/survivors/tuning.js';
import * as common from './common.js';
import type { Enemy } from './things.js';

const { SIGHT, SOFTNESS, SPACING, STIFFNESS } = tuning;
const { CELL, CELLS_ACROSS, cellAt } = common;

/** A grid of enemies, as one array of them in the order of their cells. */
export class ObjectCrowd extends common.CellSort {
  readonly found = new common.Found();
  readonly sorted: Enemy[] = [];
  private count = 0;

  rebuild(enemies: Enemy[], count: number): void {
    const { cells, rows, sorted } = this;
    for (let row = 0; row < count; row++) {
      const { x, y } = enemies[row];
      cells[row] = ((y / CELL) | 0) * CELLS_ACROSS + ((x / CELL) | 0);
    }
    this.sort(count);
    for (let slot = 0; slot < count; slot++) sorted[slot] = enemies[rows[slot]];
    this.count = count;
  }

  /** Meets each pair once: the rest of a cell with the one to its right, and then the three below. */
  jostle(): void {
    const { cells, rows, starts, sorted, count } = this;
    for (let slot = 0; slot < count; slot++) {
      const enemy = sorted[slot];
      const { x, y } = enemy;
      let pushX = 0;
      let pushY = 0;
      for (let line = 0; line < 2; line++) {
        const middle = cells[rows[slot]] + line * CELLS_ACROSS;
        for (let at = line === 0 ? slot + 1 : starts[middle - 1], end = starts[middle + 2]; at < end; at++) {
          const other = sorted[at];
          const dx = x - other.x;
          const dy = y - other.y;
          const square = dx * dx + dy * dy;
          if (square > SPACING * SPACING) continue;
          const force = ((SPACING * SPACING + SOFTNESS) / (square + SOFTNESS) - 1) * STIFFNESS;
          pushX += dx * force;
          pushY += dy * force;
          other.vx -= dx * force;
          other.vy -= dy * force;
        }
      }
      enemy.vx += pushX;
      enemy.vy += pushY;
    }
  }

  within(x: number, y: number, distance: number): void {
    const { starts, sorted, found } = this;
    const left = cellAt(x - distance);
    const right = cellAt(x + distance) + 1;
    found.count = 0;
    for (let line = cellAt(y - distance), last = cellAt(y + distance); line <= last; line++) {
      for (
        let slot = starts[line * CELLS_ACROSS + left], end = starts[line * CELLS_ACROSS + right];
        slot < end;
        slot++
      ) {
        const enemy = sorted[slot];
        const dx = enemy.x - x;
        const dy = enemy.y - y;
        if (dx * dx + dy * dy <= distance * distance) found.slots[found.count++] = slot;
      }
    }
  }

  along(x: number, y: number, vx: number, vy: number, distance: number): void {
    const { starts, sorted, found } = this;
    const left = cellAt(x + Math.min(vx, 0) - distance);
    const right = cellAt(x + Math.max(vx, 0) + distance) + 1;
    const last = cellAt(y + Math.max(vy, 0) + distance);
    found.count = 0;
    for (let line = cellAt(y + Math.min(vy, 0) - distance); line <= last; line++) {
      for (
        let slot = starts[line * CELLS_ACROSS + left], end = starts[line * CELLS_ACROSS + right];
        slot < end;
        slot++
      ) {
        const enemy = sorted[slot];
        found.addIfSwept(slot, enemy.x - x, enemy.y - y, distance, vx, vy);
      }
    }
  }

  /** The nearest in sight. It searches ever wider circles. */
  nearest(x: number, y: number): Enemy | null {
    const { sorted, found } = this;
    let best: Enemy | null = null;
    let least = Number.POSITIVE_INFINITY;
    for (let distance = SIGHT / 16; distance <= SIGHT && best === null; distance *= 2) {
      this.within(x, y, distance);
      for (let index = 0; index < found.count; index++) {
        const enemy = sorted[found.slots[index]];
        const dx = enemy.x - x;
        const dy = enemy.y - y;
        const square = dx * dx + dy * dy;
        if (square >= least) continue;
        best = enemy;
        least = square;
      }
    }
    return best;
  }
}
