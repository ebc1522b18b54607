import { addScaled, collectWithin, type FrameMemory, killOutside, List, Pool } from 'framemem';
import { RADIANS_PER_STEP } from '../../game/angles.js';
import { type Bullet, MAX_BULLETS, MAX_X, MAX_Y, MIN_BULLET_Y, MIN_X } from '../items.js';
import type { Bullets, IntList } from '../storage.js';

const COLUMNS = {
  x: Float32Array,
  y: Float32Array,
  vx: Float32Array,
  vy: Float32Array,
  gravity: Float32Array,
  rotation: Float32Array,
  frame: Uint32Array,
};

/** Enemy bullets as pool rows. No loop here visits them: the kernels move, cull and search whole columns. */
export class ArenaBullets implements Bullets {
  readonly pool: Pool<typeof COLUMNS>;
  private readonly found: List<Int32Array>;

  constructor(memory: FrameMemory) {
    this.pool = new Pool(memory.level, {
      name: 'bullets',
      capacity: MAX_BULLETS,
      columns: COLUMNS,
      // Overlapping bullets would flicker if a sweep changed which is on top.
      keepOrder: true,
    });
    this.found = new List(Int32Array, memory.frame);
  }

  get count(): number {
    return this.pool.count;
  }

  add(bullet: Bullet): void {
    const { x, y, vx, vy, gravity, rotation, frame } = this.pool.columns;
    const row = this.pool.spawn();
    x[row] = bullet.x;
    y[row] = bullet.y;
    vx[row] = bullet.vx;
    vy[row] = bullet.vy;
    gravity[row] = bullet.gravity;
    rotation[row] = bullet.heading * RADIANS_PER_STEP;
    frame[row] = bullet.frame;
  }

  read(row: number, into: Bullet): void {
    const { x, y, vx, vy, gravity, rotation, frame } = this.pool.columns;
    into.x = x[row] | 0;
    into.y = y[row] | 0;
    into.vx = vx[row] | 0;
    into.vy = vy[row] | 0;
    into.gravity = gravity[row] | 0;
    into.heading = (rotation[row] / RADIANS_PER_STEP + 0.5) | 0;
    into.frame = frame[row];
  }

  near(x: number, y: number, radius: number): IntList {
    collectWithin(this.pool, 'x', 'y', x, y, radius, this.found);
    return this.found;
  }

  kill(row: number): void {
    this.pool.kill(row);
  }

  advance(): void {
    const { pool } = this;
    addScaled(pool, 'vy', 'gravity', 1);
    addScaled(pool, 'x', 'vx', 1);
    addScaled(pool, 'y', 'vy', 1);
    killOutside(pool, 'x', 'y', MIN_X, MIN_BULLET_Y, MAX_X, MAX_Y);
  }
}
