import { FrameMemory, Pool, packColor } from 'framemem';
import { PoolSprites } from 'framemem/pixi';
import { Container, Sprite, Texture } from 'pixi.js';
import { CANVAS_SIZE, type DrawingRun } from '../../harness/frames.js';
import type { Graphics } from '../../harness/workload.js';
import { drawingStage } from './canvas.js';

// Tinted squares overlap, so the picture depends on their order. They move by half pixels, and each has a fraction of
// its own in y. So no two ever tie, and 32-bit floats hold every position exactly.

const COUNT = 20_000;
const SIDE = 3;
const FIELD = CANVAS_SIZE - 2 * SIDE;

function startOf(index: number): { x: number; y: number; vx: number; vy: number; tint: number } {
  const hash = Math.imul(index + 1, 0x9e3779b1) >>> 8;
  return {
    x: (hash % FIELD) + 0.25,
    y: ((hash >> 8) % FIELD) + (index + 2048) / 65_536,
    vx: ((index % 5) - 2) / 2,
    vy: ((index % 7) - 3) / 2,
    tint: hash,
  };
}

const wrap = (position: number): number =>
  position < 0 ? position + FIELD : position >= FIELD ? position - FIELD : position;

export function poolSprites(graphics: Graphics): Promise<DrawingRun> {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 4 << 20 });
  const pool = new Pool(memory.level, {
    capacity: COUNT,
    columns: {
      x: Float32Array,
      y: Float32Array,
      vx: Float32Array,
      vy: Float32Array,
      side: Float32Array,
      tint: Uint32Array,
    },
  });
  const { x, y, vx, vy, side, tint } = pool.columns;
  for (let row = pool.spawnMany(COUNT); row < COUNT; row++) {
    const start = startOf(row);
    x[row] = start.x;
    y[row] = start.y;
    vx[row] = start.vx;
    vy[row] = start.vy;
    side[row] = SIDE;
    tint[row] = packColor(start.tint);
  }
  const columns = { x: 'x', y: 'y', scale: 'side', color: 'tint', order: 'y' } as const;
  return drawingStage(graphics, new PoolSprites({ pool, texture: Texture.WHITE, columns }), () => {
    for (let row = 0; row < COUNT; row++) {
      x[row] = wrap(x[row] + vx[row]);
      y[row] = wrap(y[row] + vy[row]);
    }
    memory.endTick();
  });
}

class MovingSprite extends Sprite {
  readonly vx: number;
  readonly vy: number;

  constructor(index: number) {
    const { x, y, vx, vy, tint } = startOf(index);
    super({ texture: Texture.WHITE, x, y, scale: SIDE, tint });
    this.vx = vx;
    this.vy = vy;
  }
}

export function sortableChildren(graphics: Graphics): Promise<DrawingRun> {
  const sprites = Array.from({ length: COUNT }, (_, index) => new MovingSprite(index));
  return drawingStage(graphics, new Container({ children: sprites, sortableChildren: true }), () => {
    for (let index = 0; index < COUNT; index++) {
      const sprite = sprites[index];
      const y = wrap(sprite.y + sprite.vy);
      sprite.position.set(wrap(sprite.x + sprite.vx), y);
      sprite.zIndex = y;
    }
  });
}
