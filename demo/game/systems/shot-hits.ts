import { compileKernel } from 'framemem';
import { kill, nearest, round } from 'framemem/formulas';
import { Cue } from '../effects.js';
import { Frame } from '../frames.js';
import type { Scene, System } from '../scene.js';
import { PLAYER_COLOR } from './player.js';

const SHOT_RADIUS = 5;
const MISSILE_DAMAGE = 3;
const FLASH_TICKS = 4;

/**
 * Shots hurt enemies.
 * Lesson: a formula asks another table's grid, and writes to the row that it finds. Hits in one tick add up.
 */
export function shotHitSystem({ totals, effects, shots, enemyGrid }: Scene): System {
  return compileKernel(shots, (shot) => {
    const enemy = nearest(enemyGrid, shot.x, shot.y, SHOT_RADIUS);
    if (!enemy) return;
    kill(shot);
    enemy.health -= shot.frame === Frame.Missile ? MISSILE_DAMAGE : 1;
    enemy.flash = FLASH_TICKS;
    totals.score[0] += 10;
    effects.spray(round(shot.x), round(shot.y), PLAYER_COLOR, 2);
    effects.play(Cue.Hit);
  });
}
