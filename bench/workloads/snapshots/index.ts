import type { Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';

const rows = () => import('./rows.js');

export const workloads: Record<string, Workload> = {
  save: {
    title: 'Saving 20,000 rows of 5 columns, in a pool of 80,000',
    warmTicks: 5000,
    contenders: {
      framemem: async () => (await rows()).saving(false),
      'framemem, with handles': async () => (await rows()).saving(true),
      'framemem, restoring': async () => (await rows()).restoring(),
      'framemem, checksum': async () => (await rows()).summing(),
      'a bare copy': async () => (await rows()).bareCopy(),
    },
  },
  // A workload of its own, because these are too slow for so many ticks.
  'save-objects': {
    title: 'Saving the same rows as objects',
    firstTicks: 30,
    warmTicks: 60,
    contenders: {
      'field by field': async () => (await rows()).copyingFields(),
      'by spread': async () => (await rows()).spreading(),
      structuredClone: async () => (await rows()).cloning(),
    },
  },
};

const beside = (peer: string, atLeast?: number): Target => ({
  label: `Saving 20,000 rows: objects, ${peer}`,
  ours: ['save', 'framemem'],
  theirs: ['save-objects', peer],
  atLeast,
});

export const leads: Target[] = [beside('field by field'), beside('by spread', 25), beside('structuredClone', 25)];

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
