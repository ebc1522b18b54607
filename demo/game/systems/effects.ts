import { Spark } from '../../storage/items.js';
import { alongX, alongY, TURN } from '../angles.js';
import { Frame, opaque } from '../frames.js';
import { Random } from '../random.js';
import type { Scene } from '../state.js';
import { PIXEL_BITS, px } from '../units.js';

const WHITE_HOT = opaque(0xfff2dc);
const SPRAY_SPEED = px(4.5);
const TRAIL_GAP = px(12);
const EXHAUST_SPEED = px(-2.5);

const spark = new Spark();
const random = new Random();

function aim({ state }: Scene, x: number, y: number, color: number): void {
  random.reseed(x + state.ticks, y);
  spark.x = x;
  spark.y = y;
  spark.color = color;
}

/** Throws `count` sparks in all directions. `speed` and `life` are upper limits. */
function scatter({ storage }: Scene, frame: Frame, count: number, speed: number, life: number, size: number): void {
  spark.frame = frame;
  spark.sizePercent = size;
  for (let index = 0; index < count; index++) {
    const thrown = random.between(speed >> 2, speed);
    spark.heading = random.between(0, TURN - 1);
    spark.vx = alongX(spark.heading, thrown);
    spark.vy = alongY(spark.heading, thrown);
    spark.life = random.between(life >> 1, life);
    storage.sparks.add(spark);
  }
}

/** A fireball, shrapnel and a flash, for a ship of this radius. */
export function explode(scene: Scene, x: number, y: number, color: number, radius: number): void {
  const size = radius >> PIXEL_BITS;
  aim(scene, x, y, color);
  scatter(scene, Frame.Glow, size >> 1, radius >> 3, 30 + (size >> 1), 100 + 4 * size);
  scatter(scene, Frame.Streak, (size * size) >> 3, (radius >> 2) + SPRAY_SPEED, 36 + size, 110);
  spark.color = WHITE_HOT;
  scatter(scene, Frame.Streak, size >> 1, (radius >> 2) + SPRAY_SPEED, 30, 80);
  scatter(scene, Frame.Glow, 2, 0, 18, 20 * size);
}

export function spray(scene: Scene, x: number, y: number, color: number, count: number): void {
  aim(scene, x, y, color);
  scatter(scene, Frame.Streak, count, SPRAY_SPEED, 24, 70);
}

/** One stroke of the trail behind an engine that points along `heading`. */
export function trail({ storage }: Scene, x: number, y: number, heading: number, color: number): void {
  spark.x = x - alongX(heading, TRAIL_GAP);
  spark.y = y - alongY(heading, TRAIL_GAP);
  spark.vx = alongX(heading, EXHAUST_SPEED);
  spark.vy = alongY(heading, EXHAUST_SPEED);
  spark.heading = heading;
  spark.frame = Frame.Streak;
  spark.color = color;
  spark.life = 22;
  spark.sizePercent = 125;
  storage.sparks.add(spark);
}
