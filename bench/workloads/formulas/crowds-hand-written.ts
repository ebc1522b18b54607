// The same rules at their fastest by hand: a bounded grid with a counting sort, sorted copies of the columns, and each pair
// met once. The constants are taken into each function, where V8 keeps them in registers.

import type { Run } from '../../harness/workload.js';
import * as crowds from './crowds.js';
import { DT, eachRound } from './scene.js';

type Motion = crowds.Motion;

function motionOf(count: number): Motion {
  const column = (): Float32Array => new Float32Array(count);
  return { x: column(), y: column(), z: column(), vx: column(), vy: column(), vz: column() };
}

/** Two empty cells lie on each side, so that nothing needs clamping. */
class SortedGrid {
  readonly side: number;
  /** By slot, its row and its cell. */
  readonly rows: Int32Array;
  readonly cells: Int32Array;
  readonly starts: Int32Array;
  private readonly cellsByRow: Int32Array;

  constructor(
    crowd: crowds.Crowd,
    private readonly axes: number,
  ) {
    this.side = Math.ceil(crowd.side / crowds.REACH) + 4;
    [this.rows, this.cells, this.cellsByRow] = [0, 1, 2].map(() => new Int32Array(crowd.count));
    this.starts = new Int32Array(this.side ** axes + 1);
  }

  sort({ x, y, z }: Motion): void {
    const { side, rows, cells, starts, cellsByRow, axes } = this;
    const scale = 1 / crowds.REACH;
    starts.fill(0);
    for (let row = 0; row < rows.length; row++) {
      const layer = axes === 3 ? (z[row] * scale + 2) | 0 : 0;
      const cell = (layer * side + ((y[row] * scale + 2) | 0)) * side + ((x[row] * scale + 2) | 0);
      cellsByRow[row] = cell;
      starts[cell]++;
    }
    for (let cell = 0, end = 0; cell < starts.length; cell++) starts[cell] = end += starts[cell];
    for (let row = rows.length - 1; row >= 0; row--) {
      const cell = cellsByRow[row];
      const slot = --starts[cell];
      rows[slot] = row;
      cells[slot] = cell;
    }
  }

  copy(column: Float32Array, sorted: Float32Array): void {
    const { rows } = this;
    for (let slot = 0; slot < rows.length; slot++) sorted[slot] = column[rows[slot]];
  }
}

function running(crowd: crowds.Crowd, tick: (motion: Motion) => void): Run {
  const motion = motionOf(crowd.count);
  return {
    settle: eachRound(() => crowds.regroup(crowd, motion), crowds.TICKS_PER_ROUND),
    tick: () => tick(motion),
    checksum: () => crowds.checksumOfCrowd(crowd, motion),
  };
}

/** `sums` has eight for each slot, which earlier slots add to. */
function flockSorted(
  { rows, cells, starts, side }: SortedGrid,
  sorted: Motion,
  sums: Float32Array,
  motion: Motion,
): void {
  const { ALIGNMENT, COHESION, PERSONAL_SPACE, REACH, SEPARATION } = crowds;
  const { x, y, vx, vy } = sorted;
  for (let slot = 0; slot < rows.length; slot++) {
    const ownX = x[slot],
      ownY = y[slot],
      ownVx = vx[slot],
      ownVy = vy[slot];
    const own = 8 * slot;
    let mates = sums[own],
      toX = sums[own + 1],
      toY = sums[own + 2],
      flowX = sums[own + 3],
      flowY = sums[own + 4],
      awayX = sums[own + 5],
      awayY = sums[own + 6];
    // The rest of its cell with the one to the right, and then the three below.
    for (let line = 0; line < 2; line++) {
      const middle = cells[slot] + line * side;
      for (let other = line === 0 ? slot + 1 : starts[middle - 1], end = starts[middle + 2]; other < end; other++) {
        const dx = x[other] - ownX,
          dy = y[other] - ownY;
        const square = dx * dx + dy * dy;
        if (square > REACH * REACH) continue;
        const theirs = 8 * other;
        mates++;
        toX += dx;
        toY += dy;
        flowX += vx[other];
        flowY += vy[other];
        sums[theirs]++;
        sums[theirs + 1] -= dx;
        sums[theirs + 2] -= dy;
        sums[theirs + 3] += ownVx;
        sums[theirs + 4] += ownVy;
        if (square >= PERSONAL_SPACE * PERSONAL_SPACE) continue;
        awayX -= dx;
        awayY -= dy;
        sums[theirs + 5] += dx;
        sums[theirs + 6] += dy;
      }
    }
    const row = rows[slot];
    if (mates > 0) {
      const share = 1 / mates;
      motion.vx[row] = ownVx + toX * share * COHESION + (flowX * share - ownVx) * ALIGNMENT + awayX * SEPARATION;
      motion.vy[row] = ownVy + toY * share * COHESION + (flowY * share - ownVy) * ALIGNMENT + awayY * SEPARATION;
    }
    motion.x[row] = ownX + motion.vx[row] * DT;
    motion.y[row] = ownY + motion.vy[row] * DT;
  }
}

