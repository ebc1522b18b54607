import { compileSpawner } from 'framemem';
import { Cue } from '../effects.js';
import { Frame } from '../frames.js';
import { ROUND_TO_PIXEL } from '../motion.js';
import type { Scene, System } from '../scene.js';
import { isOver } from '../state.js';
import { UP } from '../units.js';
import { isFlying } from './player.js';

export const MAX_POWER = 4;
const BOLT_RELOAD_TICKS = 5;

const FAN = `
  const place = index - (count - 1) / 2;
  const isMissile = kind == ${Frame.Missile};
  x = fromX + place * (isMissile ? 32 : 10);
  y = fromY;
  rotation = (${UP} + place * (isMissile ? 110 : focus ? 0 : 3.2)) * PI / 180;
  frame = kind;
  ${ROUND_TO_PIXEL}`;

/**
 * The player's bolts and missiles.
 * Lesson: a spawner's `index` and `count` lay out a fan.
 */
export function weaponSystem(scene: Scene): System {
  const { state, input, effects, shots, player, Body, Player } = scene;
  const { reload, missileReload } = Player;
  const fan = compileSpawner(shots, ['fromX', 'fromY', 'kind', 'focus'], FAN);

  return () => {
    if (reload[player] > 0) reload[player]--;
    if (missileReload[player] > 0) missileReload[player]--;
    if (!input.fire || !isFlying(scene) || isOver(state)) return;

    // Each step of power adds a bolt, and reloads the missiles sooner.
    if (reload[player] === 0) {
      reload[player] = BOLT_RELOAD_TICKS;
      fan(state.power + 1, Body.pixelX[player], Body.pixelY[player], Frame.Bolt, input.focus ? 1 : 0);
      effects.cues |= Cue.Shot;
    }
    if (missileReload[player] === 0) {
      missileReload[player] = 50 - 7 * state.power;
      fan(2, Body.pixelX[player], Body.pixelY[player], Frame.Missile, 0);
    }
  };
}
