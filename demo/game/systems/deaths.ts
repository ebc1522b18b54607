import { ENEMY_TYPES, isBoss } from '../content/enemies.js';
import { Frame } from '../frames.js';
import { Cue, multiplierOf, type Scene } from '../state.js';
import { explode } from './effects.js';
import { hasLeft } from './flight.js';
import { dropPickups } from './pickups.js';

const LARGE_HEALTH = 100;

export function destroyEnemy(scene: Scene, eid: number): void {
  const { state, storage } = scene;
  const { Position, Enemy } = storage.components;
  const type = ENEMY_TYPES[Enemy.kind[eid]];
  const x = Position.x[eid];
  const y = Position.y[eid];
  explode(scene, x, y, type.color, type.radius);
  dropPickups(scene, x, y, Frame.Gem, type.gems);
  if (Enemy.drop[eid] !== Frame.Gem) dropPickups(scene, x, y, Enemy.drop[eid], 1);
  state.score += type.score * multiplierOf(state);
  scene.cues |= type.health >= LARGE_HEALTH ? Cue.Blast : Cue.Kill;
  // Safe inside a loop over the query: the entity leaves it when the tick ends.
  storage.enemies.kill(eid);
}

/** Removes the ordinary enemies that were shot down, or that have flown away. */
export function removeEnemies(scene: Scene): void {
  const { Position, Enemy } = scene.storage.components;
  const enemies = scene.storage.enemies.all();
  for (let index = 0; index < enemies.length; index++) {
    const eid = enemies[index];
    if (isBoss(Enemy.kind[eid])) continue;
    if (Enemy.health[eid] <= 0) destroyEnemy(scene, eid);
    else if (hasLeft(Position.x[eid], Position.y[eid])) scene.storage.enemies.kill(eid);
  }
}
