import { addScaled, FrameMemory, Pool } from 'framemem';
import { PoolSprites } from 'framemem/pixi';
import { Particle, ParticleContainer, Texture } from 'pixi.js';
import { CANVAS_SIZE, type DrawingRun } from '../../harness/frames.js';
import type { Graphics } from '../../harness/workload.js';
import { DT, SEED_MASK, START_VX, START_VY } from '../particles/rules.js';
import { drawingStage } from './canvas.js';

// Only the positions change, which is also all that a ParticleContainer uploads by default.

export function poolSprites(graphics: Graphics, count: number): Promise<DrawingRun> {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 32 << 20 });
  const columns = { x: Float32Array, y: Float32Array, vx: Float32Array, vy: Float32Array };
  const pool = new Pool(memory.level, { capacity: count, columns });
  for (let row = pool.spawnMany(count); row < count; row++) {
    pool.columns.x[row] = pool.columns.y[row] = CANVAS_SIZE / 2;
    pool.columns.vx[row] = START_VX[row & SEED_MASK];
    pool.columns.vy[row] = START_VY[row & SEED_MASK];
  }
  return drawingStage(
    graphics,
    new PoolSprites({ pool, texture: Texture.WHITE, anchor: 0, columns: { x: 'x', y: 'y' } }),
    () => {
      addScaled(pool, 'x', 'vx', DT);
      addScaled(pool, 'y', 'vy', DT);
      memory.endTick();
    },
  );
}

class MovingParticle extends Particle {
  vx: number;
  vy: number;

  constructor(index: number) {
    super({ texture: Texture.WHITE, x: CANVAS_SIZE / 2, y: CANVAS_SIZE / 2 });
    this.vx = START_VX[index & SEED_MASK];
    this.vy = START_VY[index & SEED_MASK];
  }
}

export function particleContainer(graphics: Graphics, count: number): Promise<DrawingRun> {
  const particles = Array.from({ length: count }, (_, index) => new MovingParticle(index));
  const container = new ParticleContainer({ texture: Texture.WHITE, particles });
  container.update();
  return drawingStage(graphics, container, () => {
    for (let index = 0; index < count; index++) {
      const particle = particles[index];
      particle.x += particle.vx * DT;
      particle.y += particle.vy * DT;
    }
  });
}
