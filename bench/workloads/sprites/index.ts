import { lead, type Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';

export const workloads: Record<string, Workload> = {
  drawing: {
    title: 'JavaScript time to update and draw 500,000 particles',
    only: 'chromium',
    firstTicks: 30,
    warmTicks: 40,
    contenders: {
      framemem: async () => (await import('./drawing.js')).poolSprites(),
      ParticleContainer: async () => (await import('./drawing.js')).particleContainer(),
    },
  },
  'y-sorting': {
    title: 'JavaScript time to move and draw 20,000 y-sorted sprites',
    only: 'chromium',
    firstTicks: 60,
    warmTicks: 100,
    contenders: {
      framemem: async () => (await import('./y-sorting.js')).poolSprites(),
      sortableChildren: async () => (await import('./y-sorting.js')).sortableChildren(),
    },
  },
};

export const leads: Target[] = [
  lead('Drawing', 'drawing', 'ParticleContainer', 5),
  lead('Y-sorted sprites', 'y-sorting', 'sortableChildren', 10),
];

export const bounds: Target[] = [];
