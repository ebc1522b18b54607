import { type Arena, addScaled, HandleArray, killOutside, NO_HANDLE, NONE, Pool } from 'framemem';
import type { EntityPool } from 'framemem/bitecs';
import { RADIANS_PER_STEP } from '../../game/angles.js';
import { MAX_SHOTS, MAX_X, MAX_Y, MIN_SHOT_Y, MIN_X, type Shot } from '../items.js';
import type { Shots } from '../storage.js';

const COLUMNS = {
  x: Float32Array,
  y: Float32Array,
  vx: Float32Array,
  vy: Float32Array,
  rotation: Float32Array,
  frame: Uint32Array,
  target: HandleArray,
};

/** The player's shots. A missile keeps a handle to its target: an entity id would soon belong to another enemy. */
export class ArenaShots implements Shots {
  readonly pool: Pool<typeof COLUMNS>;

  constructor(
    level: Arena,
    private readonly enemies: EntityPool,
  ) {
    this.pool = new Pool(level, { name: 'shots', capacity: MAX_SHOTS, columns: COLUMNS });
  }

  get count(): number {
    return this.pool.count;
  }

  add(shot: Shot): void {
    this.write(this.pool.spawn(), shot);
  }

  write(row: number, shot: Shot): void {
    const { x, y, vx, vy, rotation, frame, target } = this.pool.columns;
    x[row] = shot.x;
    y[row] = shot.y;
    vx[row] = shot.vx;
    vy[row] = shot.vy;
    rotation[row] = shot.heading * RADIANS_PER_STEP;
    frame[row] = shot.frame;
    target[row] = shot.target === NONE ? NO_HANDLE : this.enemies.handle(shot.target);
  }

  read(row: number, into: Shot): void {
    const { x, y, vx, vy, rotation, frame, target } = this.pool.columns;
    into.x = x[row] | 0;
    into.y = y[row] | 0;
    into.vx = vx[row] | 0;
    into.vy = vy[row] | 0;
    into.heading = (rotation[row] / RADIANS_PER_STEP + 0.5) | 0;
    into.frame = frame[row];
    into.target = this.enemies.entityOf(target[row]);
  }

  kill(row: number): void {
    this.pool.kill(row);
  }

  advance(): void {
    const { pool } = this;
    addScaled(pool, 'x', 'vx', 1);
    addScaled(pool, 'y', 'vy', 1);
    killOutside(pool, 'x', 'y', MIN_X, MIN_SHOT_Y, MAX_X, MAX_Y);
  }
}
