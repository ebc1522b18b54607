import { type BLEND_MODES, type IParticle, Particle, ParticleContainer, type Texture } from 'pixi.js';
import { RADIANS_PER_STEP } from '../game/angles.js';
import { HeapMote } from '../storage/heap/dust.js';
import type { HeapStorage } from '../storage/heap/heap-storage.js';
import { WHITE } from './draw-list.js';
import { dustAlpha, dustFrame, type Layers } from './layers.js';

interface Flying {
  x: number;
  y: number;
  vx: number;
  vy: number;
  heading: number;
  frame: number;
  scale?: number;
  color?: number;
}

/** Mirrors a list of game objects into particles, which it keeps and reuses. */
class Mirror extends ParticleContainer {
  private readonly kept: Particle[] = [];

  constructor(
    private readonly items: readonly Flying[],
    private readonly frames: Texture[],
    blendMode: BLEND_MODES,
  ) {
    const dynamicProperties = { position: true, rotation: true, vertex: true, uvs: true, color: true };
    super({ texture: frames[0], blendMode, dynamicProperties });
  }

  follow(ticks: number): void {
    const { items, kept, frames, particleChildren } = this;
    while (kept.length < items.length) kept.push(new Particle({ texture: frames[0], anchorX: 0.5, anchorY: 0.5 }));
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      const particle = kept[index];
      particle.x = item.x + item.vx * ticks;
      particle.y = item.y + item.vy * ticks;
      particle.rotation = item.heading * RADIANS_PER_STEP;
      particle.scaleX = particle.scaleY = item.scale ?? 1;
      particle.color = item.color ?? WHITE;
      particle.texture = frames[item.frame];
      particleChildren[index] = particle;
    }
    particleChildren.length = items.length;
  }
}

export function createHeapLayers(storage: HeapStorage, frames: Texture[], stress: number): Layers {
  // What all motes share goes on their prototype, so Pixi draws the game's own array with no copy and no larger objects.
  const texture = frames[dustFrame(stress)];
  Object.assign(HeapMote.prototype, { texture, scaleX: 1, scaleY: 1, anchorX: 0.5, anchorY: 0.5, rotation: 0 });
  const dust = new ParticleContainer({
    texture,
    particles: storage.dust.items as unknown as IParticle[],
    dynamicProperties: { position: true, color: true },
    alpha: dustAlpha(stress),
  });
  dust.update();
  const sparks = new Mirror(storage.sparks.items, frames, 'add');
  const shots = new Mirror(storage.shots.items, frames, 'add');
  const bullets = new Mirror(storage.bullets.items, frames, 'normal');

  function update(ticks: number): void {
    sparks.follow(ticks);
    shots.follow(ticks);
    bullets.follow(ticks);
  }
  return { dust, sparks, shots, bullets, update };
}
