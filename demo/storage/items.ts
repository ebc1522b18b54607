import { NONE } from 'framemem';
import { Frame } from '../game/frames.js';
import { HEIGHT, px, WIDTH } from '../game/units.js';

// The rules hand items to a storage, and read them back, through records that they make once and reuse.

export class Bullet {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  /** Added to `vy` every tick. */
  gravity = 0;
  heading = 0;
  frame = Frame.Pellet;
}

export class Shot {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  heading = 0;
  frame = Frame.Bolt;
  /** The enemy that a missile chases. It reads `NONE` once that enemy is gone, even if its id has been reused. */
  target: number = NONE;
}

export class Spark {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  heading = 0;
  frame = Frame.Glow;
  color = 0;
  /** In ticks, over which the spark shrinks to nothing. */
  life = 0;
  sizePercent = 0;
}

export class Mote {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  color = 0;
  life = 0;
}

/** Exact as a 32-bit float. */
export const SPARK_DRAG = 15 / 16;

/** Bullets and shots end beyond these. */
export const MIN_X = px(-24);
export const MAX_X = WIDTH + px(24);
export const MIN_BULLET_Y = px(-160);
export const MIN_SHOT_Y = px(-16);
export const MAX_Y = HEIGHT + px(24);

export const MAX_BULLETS = 2048;
export const MAX_SHOTS = 256;
export const MAX_SPARKS = 8192;
