import { compileSpawner } from 'framemem';
import { count, index } from 'framemem/formulas';
import { Cue } from '../effects.js';
import { Frame } from '../frames.js';
import type { Scene, System } from '../scene.js';
import { isOver } from '../state.js';
import { DEGREE, UP } from '../units.js';
import { isFlying } from './player.js';

export const MAX_POWER = 4;
const BOLT_RELOAD_TICKS = 5;
/** In degrees. */
const BOLT_SPREAD = 3.2;

/**
 * The player's bolts and missiles.
 * Lesson: a spawner's `index()` and `count()` lay out a fan.
 */
export function weaponSystem(scene: Scene): System {
  const { state, input, effects, shots, player, Body, Player } = scene;
  const { reload, missileReload } = Player;
  const fan = compileSpawner(shots, (shot, frame: number, pixelsApart: number, degreesApart: number) => {
    const place = index() - (count() - 1) / 2;
    shot.x = Body.x[player] + place * pixelsApart;
    shot.y = Body.y[player];
    shot.rotation = (UP + place * degreesApart) * DEGREE;
    shot.frame = frame;
  });

  return () => {
    if (reload[player] > 0) reload[player]--;
    if (missileReload[player] > 0) missileReload[player]--;
    if (!input.fire || !isFlying(scene) || isOver(state)) return;

    // Each step of power adds a bolt, and reloads the missiles sooner.
    if (reload[player] === 0) {
      reload[player] = BOLT_RELOAD_TICKS;
      fan(state.power + 1, Frame.Bolt, 10, input.focus ? 0 : BOLT_SPREAD);
      effects.play(Cue.Shot);
    }
    if (missileReload[player] === 0) {
      missileReload[player] = 50 - 7 * state.power;
      fan(2, Frame.Missile, 32, 110);
    }
  };
}
