import { compileKernel, FrameMemory, Pool, packColor } from 'framemem';
import { PoolSprites } from 'framemem/pixi';
import { Particle, ParticleContainer, Rectangle, Texture } from 'pixi.js';
import { CANVAS_SIZE, type DrawingRun } from '../../harness/frames.js';
import type { Graphics } from '../../harness/workload.js';
import { DT, SEED_MASK, START_VX, START_VY } from '../particles/rules.js';
import { drawingStage } from './canvas.js';

// Each spark moves, turns and shrinks, and has a colour and a frame of its own: the most that both sides can draw.

const COUNT = 20_000;
const SPIN = 3;
const SHRINK = 0.2;

function makeFrames(): Texture[] {
  const pixels = new Uint8Array(8 * 4 * 4).map((_, at) => (at % 4 === 3 ? 255 : 128 + ((at * 37) % 128)));
  const { source } = Texture.from({ resource: pixels, width: 8, height: 4, format: 'rgba8unorm' });
  return [0, 4].map((x) => new Texture({ source, frame: new Rectangle(x, 0, 4, 4) }));
}

const startOf = (index: number) => ({
  x: (index * 61) % CANVAS_SIZE,
  y: (index * 0.0128) % CANVAS_SIZE,
  vx: START_VX[index & SEED_MASK] / 8,
  vy: START_VY[index & SEED_MASK] / 8,
  tint: Math.imul(index + 1, 0x9e3779b1) >>> 8,
});

export function poolSprites(graphics: Graphics): Promise<DrawingRun> {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 4 << 20 });
  const F = Float32Array;
  const pool = new Pool(memory.level, {
    capacity: COUNT,
    columns: { x: F, y: F, vx: F, vy: F, rotation: F, scale: F, color: Uint32Array, frame: Uint8Array },
  });
  const { x, y, vx, vy, scale, color, frame } = pool.columns;
  for (let row = pool.spawnMany(COUNT); row < COUNT; row++) {
    const start = startOf(row);
    x[row] = start.x;
    y[row] = start.y;
    vx[row] = start.vx;
    vy[row] = start.vy;
    scale[row] = 1;
    color[row] = packColor(start.tint);
    frame[row] = row & 1;
  }
  const fly = compileKernel(
    pool,
    ['dt'],
    `x += vx * dt; y += vy * dt; rotation += ${SPIN} * dt; scale -= ${SHRINK} * dt;`,
  );
  const columns = { x: 'x', y: 'y', rotation: 'rotation', scale: 'scale', color: 'color', frame: 'frame' } as const;
  return drawingStage(graphics, new PoolSprites({ pool, texture: makeFrames(), anchor: 0.5, columns }), () => {
    fly(DT);
    memory.endTick();
  });
}

class Spark extends Particle {
  readonly vx: number;
  readonly vy: number;

  constructor(index: number, texture: Texture) {
    const { x, y, vx, vy, tint } = startOf(index);
    super({ texture, x, y, tint, anchorX: 0.5, anchorY: 0.5 });
    this.vx = vx;
    this.vy = vy;
  }
}

/** Colours and frames are static: that spares this side their upload, though no spark could then be replaced. */
export function particleContainer(graphics: Graphics): Promise<DrawingRun> {
  const frames = makeFrames();
  const particles = Array.from({ length: COUNT }, (_, index) => new Spark(index, frames[index & 1]));
  const dynamicProperties = { position: true, rotation: true, vertex: true };
  const container = new ParticleContainer({ texture: frames[0], particles, dynamicProperties });
  container.update();
  return drawingStage(graphics, container, () => {
    for (let index = 0; index < COUNT; index++) {
      const spark = particles[index];
      spark.x += spark.vx * DT;
      spark.y += spark.vy * DT;
      spark.rotation += SPIN * DT;
      spark.scaleY = spark.scaleX -= SHRINK * DT;
    }
  });
}
