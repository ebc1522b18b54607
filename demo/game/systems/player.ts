import type { Storage } from '../../storage/storage.js';
import { UP } from '../angles.js';
import { opaque } from '../frames.js';
import { FULL_TILT, type Scene } from '../state.js';
import { CENTRE_X, clamp, HEIGHT, px, seconds, WIDTH } from '../units.js';
import { trail } from './effects.js';

export const PLAYER_RADIUS = px(2);
export const PLAYER_COLOR = opaque(0x4de8ff);
export const FAST_SPEED = px(5);
export const FOCUS_SPEED = px(2);
export const EDGE = px(14);

const START_Y = HEIGHT - px(100);
const SPAWN_SHIELD_TICKS = seconds(2.5);
const EXHAUST_OFFSET = px(12);
const EXHAUST_COLOR = opaque(0x1f7fe0);
/** 64 / sqrt(2): a diagonal is no faster than a straight line. */
const DIAGONAL_TILT = 45;

export const isFlying = ({ components, player }: Storage): boolean => components.Player.respawn[player] === 0;

export function placePlayer({ components, player }: Storage): void {
  components.Position.x[player] = CENTRE_X;
  components.Position.y[player] = START_Y;
  components.Player.shield[player] = SPAWN_SHIELD_TICKS;
}

/** Moves the player's ship, or counts down to the next one. */
export function movePlayer(scene: Scene): void {
  const { state, storage, input } = scene;
  const { Position, Velocity, Player } = storage.components;
  const { player } = storage;
  if (!isFlying(storage)) {
    if (state.lives > 0 && --Player.respawn[player] === 0) placePlayer(storage);
    return;
  }
  if (Player.shield[player] > 0) Player.shield[player]--;

  const speed = input.focus ? FOCUS_SPEED : FAST_SPEED;
  const tilt = Math.min(Math.abs(input.moveX), Math.abs(input.moveY)) > DIAGONAL_TILT ? DIAGONAL_TILT : FULL_TILT;
  const x = clamp(Position.x[player] + (Math.imul(clamp(input.moveX, -tilt, tilt), speed) >> 6), EDGE, WIDTH - EDGE);
  const y = clamp(Position.y[player] + (Math.imul(clamp(input.moveY, -tilt, tilt), speed) >> 6), EDGE, HEIGHT - EDGE);
  Velocity.x[player] = x - Position.x[player];
  Velocity.y[player] = y - Position.y[player];
  Position.x[player] = x;
  Position.y[player] = y;
  trail(scene, x, y + EXHAUST_OFFSET, UP, EXHAUST_COLOR);
}
