import { compileKernel } from 'framemem';
import { Flight } from '../content/enemies.js';
import { MOVE } from '../motion.js';
import type { Scene, System } from '../scene.js';
import { CENTRE_X, HEIGHT, radians, seconds, WIDTH } from '../units.js';

const HOVER_Y = 150;
const HOVER_TICKS = seconds(8);
const MARGIN = 100;

const FLY = `
  age++;
  stageAge++;
  if (flight == ${Flight.Weave}) {
    vx = side * 1.3 * cos(age * 0.046);
    vy = 2.1;
    rotation = atan2(-vx, vy);
  } else if (flight == ${Flight.Swoop}) {
    rotation = -side * clamp((age - 35) * 0.02, 0, ${radians(105)});
    vx = -3.4 * sin(rotation);
    vy = 3.4 * cos(rotation);
  } else if (flight == ${Flight.Hover}) {
    vx = side * 0.4 * sin(age * 0.0215);
    vy = (age < ${HOVER_TICKS} ? ${HOVER_Y} - y : ${HOVER_TICKS} - age) / 32;
    rotation = vx / -10;
  } else if (flight == ${Flight.Patrol}) {
    vx = (${CENTRE_X} + 110 * sin(age * 0.0092) - x) / 32;
    vy = (${HOVER_Y} + 22 * sin(age * 0.0184) - y) / 32;
    rotation = vx / -10;
  } else {
    vy = 1;
    rotation = age * 0.0276;
  }
  ${MOVE}
  if (x < ${-MARGIN} || x > ${WIDTH + MARGIN} || y < ${-MARGIN} || y > ${HEIGHT + MARGIN}) kill();
  hitRadius = health > 0 && x >= 0 && x <= ${WIDTH} && y >= 0 && y <= ${HEIGHT} ? radius : NaN;

  frame = 2 * kind + (flash > 0);   // each kind has a plain picture and a lit one
  flash = max(flash - 1, 0);
  auraRotation = age * 0.011;
  auraScale = flight == ${Flight.Patrol} ? 1.12 + 0.04 * sin(age * 0.038) : radius * (0.11 + 0.03 * sin(age * 0.107));`;

/**
 * Flies and animates every enemy.
 * Lesson: one formula, with branches, moves bitECS entities four at a time.
 */
export function flightSystem({ enemyView, enemyGrid }: Scene): System {
  const fly = compileKernel(enemyView, [], FLY);
  return () => {
    fly();
    enemyGrid.rebuild();
  };
}
