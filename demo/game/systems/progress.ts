import { LEVELS } from '../content/levels.js';
import { Frame } from '../frames.js';
import { Cue, enterPhase, Phase, type Scene } from '../state.js';
import { CENTRE_X, seconds } from '../units.js';
import { spawnEnemy } from './waves.js';

const WARNING_TICKS = seconds(2.5);
export const CLEAR_TICKS = seconds(3.5);
const POINTS_PER_LIFE = 50_000;
const POINTS_PER_BOMB = 10_000;

/** Waves, a warning, the boss, and a breather. The game then loads the next level, if there is one. */
export function advancePhase(scene: Scene): void {
  const { state, storage } = scene;
  state.levelTicks++;
  state.phaseTicks++;
  if (state.phase === Phase.Waves) {
    if (state.nextWave === storage.waves.length && storage.enemies.all().length === 0) enterPhase(state, Phase.Warning);
  } else if (state.phase === Phase.Warning) {
    if (state.phaseTicks % 50 === 1) scene.cues |= Cue.Alarm;
    if (state.phaseTicks < WARNING_TICKS) return;
    spawnEnemy(scene, LEVELS[state.level].boss, CENTRE_X, Frame.Bomb);
    state.bossHealth = 100;
    enterPhase(state, Phase.Boss);
  } else if (state.phase === Phase.LevelClear && state.phaseTicks >= CLEAR_TICKS) {
    if (state.level + 1 < LEVELS.length) return;
    state.score += state.lives * POINTS_PER_LIFE + state.bombs * POINTS_PER_BOMB;
    scene.cues |= Cue.Upgrade;
    enterPhase(state, Phase.Victory);
  }
}
