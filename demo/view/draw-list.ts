import { type Arena, Pool } from 'framemem';
import { PoolSprites } from 'framemem/pixi';
import type { BLEND_MODES, Texture } from 'pixi.js';
import { RADIANS_PER_STEP } from '../game/angles.js';

const COLUMNS = {
  x: Float32Array,
  y: Float32Array,
  vx: Float32Array,
  vy: Float32Array,
  rotation: Float32Array,
  scale: Float32Array,
  color: Uint32Array,
  frame: Uint32Array,
};

export const WHITE = -1;

/** A pool that is refilled for each picture, in place of a tree of sprites. It is the same for both storages. */
export class DrawList {
  readonly sprites: PoolSprites<typeof COLUMNS>;
  private readonly pool: Pool<typeof COLUMNS>;
  private x = 0;
  private y = 0;
  private vx = 0;
  private vy = 0;

  constructor(arena: Arena, name: string, texture: Texture[], blendMode: BLEND_MODES = 'normal') {
    this.pool = new Pool(arena, { name, capacity: 512, columns: COLUMNS });
    this.sprites = new PoolSprites({
      pool: this.pool,
      texture,
      anchor: 0.5,
      blendMode,
      columns: {
        x: 'x',
        y: 'y',
        vx: 'vx',
        vy: 'vy',
        rotation: 'rotation',
        scale: 'scale',
        color: 'color',
        frame: 'frame',
      },
    });
  }

  clear(): void {
    this.pool.clear();
  }

  /** Where the next sprites go, and how far they came in the last tick. */
  at(x: number, y: number, vx: number, vy: number): this {
    this.x = x;
    this.y = y;
    this.vx = vx;
    this.vy = vy;
    return this;
  }

  draw(picture: number, heading: number, sizePercent: number, tint: number): void {
    const { x, y, vx, vy, rotation, scale, color, frame } = this.pool.columns;
    const row = this.pool.spawn();
    x[row] = this.x;
    y[row] = this.y;
    vx[row] = this.vx;
    vy[row] = this.vy;
    rotation[row] = heading * RADIANS_PER_STEP;
    scale[row] = sizePercent / 100;
    color[row] = tint;
    frame[row] = picture;
  }
}
