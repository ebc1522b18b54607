import { createWorld, getStore, trait } from 'koota';
import type { Run } from '../../harness/workload.js';
import { DT, GRAVITY, SEED_MASK, START_LIFE, START_VX, START_VY, START_X, START_Y, weigh } from './rules.js';

/** Uses the stores directly, which is koota's advice for hot loops. */
export function entities(rows: number): Run {
  const world = createWorld();
  const Particle = trait({ x: START_X, y: START_Y, vx: 0, vy: 0, life: 0 });
  let count = 0;
  let spawned = 0;
  return {
    tick() {
      for (; count < rows; count++) {
        const seed = spawned++ & SEED_MASK;
        world.spawn(Particle({ vx: START_VX[seed], vy: START_VY[seed], life: START_LIFE[seed] }));
      }
      world.query(Particle).useStores(([{ x, y, vx, vy, life }], found) => {
        for (let index = 0; index < found.length; index++) {
          const id = found[index].id();
          vy[id] += GRAVITY * DT;
          y[id] += vy[id] * DT;
          x[id] += vx[id] * DT;
          life[id] -= DT;
          if (life[id] <= 0) {
            found[index].destroy();
            count--;
          }
        }
      });
    },
    checksum() {
      const { x, y, life } = getStore(world, Particle);
      return world
        .query(Particle)
        .reduce((sum, found) => sum + weigh(x[found.id()], y[found.id()], life[found.id()]), 0);
    },
  };
}
