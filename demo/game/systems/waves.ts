import { compileKernel } from 'framemem';
import { kill } from 'framemem/formulas';
import { ENEMY_TYPES, isBoss, type Kind } from '../content/enemies.js';
import { LEVELS } from '../content/levels.js';
import { Frame } from '../frames.js';
import type { Scene, System } from '../scene.js';
import { Phase } from '../state.js';
import { CENTRE_X, seconds, WIDTH } from '../units.js';

const ENTRY_GAP = 16;

/** Returns the entity. Every column of its stores starts at 0. */
export function spawnEnemy({ enemies, Body, Look, Aura, Enemy }: Scene, kind: Kind, x: number, drop: Frame): number {
  const type = ENEMY_TYPES[kind];
  const eid = enemies.spawn();
  Body.x[eid] = x;
  Body.y[eid] = -type.radius - ENTRY_GAP;
  Look.scale[eid] = 1;
  Aura.auraFrame[eid] = isBoss(kind) ? Frame.Halo : Frame.Glow;
  Aura.auraColor[eid] = type.color;
  Enemy.kind[eid] = kind;
  Enemy.flight[eid] = type.flight;
  Enemy.side[eid] = x < CENTRE_X ? 1 : -1;
  Enemy.health[eid] = type.health;
  Enemy.radius[eid] = type.radius;
  Enemy.drop[eid] = drop;
  return eid;
}

/**
 * Sends in the level's enemies.
 * Lesson: spawning rows and entities by hand, and seeded random numbers.
 */
export function waveSystem(scene: Scene): System {
  const { state, random, arrivals } = scene;
  const { tick, kind, x, drop } = arrivals.columns;

  for (const [at, waveKind, xs, apart = 0, lastDrop = Frame.Gem] of LEVELS[state.level].waves) {
    const isMirrored = random.chance(1, 2);
    const shift = random.between(-24, 24);
    for (const [ship, shipX] of xs.entries()) {
      const row = arrivals.spawn();
      tick[row] = seconds(at + ship * apart);
      kind[row] = waveKind;
      x[row] = (isMirrored ? WIDTH - shipX : shipX) + shift;
      drop[row] = ship === xs.length - 1 ? lastDrop : Frame.Gem;
    }
  }

  const sendIn = (ofKind: Kind, atX: number, withDrop: Frame): number => spawnEnemy(scene, ofKind, atX, withDrop);
  const admit = compileKernel(arrivals, (arrival) => {
    if (arrival.tick > state.phaseTicks) return;
    sendIn(arrival.kind, arrival.x, arrival.drop);
    kill(arrival);
  });

  return () => {
    if (state.phase === Phase.Waves) admit();
  };
}
