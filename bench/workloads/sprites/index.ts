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
};

export const leads: Target[] = [lead('Drawing', 'drawing', 'ParticleContainer', 5)];

export const bounds: Target[] = [];
