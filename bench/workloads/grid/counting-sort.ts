// Grids as engine programmers write them: a counting sort by cell, so that a line of cells is one stretch of sorted copies.
// A hit is appended with no branch, which is faster here.

import type { Run } from '../../harness/workload.js';
import {
  BULLETS,
  DISTANCE,
  drift,
  driftBoth,
  ENEMIES,
  enemyRadii,
  newPoints,
  type Points,
  peerRun,
  SCREEN_CELLS,
  SCREEN_COLUMNS,
  type Swarm,
  screenCellOf,
} from './scenes.js';

/** Fill `cells`, and count each row two places after its cell in `starts`. Then `sort` does the rest. */
class SortedPoints {
  readonly cells: Int32Array;
  readonly starts: Int32Array;
  readonly rows: Int32Array;
  readonly points: Points;

  constructor(swarm: Swarm, cellCount: number) {
    this.cells = new Int32Array(swarm.count);
    this.starts = new Int32Array(cellCount + 2);
    this.rows = new Int32Array(swarm.count);
    this.points = newPoints(swarm);
  }

  sort({ x, y, z }: Points, hasZ: boolean): void {
    const { cells, starts, rows } = this;
    const { x: sortedX, y: sortedY, z: sortedZ } = this.points;
    for (let cell = 0, total = 0; cell < starts.length; cell++) {
      total += starts[cell];
      starts[cell] = total;
    }
    for (let row = 0; row < cells.length; row++) {
      const slot = starts[cells[row] + 1]++;
      rows[slot] = row;
      sortedX[slot] = x[row];
      sortedY[slot] = y[row];
      if (hasZ) sortedZ[slot] = z[row];
    }
  }
}

/** One cluster gets a cell for each place. Far-apart ones wrap around in the same table, as a spatial hash. */
export function closePairs(swarm: Swarm): Run {
  const { count } = swarm;
  const points = newPoints(swarm);
  const columns = Math.ceil((swarm.width * Math.sqrt(swarm.clusters)) / DISTANCE) + 2;
  const size = 2 ** Math.ceil(Math.log2(columns * columns));
  const sorted = new SortedPoints(swarm, size);
  return peerRun(drift(swarm, points), (first, second) => {
    const { cells, starts, rows } = sorted;
    const { x, y } = sorted.points;
    starts.fill(0);
    for (let row = 0; row < count; row++) {
      const cell = (((points.y[row] / DISTANCE) | 0) * columns + ((points.x[row] / DISTANCE) | 0)) & (size - 1);
      cells[row] = cell;
      starts[cell + 2]++;
    }
    sorted.sort(points, false);
    let found = 0;
    for (let slot = 0; slot < count; slot++) {
      const row = rows[slot];
      const rowX = x[slot];
      const rowY = y[slot];
      // The rest of its own cell with the one to the right, and then the three below: each pair is met once.
      let other = slot + 1;
      let endCell = cells[row] + 2;
      for (let line = 0; line < 2; ) {
        for (const end = starts[Math.min(endCell, size)]; other < end; other++) {
          const dx = x[other] - rowX;
          const dy = y[other] - rowY;
          first[found] = row;
          second[found] = rows[other];
          found += +(dx * dx + dy * dy <= DISTANCE * DISTANCE);
        }
        if (endCell > size) {
          other = 0;
          endCell -= size;
        } else if (++line < 2) {
          const left = (cells[row] + columns - 1) & (size - 1);
          other = starts[left];
          endCell = left + 3;
        }
      }
    }
    return found;
  });
}

export function closePairs3D(swarm: Swarm): Run {
  const { count } = swarm;
  const points = newPoints(swarm);
  // With a border of one cell, so that nothing needs clamping.
  const side = Math.ceil(swarm.width / DISTANCE) + 3;
  const sorted = new SortedPoints(swarm, side ** 3);
  const lines = Int32Array.of(0, side, side * side - side, side * side, side * side + side);
  return peerRun(drift(swarm, points), (first, second) => {
    const { cells, starts, rows } = sorted;
    const { x, y, z } = sorted.points;
    starts.fill(0);
    for (let row = 0; row < count; row++) {
      const line = ((points.z[row] / DISTANCE + 1) | 0) * side + ((points.y[row] / DISTANCE + 1) | 0);
      const cell = line * side + ((points.x[row] / DISTANCE + 1) | 0);
      cells[row] = cell;
      starts[cell + 2]++;
    }
    sorted.sort(points, true);
    let found = 0;
    for (let slot = 0; slot < count; slot++) {
      const row = rows[slot];
      const cell = cells[row];
      const rowX = x[slot];
      const rowY = y[slot];
      const rowZ = z[slot];
      for (let line = 0; line < lines.length; line++) {
        const middle = cell + lines[line];
        for (let other = line === 0 ? slot + 1 : starts[middle - 1], end = starts[middle + 2]; other < end; other++) {
          const dx = x[other] - rowX;
          const dy = y[other] - rowY;
          const dz = z[other] - rowZ;
          first[found] = row;
          second[found] = rows[other];
          found += +(dx * dx + dy * dy + dz * dz <= DISTANCE * DISTANCE);
        }
      }
    }
    return found;
  });
}

/** The bullets are in the grid, and each enemy looks in the cells that it covers. */
export function enemiesSearchBullets(): Run {
  const [bullets, enemies, radii] = [newPoints(BULLETS), newPoints(ENEMIES), enemyRadii()];
  const sorted = new SortedPoints(BULLETS, SCREEN_CELLS);
  return peerRun(driftBoth(bullets, enemies), (first, second) => {
    const { cells, starts, rows } = sorted;
    const { x, y } = sorted.points;
    starts.fill(0);
    for (let row = 0; row < BULLETS.count; row++) {
      const cell = screenCellOf(bullets.y[row]) * SCREEN_COLUMNS + screenCellOf(bullets.x[row]);
      cells[row] = cell;
      starts[cell + 2]++;
    }
    sorted.sort(bullets, false);
    let found = 0;
    for (let enemy = 0; enemy < ENEMIES.count; enemy++) {
      const enemyX = enemies.x[enemy];
      const enemyY = enemies.y[enemy];
      const radius = radii[enemy];
      const left = screenCellOf(enemyX - radius);
      const right = screenCellOf(enemyX + radius);
      for (let line = screenCellOf(enemyY - radius), bottom = screenCellOf(enemyY + radius); line <= bottom; line++) {
        const end = starts[line * SCREEN_COLUMNS + right + 1];
        for (let slot = starts[line * SCREEN_COLUMNS + left]; slot < end; slot++) {
          const dx = x[slot] - enemyX;
          const dy = y[slot] - enemyY;
          first[found] = rows[slot];
          second[found] = enemy;
          found += +(dx * dx + dy * dy <= radius * radius);
        }
      }
    }
    return found;
  });
}
