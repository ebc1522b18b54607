import { alongX, alongY } from '../angles.js';
import { ENEMY_TYPES, isBoss } from '../content/enemies.js';
import { Frame } from '../frames.js';
import { Cue, enterPhase, Phase, type Scene } from '../state.js';
import { px } from '../units.js';
import { destroyEnemy } from './deaths.js';
import { explode } from './effects.js';
import { dropPickups } from './pickups.js';
import { startShockWave } from './shock-wave.js';

const PAUSE_BETWEEN_ATTACKS_TICKS = 40;
const DYING_TICKS = 90;
const SMALL_BLAST = px(22);

function updateOne(scene: Scene, eid: number): void {
  const { state } = scene;
  const { Position, Enemy } = scene.storage.components;
  const { health, stages, color, radius } = ENEMY_TYPES[Enemy.kind[eid]];
  const x = Position.x[eid];
  const y = Position.y[eid];
  const left = Math.max(Enemy.health[eid], 0);
  state.bossHealth = Math.ceil((100 * left) / health) | 0;

  // Each attack has an equal share of the boss's health. The stage after the last is its death.
  const stage = Enemy.stage[eid];
  if (stage < stages.length) {
    if (left * stages.length > health * (stages.length - stage - 1)) return;
    Enemy.stage[eid]++;
    Enemy.stageAge[eid] = -PAUSE_BETWEEN_ATTACKS_TICKS;
    startShockWave(scene, x, y, 0);
    dropPickups(scene, x, y, Frame.Gem, 10);
    return;
  }

  const ticks = Enemy.stageAge[eid] + PAUSE_BETWEEN_ATTACKS_TICKS;
  if (ticks % 6 === 0) {
    explode(scene, x + alongX(ticks * 271, radius), y + alongY(ticks * 433, radius >> 1), color, SMALL_BLAST);
    Enemy.flash[eid] = 4;
    scene.cues |= Cue.Kill;
  }
  if (ticks < DYING_TICKS) return;
  destroyEnemy(scene, eid);
  if (state.phase === Phase.Boss) enterPhase(state, Phase.LevelClear);
}

/** Moves a boss on to its next attack as its health falls, and gives it a long death. */
export function updateBoss(scene: Scene): void {
  const { kind } = scene.storage.components.Enemy;
  const enemies = scene.storage.enemies.all();
  for (let index = 0; index < enemies.length; index++) {
    if (isBoss(kind[enemies[index]])) updateOne(scene, enemies[index]);
  }
}
