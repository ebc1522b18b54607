import { NONE } from 'framemem';
import { Shot } from '../../storage/items.js';
import { alongX, alongY, degrees, UP } from '../angles.js';
import { Frame } from '../frames.js';
import { Cue, isOver, type Scene } from '../state.js';
import { px } from '../units.js';
import { isFlying } from './player.js';

export const MAX_POWER = 4;
export const MISSILE_SPEED = px(7.5);

const BOLT_SPEED = px(15);
const BOLT_RELOAD_TICKS = 5;
const HALF_BOLT_GAP = px(5);
const HALF_BOLT_FAN = degrees(1.6);
const MISSILE_OFFSET = px(16);
const MISSILE_FAN = degrees(55);

const shot = new Shot();

function launch({ storage }: Scene, frame: Frame, offsetX: number, heading: number, speed: number): void {
  const { Position } = storage.components;
  shot.x = Position.x[storage.player] + offsetX;
  shot.y = Position.y[storage.player];
  shot.vx = alongX(heading, speed);
  shot.vy = alongY(heading, speed);
  shot.heading = heading;
  shot.frame = frame;
  shot.target = NONE;
  storage.shots.add(shot);
}

/** The player's bolts and missiles. Each step of power adds a bolt and reloads the missiles sooner. */
export function fireWeapons(scene: Scene): void {
  const { state, storage, input } = scene;
  const { reload, missileReload } = storage.components.Player;
  const { player } = storage;
  if (reload[player] > 0) reload[player]--;
  if (missileReload[player] > 0) missileReload[player]--;
  if (!input.fire || !isFlying(storage) || isOver(state)) return;

  if (reload[player] === 0) {
    reload[player] = BOLT_RELOAD_TICKS;
    for (let slot = -state.power; slot <= state.power; slot += 2) {
      launch(scene, Frame.Bolt, slot * HALF_BOLT_GAP, input.focus ? UP : UP + slot * HALF_BOLT_FAN, BOLT_SPEED);
    }
    scene.cues |= Cue.Shot;
  }
  if (missileReload[player] === 0) {
    missileReload[player] = 50 - 7 * state.power;
    launch(scene, Frame.Missile, -MISSILE_OFFSET, UP - MISSILE_FAN, MISSILE_SPEED);
    launch(scene, Frame.Missile, MISSILE_OFFSET, UP + MISSILE_FAN, MISSILE_SPEED);
  }
}
