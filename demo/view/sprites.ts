import { PoolSprites } from 'framemem/pixi';
import type { Container } from 'pixi.js';
import type { Scene } from '../game/scene.js';
import type { Atlas } from './atlas.js';

/** Something that can draw the moment `timeOffset` ticks from the last one. */
export type Layer = Container & { timeOffset: number };

export const MOVING = { x: 'x', y: 'y', vx: 'vx', vy: 'vy' } as const;
const FLYING = { ...MOVING, rotation: 'rotation', frame: 'frame' } as const;
const SHIP = { ...FLYING, scale: 'scale' } as const;
export const TINTED = { ...SHIP, color: 'color' } as const;
const AURA = {
  ...MOVING,
  frame: 'auraFrame',
  rotation: 'auraRotation',
  scale: 'auraScale',
  color: 'auraColor',
} as const;

/**
 * Each table goes to the GPU as it is, in one draw call: pools, and bitECS stores through their views. Nothing is kept
 * in step by hand, so a rewind or a loaded save shows by itself. The sprites are destroyed with their level.
 */
export function createSprites({ shots, bullets, pickupView, enemyView, playerView }: Scene, atlas: Atlas) {
  const plain = { texture: atlas.frames, anchor: 0.5 };
  const glowing = { ...plain, blendMode: 'add' } as const;
  return {
    shots: new PoolSprites({ ...glowing, pool: shots, columns: FLYING }),
    pickups: new PoolSprites({ ...plain, pool: pickupView, columns: SHIP }),
    auras: new PoolSprites({ ...glowing, pool: enemyView, columns: AURA, alpha: 0.65 }),
    enemies: new PoolSprites({ ...plain, pool: enemyView, columns: SHIP, texture: atlas.enemies }),
    player: new PoolSprites({ ...plain, pool: playerView, columns: SHIP }),
    shield: new PoolSprites({ ...glowing, pool: playerView, columns: AURA }),
    bullets: new PoolSprites({ ...plain, pool: bullets, columns: FLYING }),
  };
}

/** The ships and bullets again, as ghosts. Only `timeOffset` moves them, so an echo needs no state of its own. */
export function createEcho(
  { bullets, enemyView, playerView }: Scene,
  atlas: Atlas,
  ticks: number,
  alpha: number,
): Layer[] {
  const ghostly = { texture: atlas.frames, anchor: 0.5, blendMode: 'add', tint: 0x70e8ff, alpha } as const;
  const layers = [
    new PoolSprites({ ...ghostly, pool: enemyView, columns: SHIP, texture: atlas.enemies }),
    new PoolSprites({ ...ghostly, pool: playerView, columns: SHIP }),
    new PoolSprites({ ...ghostly, pool: bullets, columns: FLYING }),
  ];
  for (const layer of layers) layer.timeOffset = ticks;
  return layers;
}
