import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs';
import type { Run } from '../../harness/workload.js';
import { DT, GRAVITY, SEED_MASK, START_LIFE, START_VX, START_VY, START_X, START_Y, weigh } from './rules.js';

export function entities(rows: number): Run {
  const world = createWorld();
  const [x, y, vx, vy, life] = Array.from({ length: 5 }, () => new Float32Array(rows + 1));
  // One component is the cheapest way to hold a particle.
  const Particle = { x, y, vx, vy, life };
  const terms = [Particle];
  let count = 0;
  let spawned = 0;
  return {
    tick() {
      for (; count < rows; count++) {
        const eid = addEntity(world);
        const seed = spawned++ & SEED_MASK;
        addComponent(world, eid, Particle);
        x[eid] = START_X;
        y[eid] = START_Y;
        vx[eid] = START_VX[seed];
        vy[eid] = START_VY[seed];
        life[eid] = START_LIFE[seed];
      }
      const eids = query(world, terms);
      for (let index = 0; index < eids.length; index++) {
        const eid = eids[index];
        vy[eid] += GRAVITY * DT;
        y[eid] += vy[eid] * DT;
        x[eid] += vx[eid] * DT;
        life[eid] -= DT;
        if (life[eid] <= 0) {
          removeEntity(world, eid);
          count--;
        }
      }
    },
    checksum: () => Array.from(query(world, terms)).reduce((sum, eid) => sum + weigh(x[eid], y[eid], life[eid]), 0),
  };
}
