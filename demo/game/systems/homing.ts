import { NONE } from 'framemem';
import { Shot } from '../../storage/items.js';
import type { Storage } from '../../storage/storage.js';
import { alongX, alongY, degrees, headingOf, TURN, turnBetween, UP } from '../angles.js';
import { Frame, opaque } from '../frames.js';
import type { Scene } from '../state.js';
import { clamp, HEIGHT, WIDTH } from '../units.js';
import { trail } from './effects.js';
import { MISSILE_SPEED } from './weapons.js';

const MAX_TURN = degrees(6);
const TRAIL_COLOR = opaque(0x128a66);

const shot = new Shot();

/** The closest enemy on the field, or `NONE`. The older one wins a tie, whatever order the query has. */
export function closestEnemy(storage: Storage, toX: number, toY: number): number {
  const { Position, Enemy } = storage.components;
  const enemies = storage.enemies.all();
  let closest: number = NONE;
  let least = 0;
  for (let index = 0; index < enemies.length; index++) {
    const eid = enemies[index];
    const x = Position.x[eid];
    const y = Position.y[eid];
    if (x < 0 || x > WIDTH || y < 0 || y > HEIGHT || Enemy.health[eid] <= 0) continue;
    const distance = Math.abs(x - toX) + Math.abs(y - toY);
    if (closest === NONE || distance < least || (distance === least && Enemy.serial[eid] < Enemy.serial[closest])) {
      closest = eid;
      least = distance;
    }
  }
  return closest;
}

/** Turns each missile towards its target. It keeps that target for as long as the target lives. */
export function steerMissiles(scene: Scene): void {
  const { storage } = scene;
  const { shots } = storage;
  const { x, y } = storage.components.Position;
  for (let row = 0; row < shots.count; row++) {
    shots.read(row, shot);
    if (shot.frame !== Frame.Missile) continue;
    if (shot.target === NONE) shot.target = closestEnemy(storage, shot.x, shot.y);
    const wanted = shot.target === NONE ? UP : headingOf(x[shot.target] - shot.x, y[shot.target] - shot.y);
    shot.heading = (shot.heading + clamp(turnBetween(shot.heading, wanted), -MAX_TURN, MAX_TURN)) & (TURN - 1);
    shot.vx = alongX(shot.heading, MISSILE_SPEED);
    shot.vy = alongY(shot.heading, MISSILE_SPEED);
    shots.write(row, shot);
    trail(scene, shot.x, shot.y, shot.heading, TRAIL_COLOR);
  }
}
