import { ENEMY_TYPES, type Kind } from '../content/enemies.js';
import { WAVE_ROW } from '../content/levels.js';
import type { Frame } from '../frames.js';
import { Phase, type Scene } from '../state.js';
import { CENTRE_X, px } from '../units.js';

const ENTRY_GAP = px(16);

export function spawnEnemy({ state, storage }: Scene, kind: Kind, x: number, drop: Frame): void {
  const { Position, Enemy } = storage.components;
  const eid = storage.enemies.spawn();
  Position.x[eid] = x;
  Position.y[eid] = -ENEMY_TYPES[kind].radius - ENTRY_GAP;
  Enemy.kind[eid] = kind;
  Enemy.serial[eid] = ++state.lastSerial;
  Enemy.health[eid] = ENEMY_TYPES[kind].health;
  Enemy.side[eid] = x < CENTRE_X ? 1 : -1;
  Enemy.drop[eid] = drop;
}

/** Sends in the ships whose row in the wave table is due. */
export function launchWaves(scene: Scene): void {
  const { state } = scene;
  const { waves } = scene.storage;
  if (state.phase !== Phase.Waves) return;
  for (let at = state.nextWave; at < waves.length && waves[at] <= state.phaseTicks; at += WAVE_ROW) {
    spawnEnemy(scene, waves[at + 1], waves[at + 2], waves[at + 3]);
    state.nextWave += WAVE_ROW;
  }
}
