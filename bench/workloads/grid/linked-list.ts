// Grids as games write them: for each cell, a chain of rows through a typed array.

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

const END = -1;

/** One cluster gets a cell for each place. Far-apart ones wrap around in the same table, as a spatial hash. */
export function closePairs(swarm: Swarm): Run {
  const { count } = swarm;
  const points = newPoints(swarm);
  const columns = Math.ceil((swarm.width * Math.sqrt(swarm.clusters)) / DISTANCE) + 2;
  const heads = new Int32Array(2 ** Math.ceil(Math.log2(columns * columns)));
  const mask = heads.length - 1;
  const next = new Int32Array(count);
  const cells = new Int32Array(count);
  return peerRun(drift(swarm, points), (first, second) => {
    const { x, y } = points;
    heads.fill(END);
    for (let row = 0; row < count; row++) {
      const cell = (((y[row] / DISTANCE) | 0) * columns + ((x[row] / DISTANCE) | 0)) & mask;
      cells[row] = cell;
      next[row] = heads[cell];
      heads[cell] = row;
    }
    let found = 0;
    for (let row = 0; row < count; row++) {
      const rowX = x[row];
      const rowY = y[row];
      const cell = cells[row];
      // The rest of its own chain, the cell to the right and the three below: each pair is met once.
      for (let side = 0; side < 5; side++) {
        let other = side === 0 ? next[row] : heads[(side === 1 ? cell + 1 : cell + columns + side - 3) & mask];
        for (; other !== END; other = next[other]) {
          const dx = x[other] - rowX;
          const dy = y[other] - rowY;
          if (dx * dx + dy * dy > DISTANCE * DISTANCE) continue;
          first[found] = row;
          second[found++] = other;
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
  const heads = new Int32Array(side ** 3);
  const next = new Int32Array(count);
  const cells = new Int32Array(count);
  // Its own cell, and the 13 around it that come after it.
  const lines = [side, side * side - side, side * side, side * side + side];
  const steps = Int32Array.of(0, 1, ...lines.flatMap((middle) => [middle - 1, middle, middle + 1]));
  return peerRun(drift(swarm, points), (first, second) => {
    const { x, y, z } = points;
    heads.fill(END);
    for (let row = 0; row < count; row++) {
      const line = ((z[row] / DISTANCE + 1) | 0) * side + ((y[row] / DISTANCE + 1) | 0);
      const cell = line * side + ((x[row] / DISTANCE + 1) | 0);
      cells[row] = cell;
      next[row] = heads[cell];
      heads[cell] = row;
    }
    let found = 0;
    for (let row = 0; row < count; row++) {
      const rowX = x[row];
      const rowY = y[row];
      const rowZ = z[row];
      const cell = cells[row];
      for (let step = 0; step < steps.length; step++) {
        for (let other = step === 0 ? next[row] : heads[cell + steps[step]]; other !== END; other = next[other]) {
          const dx = x[other] - rowX;
          const dy = y[other] - rowY;
          const dz = z[other] - rowZ;
          if (dx * dx + dy * dy + dz * dz > DISTANCE * DISTANCE) continue;
          first[found] = row;
          second[found++] = other;
        }
      }
    }
    return found;
  });
}

function chainByCentre({ x, y }: Points, heads: Int32Array, next: Int32Array): void {
  heads.fill(END);
  for (let row = 0; row < next.length; row++) {
    const cell = screenCellOf(y[row]) * SCREEN_COLUMNS + screenCellOf(x[row]);
    next[row] = heads[cell];
    heads[cell] = row;
  }
}

/** The bullets are in the grid, and each enemy looks in the cells that it covers. */
export function enemiesSearchBullets(): Run {
  const [bullets, enemies, radii] = [newPoints(BULLETS), newPoints(ENEMIES), enemyRadii()];
  const heads = new Int32Array(SCREEN_CELLS);
  const next = new Int32Array(BULLETS.count);
  return peerRun(driftBoth(bullets, enemies), (first, second) => {
    const { x, y } = bullets;
    chainByCentre(bullets, heads, next);
    let found = 0;
    for (let enemy = 0; enemy < ENEMIES.count; enemy++) {
      const enemyX = enemies.x[enemy];
      const enemyY = enemies.y[enemy];
      const radius = radii[enemy];
      for (let line = screenCellOf(enemyY - radius), bottom = screenCellOf(enemyY + radius); line <= bottom; line++) {
        for (
          let column = screenCellOf(enemyX - radius), right = screenCellOf(enemyX + radius);
          column <= right;
          column++
        ) {
          for (let bullet = heads[line * SCREEN_COLUMNS + column]; bullet !== END; bullet = next[bullet]) {
            const dx = x[bullet] - enemyX;
            const dy = y[bullet] - enemyY;
            if (dx * dx + dy * dy > radius * radius) continue;
            first[found] = bullet;
            second[found++] = enemy;
          }
        }
      }
    }
    return found;
  });
}
