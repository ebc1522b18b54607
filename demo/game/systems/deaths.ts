import { compileKernel } from 'framemem';
import { kill } from 'framemem/formulas';
import { Flight, KIND } from '../content/enemies.js';
import { Cue } from '../effects.js';
import { Frame } from '../frames.js';
import type { Enemy, Scene, System } from '../scene.js';
import { multiplierOf } from '../state.js';

const LARGE_HEALTH = 100;

/** A helper for any formula on enemies. */
export function destroyerOf({ state, totals, effects, dropPickups }: Scene): (enemy: Enemy) => void {
  return (enemy) => {
    'use formula';
    const { kind, x, y } = enemy;
    effects.explode(enemy.pixelX, enemy.pixelY, enemy.auraColor | 0, enemy.radius);
    effects.play(KIND.health[kind] >= LARGE_HEALTH ? Cue.Blast : Cue.Kill);
    dropPickups(KIND.gems[kind], x, y, Frame.Gem);
    if (enemy.drop !== Frame.Gem) dropPickups(1, x, y, enemy.drop);
    totals.score[0] += KIND.score[kind] * multiplierOf(state.gems);
    kill(enemy);
  };
}

/**
 * Destroys the ordinary enemies that were shot down.
 * Lesson: a formula can call a spawner or any function, and add to a total. All of that happens after its last row.
 */
export function deathSystem(scene: Scene): System {
  const destroy = destroyerOf(scene);
  return compileKernel(scene.enemyView, (enemy) => {
    if (enemy.health <= 0 && enemy.flight !== Flight.Patrol) destroy(enemy);
  });
}
