import { compileKernel, packColor } from 'framemem';
import { atan2, clamp, cos, follow, handle, kill, nearest, PI, round, sin } from 'framemem/formulas';
import { Frame } from '../frames.js';
import { move } from '../motion.js';
import type { Scene, System } from '../scene.js';
import { DEGREE, HEIGHT, UP, WIDTH } from '../units.js';

const BOLT_SPEED = 15;
const MISSILE_SPEED = 7.5;
const MAX_TURN = 6 * DEGREE;
const TRAIL_COLOR = packColor(0x128a66);

/** The same turn, the short way round. */
function shortest(turn: number): number {
  'use formula';
  return turn - 2 * PI * round(turn / (2 * PI));
}

/**
 * Flies the player's shots, and turns each missile towards its target.
 * Lesson: handles. An entity id would soon belong to another enemy, but a handle leads nowhere once its enemy is dead.
 */
export function homingSystem({ effects, shots, enemyView, enemyGrid }: Scene): System {
  return compileKernel(shots, (shot) => {
    const isMissile = shot.frame === Frame.Missile;
    if (isMissile) {
      const prey = follow(enemyView, shot.target) || nearest(enemyGrid, shot.x, shot.y);
      if (prey) shot.target = handle(prey);
      const heading = prey ? atan2(prey.y - shot.y, prey.x - shot.x) : UP * DEGREE;
      shot.rotation += clamp(shortest(heading - shot.rotation), -MAX_TURN, MAX_TURN);
    }
    const speed = isMissile ? MISSILE_SPEED : BOLT_SPEED;
    shot.vx = speed * cos(shot.rotation);
    shot.vy = speed * sin(shot.rotation);
    move(shot);

    const { x, y } = shot;
    if (isMissile) effects.trail(round(x), round(y), round(shot.rotation / DEGREE), TRAIL_COLOR);
    if (x < -24 || x > WIDTH + 24 || y < -16 || y > HEIGHT + 24) kill(shot);
  });
}
