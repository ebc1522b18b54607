import { LEVELS } from '../content/levels.js';
import { Cue } from '../effects.js';
import { Frame } from '../frames.js';
import type { Scene, System } from '../scene.js';
import { enterPhase, Phase } from '../state.js';
import { CENTRE_X, seconds } from '../units.js';
import { spawnEnemy } from './waves.js';

const WARNING_TICKS = seconds(2.5);
export const CLEAR_TICKS = seconds(3.5);
const POINTS_PER_LIFE = 50_000;
const POINTS_PER_BOMB = 10_000;

/**
 * Waves, a warning, the boss, and a breather.
 * Lesson: time is counted in ticks, in the arena, and never read from a clock.
 */
export function progressSystem(scene: Scene): System {
  const { state, effects, arrivals, enemies, Enemy } = scene;
  return () => {
    state.ticks++;
    state.levelTicks++;
    state.phaseTicks++;
    if (state.phase === Phase.Waves) {
      if (arrivals.liveCount === 0 && enemies.liveCount === 0) enterPhase(state, Phase.Warning);
    } else if (state.phase === Phase.Warning) {
      if (state.phaseTicks % 50 === 1) effects.play(Cue.Alarm);
      if (state.phaseTicks < WARNING_TICKS) return;
      state.bossHealth = Enemy.health[spawnEnemy(scene, LEVELS[state.level].boss, CENTRE_X, Frame.Bomb)];
      enterPhase(state, Phase.Boss);
    } else if (state.phase === Phase.LevelClear && state.phaseTicks >= CLEAR_TICKS) {
      // The game loads the next level, if there is one.
      if (state.level + 1 < LEVELS.length) return;
      state.score += state.lives * POINTS_PER_LIFE + state.bombs * POINTS_PER_BOMB;
      effects.play(Cue.Upgrade);
      enterPhase(state, Phase.Victory);
    }
  };
}
