import { lead, type Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';

export const workloads: Record<string, Workload> = {
  survivors: {
    title: 'A whole survivors-style tick, with 5,000 enemies and a save',
    warmTicks: 1500,
    leastRounds: 5,
    contenders: {
      framemem: async () => (await import('./framemem.js')).play(),
      'plain objects': async () => (await import('./objects.js')).play(),
      'hand-written typed arrays': async () => (await import('./typed-arrays.js')).play(),
    },
  },
};

export const leads: Target[] = [
  lead('Whole game', 'survivors', 'plain objects', 5),
  lead('Whole game', 'survivors', 'hand-written typed arrays', 2),
];
