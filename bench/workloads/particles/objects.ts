import type { Run } from '../../harness/workload.js';
import { DT, GRAVITY, SEED_MASK, START_LIFE, START_VX, START_VY, START_X, START_Y, weigh } from './rules.js';

interface Particle {
  x: number;
  y: number;
  vx: number;
  vy: number;
  life: number;
}

const create = (seed: number): Particle => ({
  x: START_X,
  y: START_Y,
  vx: START_VX[seed],
  vy: START_VY[seed],
  life: START_LIFE[seed],
});

/** Whether the particle lives on. */
function advance(particle: Particle): boolean {
  particle.life -= DT;
  if (particle.life <= 0) return false;
  particle.vy += GRAVITY * DT;
  particle.y += particle.vy * DT;
  particle.x += particle.vx * DT;
  return true;
}

const checksum = (particles: Particle[]): number =>
  particles.reduce((sum, { x, y, life }) => sum + weigh(x, y, life), 0);

export function compacted(rows: number): Run {
  const particles: Particle[] = [];
  let spawned = 0;
  return {
    tick() {
      while (particles.length < rows) particles.push(create(spawned++ & SEED_MASK));
      let kept = 0;
      for (let index = 0; index < rows; index++) {
        const particle = particles[index];
        if (advance(particle)) particles[kept++] = particle;
      }
      particles.length = kept;
    },
    checksum: () => checksum(particles),
  };
}

/** The live objects come first, and the idle ones wait behind them. */
export function pooled(rows: number): Run {
  const particles = Array.from({ length: rows }, () => create(0));
  let count = 0;
  let spawned = 0;
  return {
    tick() {
      let live = count;
      for (; live < rows; live++) {
        const particle = particles[live];
        const seed = spawned++ & SEED_MASK;
        particle.x = START_X;
        particle.y = START_Y;
        particle.vx = START_VX[seed];
        particle.vy = START_VY[seed];
        particle.life = START_LIFE[seed];
      }
      for (let index = 0; index < live; ) {
        const particle = particles[index];
        if (advance(particle)) index++;
        else {
          particles[index] = particles[--live];
          particles[live] = particle;
        }
      }
      count = live;
    },
    checksum: () => checksum(particles.slice(0, count)),
  };
}
