import { addScaled, FrameMemory, Pool } from 'framemem';
import { PoolSprites } from 'framemem/pixi';
import { Particle, ParticleContainer, Texture } from 'pixi.js';
import type { Run } from '../../harness/workload.js';
import { DT, SEED_MASK, START_VX, START_VY } from '../particles/rules.js';
import { drawing, SIZE } from './canvas.js';

// Only the positions change, which is also all that a ParticleContainer uploads by default.

const COUNT = 500_000;

export function poolSprites(): Promise<Run> {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 32 << 20 });
  const columns = { x: Float32Array, y: Float32Array, vx: Float32Array, vy: Float32Array };
  const pool = new Pool(memory.level, { capacity: COUNT, columns });
  for (let row = pool.spawnMany(COUNT); row < COUNT; row++) {
    pool.columns.x[row] = pool.columns.y[row] = SIZE / 2;
    pool.columns.vx[row] = START_VX[row & SEED_MASK];
    pool.columns.vy[row] = START_VY[row & SEED_MASK];
  }
  return drawing(new PoolSprites({ pool, texture: Texture.WHITE, anchor: 0, columns: { x: 'x', y: 'y' } }), () => {
    addScaled(pool, 'x', 'vx', DT);
    addScaled(pool, 'y', 'vy', DT);
    memory.endTick();
  });
}

class MovingParticle extends Particle {
  vx: number;
  vy: number;

  constructor(index: number) {
    super({ texture: Texture.WHITE, x: SIZE / 2, y: SIZE / 2 });
    this.vx = START_VX[index & SEED_MASK];
    this.vy = START_VY[index & SEED_MASK];
  }
}

export function particleContainer(): Promise<Run> {
  const particles = Array.from({ length: COUNT }, (_, index) => new MovingParticle(index));
  const container = new ParticleContainer({ texture: Texture.WHITE, particles });
  container.update();
  return drawing(container, () => {
    for (let index = 0; index < COUNT; index++) {
      const particle = particles[index];
      particle.x += particle.vx * DT;
      particle.y += particle.vy * DT;
    }
  });
}
