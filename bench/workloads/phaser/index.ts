import { merge, type Scene, scriptTimes, wholeFrames } from '../../harness/frames.js';
import type { Target } from '../../harness/target.js';

const SPRITES: Scene = {
  name: 'phaser',
  label: 'Phaser, 20,000 moving sprites',
  contenders: {
    framemem: async () => (await import('./sprites.js')).poolSprites(),
    ParticleEmitter: async () => (await import('./sprites.js')).particleEmitter(),
    SpriteGPULayer: async () => (await import('./sprites.js')).spriteGpuLayer(),
  },
  tolerance: 0.002,
};

export const { workloads, leads } = merge(
  scriptTimes(SPRITES, 600, 100, [10, 2]),
  wholeFrames(SPRITES, ['mesa', 'swiftshader']),
);

export const bounds: Target[] = [];
