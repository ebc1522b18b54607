import { compileKernel, packColor } from 'framemem';
import { kill, round, within } from 'framemem/formulas';
import { Cue } from '../effects.js';
import type { Scene, System } from '../scene.js';
import { isOver } from '../state.js';
import { SHOCK_SPEED, SHOCK_TICKS, seconds } from '../units.js';
import { isFlying, PLAYER_COLOR } from './player.js';

const BOMB_DAMAGE = 2;
const BOMB_SHIELD_TICKS = seconds(2);
const SHOCK_COLOR = packColor(0xffd9a0);
const ASH_COLOR = packColor(0xffd27a);

/** A growing ring that turns bullets into points. Bombs start one, and so do deaths and a boss's change of attack. */
export function startShockWave({ shockWaves, effects }: Scene, x: number, y: number, damage: number): void {
  const row = shockWaves.spawn();
  shockWaves.columns.x[row] = x;
  shockWaves.columns.y[row] = y;
  shockWaves.columns.damage[row] = damage;
  effects.particles.ring(x, y, damage > 0 ? PLAYER_COLOR : SHOCK_COLOR);
  effects.play(Cue.Blast);
}

/**
 * Spreads the shock waves, and drops bombs.
 * Lesson: a formula loops over the rows near its own, at any distance from a pixel to the whole field.
 */
export function shockWaveSystem(scene: Scene): System {
  const { state, totals, input, effects, shockWaves, bulletGrid, enemyGrid, player, Body, Player } = scene;
  /** Counted afresh in each tick, so it need not be in the arena. */
  const bombWaves = new Int32Array(1);

  const spread = compileKernel(shockWaves, (wave, pointsPerBullet: number) => {
    wave.radius += SHOCK_SPEED;
    if (wave.radius >= SHOCK_SPEED * SHOCK_TICKS) kill(wave);
    for (const bullet of within(bulletGrid, wave.x, wave.y, wave.radius)) {
      kill(bullet);
      effects.spray(round(bullet.x), round(bullet.y), ASH_COLOR, 2);
      totals.score[0] += pointsPerBullet;
    }
    if (wave.damage === 0) return;
    bombWaves[0] += 1;
    for (const enemy of within(enemyGrid, wave.x, wave.y, wave.radius)) {
      enemy.health -= wave.damage;
      enemy.flash = 2;
    }
  });

  return () => {
    bombWaves[0] = 0;
    // The blast of the ship's own wreck earns nothing.
    spread(isFlying(scene) ? 10 : 0);
    if (!input.bomb || state.bombs === 0 || bombWaves[0] > 0 || !isFlying(scene) || isOver(state)) return;
    state.bombs--;
    Player.shield[player] = Math.max(Player.shield[player], BOMB_SHIELD_TICKS);
    startShockWave(scene, Body.pixelX[player], Body.pixelY[player], BOMB_DAMAGE);
  };
}
