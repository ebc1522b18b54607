import { lead, type Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';
import { playing } from './playing.js';

const OBJECTS = 'plain objects';
const TYPED_ARRAYS = 'hand-written typed arrays';

const game = (title: string, saves: boolean): Workload => ({
  title,
  // The horde has arrived by then.
  firstTicks: 900,
  warmTicks: 3000,
  leastRounds: 5,
  // Each has its own random numbers. test/examples/survivors-baselines.test.ts compares single ticks, row by row.
  tolerance: 0.05,
  contenders: {
    framemem: async () => playing(new (await import('./framemem.js')).FramememGame(), saves),
    [TYPED_ARRAYS]: async () => playing(new (await import('./typed-arrays.js')).TypedArrayGame(), saves),
    [OBJECTS]: async () => playing(new (await import('./objects.js')).ObjectGame(), saves),
  },
});

export const workloads: Record<string, Workload> = {
  survivors: game("The survivors example's tick, with 5,000 enemies", false),
  'survivors-saved': game('The same, with a save in each tick', true),
};

export const leads: Target[] = [
  lead('Whole game', 'survivors', TYPED_ARRAYS, 2),
  lead('Whole game', 'survivors', OBJECTS, 4),
  lead('Whole game with a save', 'survivors-saved', TYPED_ARRAYS, 2),
  lead('Whole game with a save', 'survivors-saved', OBJECTS, 4),
];
