import { Bullet } from '../../storage/items.js';
import type { Storage } from '../../storage/storage.js';
import { ENEMY_TYPES } from '../content/enemies.js';
import { BULLET_RADII } from '../content/gun.js';
import { Frame, opaque } from '../frames.js';
import { Cue, enterPhase, isOver, Phase, type Scene } from '../state.js';
import { isWithin, PIXEL, px, seconds } from '../units.js';
import { explode, spray } from './effects.js';
import { dropPickups } from './pickups.js';
import { isFlying, PLAYER_COLOR, PLAYER_RADIUS } from './player.js';
import { startShockWave } from './shock-wave.js';

const GRAZE_RADIUS = px(22);
const GRAZE_COLOR = opaque(0xffffff);
const WRECK_RADIUS = px(44);
const RESPAWN_TICKS = seconds(1.2);
const BOMBS_AFTER_DEATH = 2;

const bullet = new Bullet();

function touchesEnemy({ components, enemies }: Storage, x: number, y: number): boolean {
  const { Position, Enemy } = components;
  const all = enemies.all();
  for (let index = 0; index < all.length; index++) {
    const eid = all[index];
    const { radius } = ENEMY_TYPES[Enemy.kind[eid]];
    const hull = radius - (radius >> 2);
    if (Enemy.health[eid] > 0 && isWithin(Position.x[eid] - x, Position.y[eid] - y, hull)) return true;
  }
  return false;
}

function loseShip(scene: Scene, x: number, y: number): void {
  const { state, storage } = scene;
  explode(scene, x, y, PLAYER_COLOR, WRECK_RADIUS);
  startShockWave(scene, x, y, 0);
  storage.components.Player.respawn[storage.player] = RESPAWN_TICKS;
  state.gems = 0;
  if (--state.lives === 0) {
    enterPhase(state, Phase.GameOver);
    return;
  }
  state.bombs = Math.max(state.bombs, BOMBS_AFTER_DEATH);
  if (state.power === 1) return;
  state.power--;
  dropPickups(scene, x, y >> 1, Frame.Power, 1);
}

/** A bullet or a hull that touches the ship's core costs a life. A near miss scores. */
export function resolvePlayerHits(scene: Scene): void {
  const { state, storage } = scene;
  const { Position, Player } = storage.components;
  if (!isFlying(storage) || Player.shield[storage.player] > 0 || isOver(state)) return;
  const x = Position.x[storage.player];
  const y = Position.y[storage.player];

  let struck = touchesEnemy(storage, x, y);
  const rows = storage.bullets.near(x, y, GRAZE_RADIUS + PIXEL);
  for (let index = 0; index < rows.length; index++) {
    storage.bullets.read(rows.get(index), bullet);
    if (isWithin(bullet.x - x, bullet.y - y, BULLET_RADII[bullet.frame] + PLAYER_RADIUS)) struck = true;
    else if (isWithin(bullet.x - x, bullet.y - y, GRAZE_RADIUS)) {
      spray(scene, (x + bullet.x) >> 1, (y + bullet.y) >> 1, GRAZE_COLOR, 1);
      state.score += 20;
      scene.cues |= Cue.Graze;
    }
  }
  if (struck) loseShip(scene, x, y);
}
