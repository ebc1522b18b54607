import { type Scene, scriptTime, wholeFrames } from '../../harness/frames.js';
import { lead, type Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';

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

const frames = [particles(20_000), SPARKS].map((scene) => wholeFrames(scene, ['mesa', 'swiftshader', 'webgpu']));

export const workloads: Record<string, Workload> = {
  'pixi-particles': scriptTime(particles(500_000), 30, 40),
  'pixi-sorted': scriptTime(SORTED, 60, 100),
  ...Object.assign({}, ...frames.map((each) => each.workloads)),
};

export const leads: Target[] = [
  lead(workloads['pixi-particles'].title, 'pixi-particles', 'ParticleContainer', 10),
  lead(workloads['pixi-sorted'].title, 'pixi-sorted', 'sortableChildren', 10),
  ...frames.flatMap((each) => each.leads),
];

export const bounds: Target[] = [];
