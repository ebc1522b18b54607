import { compileKernel } from 'framemem';
import { atan2, cos, kill, sin } from 'framemem/formulas';
import { move } from '../motion.js';
import type { Scene, System } from '../scene.js';
import { HEIGHT, WIDTH } from '../units.js';

const MARGIN = 24;
/** What is thrown up may fall back from this high. */
const THROW_HEIGHT = 160;

/**
 * Flies the enemies' bullets.
 * Lesson: move with one formula, then rebuild the grid once for all who ask in this tick.
 */
export function bulletSystem({ bullets, bulletGrid }: Scene): System {
  const fly = compileKernel(bullets, (bullet) => {
    const { vx, vy, curve, gravity } = bullet;
    bullet.vx = vx * cos(curve) - vy * sin(curve);
    bullet.vy = vx * sin(curve) + vy * cos(curve) + gravity;
    // It straightens out, so that the player can read it and it leaves the field.
    bullet.curve *= 0.992;
    bullet.rotation = atan2(bullet.vy, bullet.vx);
    move(bullet);

    const { x, y } = bullet;
    const ceiling = gravity > 0 ? -THROW_HEIGHT : -MARGIN;
    if (x < -MARGIN || x > WIDTH + MARGIN || y < ceiling || y > HEIGHT + MARGIN) kill(bullet);
  });

  return () => {
    fly();
    bulletGrid.rebuild();
  };
}
