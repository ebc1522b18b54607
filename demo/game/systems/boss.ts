import { compileKernel } from 'framemem';
import { max, mix, random, round } from 'framemem/formulas';
import { Flight, KIND } from '../content/enemies.js';
import { Cue } from '../effects.js';
import { Frame } from '../frames.js';
import type { Enemy, Scene, System } from '../scene.js';
import { enterPhase, Phase } from '../state.js';
import { destroyerOf } from './deaths.js';
import { startShockWave } from './shock-waves.js';

const PAUSE_BETWEEN_ATTACKS_TICKS = 40;
const DYING_TICKS = 90;
const SMALL_BLAST = 22;

/**
 * Moves a boss on to its next attack as its health falls, and gives it a long death.
 * Lesson: its progress is in columns, not in variables of this closure, so that a rewind takes it back.
 */
export function bossSystem(scene: Scene): System {
  const { seed, state, totals, effects, enemyView, dropPickups } = scene;
  const destroy = destroyerOf(scene);
  const clearBullets = (x: number, y: number): void => startShockWave(scene, x, y, 0);

  function endLevel(): void {
    if (state.phase === Phase.Boss) enterPhase(state, Phase.LevelClear);
  }

  function die(boss: Enemy): void {
    'use formula';
    const ticks = boss.stageAge + PAUSE_BETWEEN_ATTACKS_TICKS;
    if (ticks % 6 === 0) {
      const x = boss.x + mix(-1, 1, random()) * boss.radius;
      const y = boss.y + mix(-0.5, 0.5, random()) * boss.radius;
      effects.explode(round(x), round(y), boss.auraColor | 0, SMALL_BLAST);
      effects.play(Cue.Kill);
      boss.flash = 4;
    }
    if (ticks < DYING_TICKS) return;
    destroy(boss);
    endLevel();
  }

  return compileKernel(
    enemyView,
    (boss) => {
      if (boss.flight !== Flight.Patrol) return;
      const health = max(boss.health, 0);
      totals.bossHealth[0] = health;

      // Each attack has an equal share of the boss's health. The stage after the last is its death.
      const attacks = KIND.attackCount[boss.kind];
      if (boss.stage >= attacks) die(boss);
      else if (health * attacks <= KIND.health[boss.kind] * (attacks - boss.stage - 1)) {
        boss.stage++;
        boss.stageAge = -PAUSE_BETWEEN_ATTACKS_TICKS;
        clearBullets(boss.pixelX, boss.pixelY);
        dropPickups(10, boss.x, boss.y, Frame.Gem);
      }
    },
    { seed: seed + 1 },
  );
}