export function flock(crowd: crowds.Crowd): Run {
  const [grid, sorted, sums] = [new SortedGrid(crowd, 2), motionOf(crowd.count), new Float32Array(8 * crowd.count)];
  return running(crowd, (motion) => {
    grid.sort(motion);
    grid.copy(motion.x, sorted.x);
    grid.copy(motion.y, sorted.y);
    grid.copy(motion.vx, sorted.vx);
    grid.copy(motion.vy, sorted.vy);
    flockSorted(grid, sorted, sums.fill(0), motion);
  });
}

/** `sums` has ten for each slot. `lines` leads to the five lines of cells that hold half of a cell's neighbours. */
function flockSorted3D(
  { rows, cells, starts }: SortedGrid,
  lines: Int32Array,
  sorted: Motion,
  sums: Float32Array,
  motion: Motion,
): void {
  const { ALIGNMENT, COHESION, PERSONAL_SPACE, REACH, SEPARATION } = crowds;
  const { x, y, z, vx, vy, vz } = sorted;
  for (let slot = 0; slot < rows.length; slot++) {
    const ownX = x[slot],
      ownY = y[slot],
      ownZ = z[slot],
      ownVx = vx[slot],
      ownVy = vy[slot],
      ownVz = vz[slot];
    const own = 10 * slot;
    let mates = sums[own],
      toX = sums[own + 1],
      toY = sums[own + 2],
      toZ = sums[own + 3];
    let flowX = sums[own + 4],
      flowY = sums[own + 5],
      flowZ = sums[own + 6];
    let awayX = sums[own + 7],
      awayY = sums[own + 8],
      awayZ = sums[own + 9];
    for (let line = 0; line < 5; line++) {
      const middle = cells[slot] + lines[line];
      for (let other = line === 0 ? slot + 1 : starts[middle - 1], end = starts[middle + 2]; other < end; other++) {
        const dx = x[other] - ownX,
          dy = y[other] - ownY,
          dz = z[other] - ownZ;
        const square = dx * dx + dy * dy + dz * dz;
        if (square > REACH * REACH) continue;
        const theirs = 10 * other;
        mates++;
        toX += dx;
        toY += dy;
        toZ += dz;
        flowX += vx[other];
        flowY += vy[other];
        flowZ += vz[other];
        sums[theirs]++;
        sums[theirs + 1] -= dx;
        sums[theirs + 2] -= dy;
        sums[theirs + 3] -= dz;
        sums[theirs + 4] += ownVx;
        sums[theirs + 5] += ownVy;
        sums[theirs + 6] += ownVz;
        if (square >= PERSONAL_SPACE * PERSONAL_SPACE) continue;
        awayX -= dx;
        awayY -= dy;
        awayZ -= dz;
        sums[theirs + 7] += dx;
        sums[theirs + 8] += dy;
        sums[theirs + 9] += dz;
      }
    }
    const row = rows[slot];
    if (mates > 0) {
      const share = 1 / mates;
      motion.vx[row] = ownVx + toX * share * COHESION + (flowX * share - ownVx) * ALIGNMENT + awayX * SEPARATION;
      motion.vy[row] = ownVy + toY * share * COHESION + (flowY * share - ownVy) * ALIGNMENT + awayY * SEPARATION;
      motion.vz[row] = ownVz + toZ * share * COHESION + (flowZ * share - ownVz) * ALIGNMENT + awayZ * SEPARATION;
    }
    motion.x[row] = ownX + motion.vx[row] * DT;
    motion.y[row] = ownY + motion.vy[row] * DT;
    motion.z[row] = ownZ + motion.vz[row] * DT;
  }
}

