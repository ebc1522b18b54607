import { lead, type Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';

const rows = () => import('./rows.js');

export const workloads: Record<string, Workload> = {
  save: {
    title: 'Saving 20,000 rows of 5 columns, in a pool of 80,000',
    firstTicks: 100,
    warmTicks: 300,
    contenders: {
      framemem: async () => (await rows()).saving(false),
      'framemem, with handles': async () => (await rows()).saving(true),
      'framemem, restoring': async () => (await rows()).restoring(),
      'framemem, checksum': async () => (await rows()).summing(),
      'a bare copy': async () => (await rows()).bareCopy(),
      'objects, by spread': async () => (await rows()).spreading(),
      structuredClone: async () => (await rows()).cloning(),
    },
  },
};

export const leads: Target[] = [
  lead('Saving 20,000 rows', 'save', 'objects, by spread', 25),
  lead('Saving 20,000 rows', 'save', 'structuredClone', 25),
];

const bound = (label: string, ours: string, theirs: string, atMost?: number): Target => ({
  label,
  ours: ['save', ours],
  theirs: ['save', theirs],
  atMost,
});

export const bounds: Target[] = [
  bound('A save over a bare copy of the live bytes', 'a bare copy', 'framemem', 2),
  bound('A save with handles over that copy', 'a bare copy', 'framemem, with handles', 3),
  bound('A restore over that copy', 'a bare copy', 'framemem, restoring'),
  bound('A checksum over a save', 'framemem', 'framemem, checksum', 4),
];
