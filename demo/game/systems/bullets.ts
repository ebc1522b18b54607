import { compileKernel } from 'framemem';
import { MOVE } from '../motion.js';
import type { Scene, System } from '../scene.js';
import { HEIGHT, WIDTH } from '../units.js';

const FLY = `
  const turnedX = vx * cos(curve) - vy * sin(curve);
  vy = vx * sin(curve) + vy * cos(curve) + gravity;
  vx = turnedX;
  curve *= 0.992;   // it straightens out, so that the player can read it and it leaves the field
  rotation = atan2(vy, vx);
  ${MOVE}

  const ceiling = gravity > 0 ? -160 : -24;   // what is thrown up may fall back
  if (x < -24 || x > ${WIDTH + 24} || y < ceiling || y > ${HEIGHT + 24}) kill();`;

/**
 * Flies the enemies' bullets.
 * Lesson: move with one formula, then rebuild the grid once for all who ask in this tick.
 */
export function bulletSystem({ bullets, bulletGrid }: Scene): System {
  const fly = compileKernel(bullets, [], FLY);
  return () => {
    fly();
    bulletGrid.rebuild();
  };
}
