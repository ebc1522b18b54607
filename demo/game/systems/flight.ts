import { compileKernel } from 'framemem';
import { atan2, clamp, cos, kill, max, sin } from 'framemem/formulas';
import { Flight } from '../content/enemies.js';
import { move, roundToPixel } from '../motion.js';
import type { Enemy, Scene, System } from '../scene.js';
import { CENTRE_X, DEGREE, HEIGHT, seconds, WIDTH } from '../units.js';

const HOVER_Y = 150;
const HOVER_TICKS = seconds(8);
const MARGIN = 100;

function steer(enemy: Enemy): void {
  'use formula';
  const { flight, side, age, x, y } = enemy;
  if (flight === Flight.Weave) {
    enemy.vx = side * 1.3 * cos(age * 0.046);
    enemy.vy = 2.1;
    enemy.rotation = atan2(-enemy.vx, enemy.vy);
  } else if (flight === Flight.Swoop) {
    enemy.rotation = -side * clamp((age - 35) * 0.02, 0, 105 * DEGREE);
    enemy.vx = -3.4 * sin(enemy.rotation);
    enemy.vy = 3.4 * cos(enemy.rotation);
  } else if (flight === Flight.Hover) {
    enemy.vx = side * 0.4 * sin(age * 0.0215);
    enemy.vy = (age < HOVER_TICKS ? HOVER_Y - y : HOVER_TICKS - age) / 32;
    enemy.rotation = enemy.vx / -10;
  } else if (flight === Flight.Patrol) {
    enemy.vx = (CENTRE_X + 110 * sin(age * 0.0092) - x) / 32;
    enemy.vy = (HOVER_Y + 22 * sin(age * 0.0184) - y) / 32;
    enemy.rotation = enemy.vx / -10;
  } else {
    enemy.vy = 1;
    enemy.rotation = age * 0.0276;
  }
}

function animate(enemy: Enemy): void {
  'use formula';
  const { flight, age, radius } = enemy;
  // Each kind has a plain picture and a lit one.
  enemy.frame = 2 * enemy.kind + (enemy.flash > 0 ? 1 : 0);
  enemy.flash = max(enemy.flash - 1, 0);
  enemy.auraRotation = age * 0.011;
  enemy.auraScale =
    flight === Flight.Patrol ? 1.12 + 0.04 * sin(age * 0.038) : radius * (0.11 + 0.03 * sin(age * 0.107));
}

/**
 * Flies and animates every enemy.
 * Lesson: one formula, made of helpers and branches, moves bitECS entities four at a time.
 */
export function flightSystem({ enemyView, enemyGrid }: Scene): System {
  const fly = compileKernel(enemyView, (enemy) => {
    enemy.age++;
    enemy.stageAge++;
    steer(enemy);
    move(enemy);
    roundToPixel(enemy);
    animate(enemy);

    const { x, y } = enemy;
    if (x < -MARGIN || x > WIDTH + MARGIN || y < -MARGIN || y > HEIGHT + MARGIN) kill(enemy);
    const isOnField = x >= 0 && x <= WIDTH && y >= 0 && y <= HEIGHT;
    enemy.hitRadius = enemy.health > 0 && isOnField ? enemy.radius : NaN;
  });

  return () => {
    fly();
    enemyGrid.rebuild();
  };
}
