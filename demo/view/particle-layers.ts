import { PoolSprites } from 'framemem/pixi';
import { type IParticle, ParticleContainer, type Texture } from 'pixi.js';
import { Frame } from '../game/frames.js';
import { type HeapParticles, Mote, Spark } from '../game/particles/heap.js';
import type { Particles } from '../game/particles/particles.js';
import { PooledParticles } from '../game/particles/pooled.js';
import { type Layer, MOVING, TINTED } from './sprites.js';

export interface ParticleLayers {
  readonly dust: Layer;
  readonly sparks: Layer;
}

/** The more dust, the finer and fainter each grain, so that the galaxy never outshines the bullets. */
const dustLook = (frames: Texture[], stress: number): { texture: Texture; alpha: number } =>
  stress <= 30_000
    ? { texture: frames[Frame.Star], alpha: 0.7 }
    : { texture: frames[Frame.Mote], alpha: Math.min(0.9, 240 / Math.sqrt(stress)) };

function pooledLayers({ dust, sparks }: PooledParticles, frames: Texture[], stress: number): ParticleLayers {
  const columns = { ...MOVING, color: 'color' } as const;
  return {
    dust: new PoolSprites({ pool: dust, columns, anchor: 0.5, ...dustLook(frames, stress) }),
    sparks: new PoolSprites({ pool: sparks, columns: TINTED, anchor: 0.5, texture: frames, blendMode: 'add' }),
  };
}

/** It draws objects where the last tick left them, so it has no use for the offset. */
class ObjectLayer extends ParticleContainer {
  timeOffset = 0;
}

/** What else Pixi reads from a particle goes on the prototypes, so it draws the game's own arrays with no copy. */
function heapLayers({ dust, sparks }: HeapParticles, frames: Texture[], stress: number): ParticleLayers {
  const look = dustLook(frames, stress);
  const centred = { anchorX: 0.5, anchorY: 0.5 };
  Object.assign(Mote.prototype, centred, { texture: look.texture, scaleX: 1, scaleY: 1, rotation: 0 });
  const scale = {
    configurable: true,
    get(this: Spark): number {
      return this.scale;
    },
  };
  const texture = {
    configurable: true,
    get(this: Spark): Texture {
      return frames[this.frame];
    },
  };
  Object.defineProperties(Object.assign(Spark.prototype, centred), { scaleX: scale, scaleY: scale, texture });

  const layers = {
    dust: new ObjectLayer({
      ...look,
      particles: dust as unknown as IParticle[],
      dynamicProperties: { position: true, color: true },
    }),
    sparks: new ObjectLayer({
      texture: frames[0],
      particles: sparks as unknown as IParticle[],
      dynamicProperties: { position: true, rotation: true, vertex: true, uvs: true, color: true },
      blendMode: 'add',
    }),
  };
  layers.dust.update();
  return layers;
}

/** The other half of the storage switch: `PoolSprites` against Pixi's own `ParticleContainer`. */
export const createParticleLayers = (particles: Particles, frames: Texture[], stress: number): ParticleLayers =>
  particles instanceof PooledParticles
    ? pooledLayers(particles, frames, stress)
    : heapLayers(particles as HeapParticles, frames, stress);
