import { PoolSprites } from 'framemem/pixi';
import type { Texture } from 'pixi.js';
import type { ArenaStorage } from '../storage/arena/arena-storage.js';
import { dustAlpha, dustFrame, type Layers } from './layers.js';

const MOVING = { x: 'x', y: 'y', vx: 'vx', vy: 'vy' } as const;
const FLYING = { ...MOVING, rotation: 'rotation', frame: 'frame' } as const;

/** Each pool goes to the GPU as it is, in one draw call, and the shader moves it between ticks. */
export function createPoolLayers(storage: ArenaStorage, texture: Texture[], stress: number): Layers {
  const dust = new PoolSprites({
    pool: storage.dust.pool,
    texture: texture[dustFrame(stress)],
    columns: { ...MOVING, color: 'color' },
    anchor: 0.5,
    alpha: dustAlpha(stress),
  });
  const sparks = new PoolSprites({
    pool: storage.sparks.pool,
    texture,
    columns: { ...FLYING, scale: 'scale', color: 'color' },
    anchor: 0.5,
    blendMode: 'add',
  });
  const shots = new PoolSprites({ pool: storage.shots.pool, texture, columns: FLYING, anchor: 0.5, blendMode: 'add' });
  const bullets = new PoolSprites({ pool: storage.bullets.pool, texture, columns: FLYING, anchor: 0.5 });

  function update(ticks: number): void {
    dust.timeOffset = ticks;
    sparks.timeOffset = ticks;
    shots.timeOffset = ticks;
    bullets.timeOffset = ticks;
  }
  return { dust, sparks, shots, bullets, update };
}