export function flock3D(crowd: crowds.Crowd): Run {
  const [grid, sorted, sums] = [new SortedGrid(crowd, 3), motionOf(crowd.count), new Float32Array(10 * crowd.count)];
  const { side } = grid;
  const lines = Int32Array.of(0, side, side * (side - 1), side * side, side * (side + 1));
  return running(crowd, (motion) => {
    grid.sort(motion);
    grid.copy(motion.x, sorted.x);
    grid.copy(motion.y, sorted.y);
    grid.copy(motion.z, sorted.z);
    grid.copy(motion.vx, sorted.vx);
    grid.copy(motion.vy, sorted.vy);
    grid.copy(motion.vz, sorted.vz);
    flockSorted3D(grid, lines, sorted, sums.fill(0), motion);
  });
}

function pushSorted(
  { rows, cells, starts, side }: SortedGrid,
  { x, y }: Motion,
  pushes: Float32Array,
  motion: Motion,
  byOverlap: boolean,
): void {
  const { REACH, STIFFNESS } = crowds;
  for (let slot = 0; slot < rows.length; slot++) {
    const ownX = x[slot],
      ownY = y[slot];
    let pushX = pushes[2 * slot],
      pushY = pushes[2 * slot + 1];
    for (let line = 0; line < 2; line++) {
      const middle = cells[slot] + line * side;
      for (let other = line === 0 ? slot + 1 : starts[middle - 1], end = starts[middle + 2]; other < end; other++) {
        let dx = ownX - x[other],
          dy = ownY - y[other];
        const square = dx * dx + dy * dy;
        if (square > REACH * REACH) continue;
        if (byOverlap) {
          const overlap = REACH / (Math.sqrt(square) + 0.001) - 1;
          dx *= overlap;
          dy *= overlap;
        }
        pushX += dx;
        pushY += dy;
        pushes[2 * other] -= dx;
        pushes[2 * other + 1] -= dy;
      }
    }
    motion.x[rows[slot]] = ownX + pushX * STIFFNESS;
    motion.y[rows[slot]] = ownY + pushY * STIFFNESS;
  }
}

export function pushApart(crowd: crowds.Crowd, byOverlap = false): Run {
  const [grid, sorted, pushes] = [new SortedGrid(crowd, 2), motionOf(crowd.count), new Float32Array(2 * crowd.count)];
  return running(crowd, (motion) => {
    grid.sort(motion);
    grid.copy(motion.x, sorted.x);
    grid.copy(motion.y, sorted.y);
    pushSorted(grid, sorted, pushes.fill(0), motion, byOverlap);
  });
}

export const pushByOverlap = (crowd: crowds.Crowd): Run => pushApart(crowd, true);

/** The flow turns inwards at the edges too slowly to hold every row, so a tile may lie off the map. */
function walk({ x, y }: Motion, { walls, flowX, flowY }: ReturnType<typeof crowds.tileMap>): void {
  const { MAP_SIDE } = crowds;
  const scale = 1 / crowds.TILE;
  const step = crowds.WALKER_SPEED * DT;
  const tiles = walls.length;
  for (let row = 0; row < x.length; row++) {
    let ownX = x[row];
    const ownY = y[row];
    const line = Math.floor(ownY * scale) * MAP_SIDE;
    const tile = line + Math.floor(ownX * scale);
    if (tile >>> 0 >= tiles) continue;
    const nextX = ownX + flowX[tile] * step;
    const nextY = ownY + flowY[tile] * step;
    const beside = line + Math.floor(nextX * scale);
    if (beside >>> 0 >= tiles || !walls[beside]) x[row] = ownX = nextX;
    const below = Math.floor(nextY * scale) * MAP_SIDE + Math.floor(ownX * scale);
    if (below >>> 0 >= tiles || !walls[below]) y[row] = nextY;
  }
}

export function followFlow(crowd: crowds.Crowd): Run {
  const map = crowds.tileMap();
  return running(crowd, (motion) => walk(motion, map));
}
