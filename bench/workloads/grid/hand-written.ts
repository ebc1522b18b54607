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
  SCREEN,
  type Swarm,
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

const CELL_SIZE = 32;
/** With a border of one cell, so that nothing needs clamping. */
const COLUMNS = Math.ceil(SCREEN.width / CELL_SIZE) + 3;
const CELLS = COLUMNS * (Math.ceil(SCREEN.height / CELL_SIZE) + 3);

const cellOf = (coordinate: number): number => (coordinate / CELL_SIZE + 1) | 0;

function chainByCentre({ x, y }: Points, heads: Int32Array, next: Int32Array): void {
  heads.fill(END);
  for (let row = 0; row < next.length; row++) {
    const cell = cellOf(y[row]) * COLUMNS + cellOf(x[row]);
    next[row] = heads[cell];
    heads[cell] = row;
  }
}

/** The enemies are in the grid, and each bullet looks in nine cells. */
export function bulletsSearchEnemies(): Run {
  const [bullets, enemies, radii] = [newPoints(BULLETS), newPoints(ENEMIES), enemyRadii()];
  const heads = new Int32Array(CELLS);
  const next = new Int32Array(ENEMIES.count);
  return peerRun(driftBoth(bullets, enemies), (first, second) => {
    const { x, y } = enemies;
    chainByCentre(enemies, heads, next);
    let found = 0;
    for (let bullet = 0; bullet < BULLETS.count; bullet++) {
      const bulletX = bullets.x[bullet];
      const bulletY = bullets.y[bullet];
      const centre = cellOf(bulletY) * COLUMNS + cellOf(bulletX);
      for (let middle = centre - COLUMNS; middle <= centre + COLUMNS; middle += COLUMNS) {
        for (let cell = middle - 1; cell <= middle + 1; cell++) {
          for (let enemy = heads[cell]; enemy !== END; enemy = next[enemy]) {
            const dx = x[enemy] - bulletX;
            const dy = y[enemy] - bulletY;
            if (dx * dx + dy * dy > radii[enemy] * radii[enemy]) continue;
            first[found] = bullet;
            second[found++] = enemy;
          }
        }
      }
    }
    return found;
  });
}

/** The bullets are in the grid, and each enemy looks in the cells that it covers. */
export function enemiesSearchBullets(): Run {
  const [bullets, enemies, radii] = [newPoints(BULLETS), newPoints(ENEMIES), enemyRadii()];
  const heads = new Int32Array(CELLS);
  const next = new Int32Array(BULLETS.count);
  return peerRun(driftBoth(bullets, enemies), (first, second) => {
    const { x, y } = bullets;
    chainByCentre(bullets, heads, next);
    let found = 0;
    for (let enemy = 0; enemy < ENEMIES.count; enemy++) {
      const enemyX = enemies.x[enemy];
      const enemyY = enemies.y[enemy];
      const radius = radii[enemy];
      for (let line = cellOf(enemyY - radius), bottom = cellOf(enemyY + radius); line <= bottom; line++) {
        for (let column = cellOf(enemyX - radius), right = cellOf(enemyX + radius); column <= right; column++) {
          for (let bullet = heads[line * COLUMNS + column]; bullet !== END; bullet = next[bullet]) {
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
