import { ENEMY_TYPES, isBoss } from '../content/enemies.js';
import { Cue } from '../effects.js';
import { Frame } from '../frames.js';
import type { Scene, System } from '../scene.js';
import { multiplierOf } from '../state.js';

const LARGE_HEALTH = 100;

export function destroyEnemy({ state, effects, enemies, dropPickups, Body, Enemy }: Scene, eid: number): void {
  const type = ENEMY_TYPES[Enemy.kind[eid]];
  const x = Body.pixelX[eid];
  const y = Body.pixelY[eid];
  effects.explode(x, y, type.color, type.radius);
  effects.cues |= type.health >= LARGE_HEALTH ? Cue.Blast : Cue.Kill;
  dropPickups(type.gems, x, y, Frame.Gem);
  if (Enemy.drop[eid] !== Frame.Gem) dropPickups(1, x, y, Enemy.drop[eid]);
  state.score += type.score * multiplierOf(state);
  enemies.kill(eid);
}

/**
 * Destroys the ordinary enemies that were shot down.
 * Lesson: killing inside a loop over a query skips nobody.
 */
export function deathSystem(scene: Scene): System {
  const { allEnemies, Enemy } = scene;
  return () => {
    const entities = allEnemies();
    for (let index = 0; index < entities.length; index++) {
      const eid = entities[index];
      if (Enemy.health[eid] <= 0 && !isBoss(Enemy.kind[eid])) destroyEnemy(scene, eid);
    }
  };
}
