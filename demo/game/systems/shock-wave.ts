import { Bullet } from '../../storage/items.js';
import { opaque } from '../frames.js';
import { Cue, isOver, type Scene } from '../state.js';
import { isWithin, PIXEL, px, seconds } from '../units.js';
import { spray } from './effects.js';
import { isFlying } from './player.js';

export const SHOCK_SPEED = px(18);
const SHOCK_REACH = px(900);

const BOMB_DAMAGE = 2;
const BOMB_SHIELD_TICKS = seconds(2);
const ASH_COLOR = opaque(0xffd27a);

const bullet = new Bullet();

/** A growing ring that turns bullets into points. Bombs start one, and so do deaths and a boss's change of attack. */
export function startShockWave(scene: Scene, x: number, y: number, damage: number): void {
  const { state } = scene;
  state.shockX = x;
  state.shockY = y;
  state.shockRadius = SHOCK_SPEED;
  state.shockDamage = damage;
  scene.cues |= Cue.Blast;
}

export function dropBomb(scene: Scene): void {
  const { state, storage } = scene;
  const { Position, Player } = storage.components;
  const isBombing = state.shockRadius > 0 && state.shockDamage > 0;
  if (!scene.input.bomb || state.bombs === 0 || isBombing || !isFlying(storage) || isOver(state)) return;
  state.bombs--;
  Player.shield[storage.player] = Math.max(Player.shield[storage.player], BOMB_SHIELD_TICKS);
  startShockWave(scene, Position.x[storage.player], Position.y[storage.player], BOMB_DAMAGE);
}

export function spreadShockWave(scene: Scene): void {
  const { state, storage } = scene;
  const { shockX, shockY, shockRadius } = state;
  if (shockRadius === 0) return;

  const rows = storage.bullets.near(shockX, shockY, shockRadius + PIXEL);
  for (let index = 0; index < rows.length; index++) {
    storage.bullets.read(rows.get(index), bullet);
    if (!isWithin(bullet.x - shockX, bullet.y - shockY, shockRadius)) continue;
    storage.bullets.kill(rows.get(index));
    spray(scene, bullet.x, bullet.y, ASH_COLOR, 3);
    state.score += 10;
  }

  const { Position, Enemy } = storage.components;
  const enemies = storage.enemies.all();
  for (let index = 0; index < enemies.length && state.shockDamage > 0; index++) {
    const eid = enemies[index];
    if (!isWithin(Position.x[eid] - shockX, Position.y[eid] - shockY, shockRadius)) continue;
    Enemy.health[eid] -= state.shockDamage;
    Enemy.flash[eid] = 2;
  }
  state.shockRadius = shockRadius < SHOCK_REACH ? shockRadius + SHOCK_SPEED : 0;
}
