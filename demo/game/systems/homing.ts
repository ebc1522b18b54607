import { compileKernel, NONE, packColor } from 'framemem';
import { Frame } from '../frames.js';
import { MOVE } from '../motion.js';
import type { Scene, System } from '../scene.js';
import { HEIGHT, radians, WIDTH } from '../units.js';

const MAX_TURN = radians(6);
const TRAIL_COLOR = packColor(0x128a66);

const FLY = `
  let speed = 15;
  if (frame == ${Frame.Missile}) {
    let turn = atan2(targetY - y, targetX - x) - rotation;
    turn -= 2 * PI * round(turn / (2 * PI));   // the short way round
    rotation += clamp(turn, ${-MAX_TURN}, ${MAX_TURN});
    degrees = rotation * 180 / PI % 360;
    speed = 7.5;
  }
  vx = speed * cos(rotation);
  vy = speed * sin(rotation);
  ${MOVE}
  if (x < -24 || x > ${WIDTH + 24} || y < -16 || y > ${HEIGHT + 24}) kill();`;

/**
 * Flies the player's shots, and turns each missile towards its target.
 * Lesson: handles. An entity id would soon belong to another enemy, but a handle leads nowhere once its enemy is dead.
 */
export function homingSystem({ effects, shots, enemies, enemyGrid, Body }: Scene): System {
  const { pixelX, pixelY, degrees, frame, target, targetX, targetY } = shots.columns;
  const fly = compileKernel(shots, [], FLY);

  return () => {
    // A formula sees only its own row, so this loop brings it what it needs from other tables.
    for (let row = 0; row < shots.count; row++) {
      if (frame[row] !== Frame.Missile) continue;
      let eid = enemies.entityOf(target[row]);
      if (eid === NONE) eid = enemyGrid.nearest(pixelX[row], pixelY[row]);
      if (eid !== NONE) target[row] = enemies.handle(eid);
      targetX[row] = eid === NONE ? pixelX[row] : Body.pixelX[eid];
      targetY[row] = eid === NONE ? -HEIGHT : Body.pixelY[eid];
    }
    fly();
    for (let row = 0; row < shots.count; row++) {
      if (frame[row] === Frame.Missile) effects.particles.trail(pixelX[row], pixelY[row], degrees[row], TRAIL_COLOR);
    }
  };
}
