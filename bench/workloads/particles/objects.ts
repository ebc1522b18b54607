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

function revive(particle: Particle, seed: number): Particle {
  particle.x = START_X;
  particle.y = START_Y;
  particle.vx = START_VX[seed];
  particle.vy = START_VY[seed];
  particle.life = START_LIFE[seed];
  return particle;
}

/** A list of live objects, compacted in place, and a stack of idle ones. */
export function pooled(rows: number): Run {
  const idle = Array.from({ length: rows }, () => create(0));
  const live = [...idle];
  let count = 0;
  let spawned = 0;
  return {
    tick() {
      for (let index = count; index < rows; index++) live[index] = revive(idle[index - count], spawned++ & SEED_MASK);
      let kept = 0;
      for (let index = 0; index < rows; index++) {
        const particle = live[index];
        if (advance(particle)) live[kept++] = particle;
        else idle[index - kept] = particle;
      }
      count = kept;
    },
    checksum: () => checksum(live.slice(0, count)),
  };
}

/** Objects that never leave their slots, so that they are read in memory order. It suits a pool that stays full. */
export function inSlots(rows: number): Run {
  const particles = Array.from({ length: rows }, () => create(0));
  const idle = Int32Array.from(particles.keys());
  let idleCount = rows;
  let spawned = 0;
  return {
    tick() {
      while (idleCount > 0) revive(particles[idle[--idleCount]], spawned++ & SEED_MASK);
      for (let index = 0; index < rows; index++) {
        if (particles[index].life > 0 && !advance(particles[index])) idle[idleCount++] = index;
      }
    },
    checksum: () => checksum(particles.filter(({ life }) => life > 0)),
  };
}
