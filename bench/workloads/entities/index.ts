import { lead, type Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';

export const workloads: Record<string, Workload> = {
  entities: {
    title: '500 entity spawns and kills among 2,000',
    warmTicks: 3000,
    contenders: {
      framemem: async () => (await import('./churn.js')).pooledEntities(),
      bitECS: async () => (await import('./churn.js')).plainEntities(),
    },
  },
  'entity-rollback': {
    title: 'Saving and restoring 2,000 entities with three stores',
    warmTicks: 3000,
    contenders: {
      framemem: async () => (await import('./rollback.js')).worldSnapshot(),
      bitECS: async () => (await import('./rollback.js')).bitecsSnapshot(),
    },
  },
};

export const leads: Target[] = [
  lead('Entity churn', 'entities', 'bitECS', 8),
  lead('Saving and restoring entities', 'entity-rollback', 'bitECS', 20),
];

export const bounds: Target[] = [];
