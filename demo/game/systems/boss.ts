import { ENEMY_TYPES, isBoss } from '../content/enemies.js';
import { Cue } from '../effects.js';
import { Frame } from '../frames.js';
import type { Scene, System } from '../scene.js';
import { enterPhase, Phase } from '../state.js';
import { destroyEnemy } from './deaths.js';
import { startShockWave } from './shock-waves.js';

const PAUSE_BETWEEN_ATTACKS_TICKS = 40;
const DYING_TICKS = 90;
const SMALL_BLAST = 22;

/**
 * Moves a boss on to its next attack as its health falls, and gives it a long death.
 * Lesson: its progress is in columns, not in variables of this closure, so that a rewind takes it back.
 */
export function bossSystem(scene: Scene): System {
  const { state, random, effects, allEnemies, Body, Enemy } = scene;

  return () => {
    const entities = allEnemies();
    for (let index = 0; index < entities.length; index++) {
      const eid = entities[index];
      if (!isBoss(Enemy.kind[eid])) continue;
      const { health, stages, color, radius } = ENEMY_TYPES[Enemy.kind[eid]];
      const x = Body.pixelX[eid];
      const y = Body.pixelY[eid];
      const left = Math.max(Enemy.health[eid], 0);
      state.bossHealth = left;

      // Each attack has an equal share of the boss's health. The stage after the last is its death.
      const attacksLeft = stages.length - Enemy.stage[eid];
      if (attacksLeft > 0) {
        if (left * stages.length > health * (attacksLeft - 1)) continue;
        Enemy.stage[eid]++;
        Enemy.stageAge[eid] = -PAUSE_BETWEEN_ATTACKS_TICKS;
        startShockWave(scene, x, y, 0);
        scene.dropPickups(10, x, y, Frame.Gem);
        continue;
      }

      const ticks = Enemy.stageAge[eid] + PAUSE_BETWEEN_ATTACKS_TICKS;
      if (ticks % 6 === 0) {
        const blastY = y + (random.between(-radius, radius) >> 1);
        effects.explode(x + random.between(-radius, radius), blastY, color, SMALL_BLAST);
        effects.cues |= Cue.Kill;
        Enemy.flash[eid] = 4;
      }
      if (ticks < DYING_TICKS) continue;
      destroyEnemy(scene, eid);
      if (state.phase === Phase.Boss) enterPhase(state, Phase.LevelClear);
    }
  };
}
