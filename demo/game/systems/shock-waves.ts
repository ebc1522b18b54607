import { List, packColor } from 'framemem';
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
  effects.cues |= Cue.Blast;
}

/**
 * Spreads the shock waves, and drops bombs.
 * Lesson: a grid answers for any distance, from a pixel to the whole field.
 */
export function shockWaveSystem(scene: Scene): System {
  const { state, input, effects, shockWaves, bullets, bulletGrid, enemyGrid, player, Body, Player, Enemy } = scene;
  const { x, y, radius, damage } = shockWaves.columns;
  const reached = new List(Int32Array, scene.frameArena);

  return () => {
    let isBombing = false;
    for (let wave = 0; wave < shockWaves.count; wave++) {
      radius[wave] += SHOCK_SPEED;
      if (radius[wave] >= SHOCK_SPEED * SHOCK_TICKS) shockWaves.kill(wave);

      bulletGrid.within(x[wave], y[wave], radius[wave], reached);
      for (let index = 0; index < reached.length; index++) {
        const row = reached.get(index);
        bullets.kill(row);
        effects.spray(bullets.columns.pixelX[row], bullets.columns.pixelY[row], ASH_COLOR, 2);
      }
      // The blast of the ship's own wreck earns nothing.
      if (isFlying(scene)) state.score += 10 * reached.length;

      if (damage[wave] === 0) continue;
      isBombing = true;
      enemyGrid.within(x[wave], y[wave], radius[wave], reached);
      for (let index = 0; index < reached.length; index++) {
        Enemy.health[reached.get(index)] -= damage[wave];
        Enemy.flash[reached.get(index)] = 2;
      }
    }

    if (!input.bomb || state.bombs === 0 || isBombing || !isFlying(scene) || isOver(state)) return;
    state.bombs--;
    Player.shield[player] = Math.max(Player.shield[player], BOMB_SHIELD_TICKS);
    startShockWave(scene, Body.pixelX[player], Body.pixelY[player], BOMB_DAMAGE);
  };
}
