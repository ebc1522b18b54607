import { merge, type Scene, scriptTimes, wholeFrames } from '../../harness/frames.js';
import type { Target } from '../../harness/target.js';

const particles = (count: number): Scene => ({
  name: 'pixi-particles',
  label: `Pixi, ${count.toLocaleString('en')} moving particles`,
  contenders: {
    framemem: async (graphics) => (await import('./particles.js')).poolSprites(graphics, count),
    ParticleContainer: async (graphics) => (await import('./particles.js')).particleContainer(graphics, count),
  },
  tolerance: 0.002,
});

const SPARKS: Scene = {
  name: 'pixi-sparks',
  label: 'Pixi, 20,000 turning, tinted sparks',
  contenders: {
    framemem: async (graphics) => (await import('./sparks.js')).poolSprites(graphics),
    ParticleContainer: async (graphics) => (await import('./sparks.js')).particleContainer(graphics),
  },
  tolerance: 0.002,
};

const SORTED: Scene = {
  name: 'pixi-sorted',
  label: 'Pixi, 20,000 y-sorted sprites',
  contenders: {
    framemem: async (graphics) => (await import('./y-sorting.js')).poolSprites(graphics),
    sortableChildren: async (graphics) => (await import('./y-sorting.js')).sortableChildren(graphics),
  },
};

export const { workloads, leads } = merge(
  scriptTimes(particles(500_000), 30, 40, [10]),
  scriptTimes(SORTED, 60, 100, [10]),
  ...[particles(20_000), SPARKS].map((scene) => wholeFrames(scene, ['mesa', 'swiftshader', 'webgpu'])),
);

export const bounds: Target[] = [];
