import { lead, type Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';
import { type Swarm, swarmOf } from './scenes.js';

const framemem = () => import('./framemem.js');
const handWritten = () => import('./hand-written.js');
const trees = () => import('./trees.js');
const sorting = () => import('./sorting.js');

const HAND_WRITTEN = 'hand-written grid';
const NO_WEBASSEMBLY = 'framemem, no WebAssembly';
const COMPARATOR = 'Array.prototype.sort';

const SPARSE = swarmOf(20_000, 1);

const grids = (swarm: Swarm): Workload['contenders'] => ({
  framemem: async () => (await framemem()).closePairs(swarm),
  [NO_WEBASSEMBLY]: async () => (await framemem()).closePairs(swarm, false),
  [HAND_WRITTEN]: async () => (await handWritten()).closePairs(swarm),
});

function sorts(name: string, count: number, ticks: number): Record<string, Workload> {
  const amount = count.toLocaleString('en');
  return {
    [`sort-by-${name}`]: {
      title: `Sort ${amount} rows by a float column`,
      firstTicks: ticks,
      warmTicks: ticks,
      contenders: {
        framemem: async () => (await sorting()).listSortBy(count),
        [COMPARATOR]: async () => (await sorting()).arraySortBy(count),
      },
    },
    [`sort-${name}`]: {
      title: `Sort ${amount} floats`,
      firstTicks: ticks,
      warmTicks: ticks,
      contenders: {
        framemem: async () => (await sorting()).listSort(count),
        [COMPARATOR]: async () => (await sorting()).arraySort(count),
        'Float32Array.prototype.sort': async () => (await sorting()).typedArraySort(count),
      },
    },
  };
}

export const workloads: Record<string, Workload> = {
  'grid-pairs': {
    title: 'Close pairs among 20,000 moving points, one neighbour each, rebuilding included',
    firstTicks: 100,
    warmTicks: 150,
    contenders: {
      ...grids(SPARSE),
      kdbush: async () => (await trees()).kdbush(SPARSE),
      flatbush: async () => (await trees()).flatbush(SPARSE),
      rbush: async () => (await trees()).rbush(SPARSE),
    },
  },
  'grid-crowd': {
    title: 'Close pairs among 20,000 points, six neighbours each',
    firstTicks: 100,
    warmTicks: 300,
    contenders: grids(swarmOf(20_000, 6)),
  },
  'grid-clusters': {
    title: 'Close pairs among 20,000 points in 16 far-apart clusters, one neighbour each',
    firstTicks: 100,
    warmTicks: 300,
    contenders: grids(swarmOf(20_000, 1, 16)),
  },
  'grid-200k': {
    title: 'Close pairs among 200,000 points, one neighbour each',
    firstTicks: 30,
    warmTicks: 60,
    contenders: grids(swarmOf(200_000, 1)),
  },
  'grid-bullets': {
    title: '10,000 bullets against 200 enemies with radii of 8 to 24, on 1920 by 1080',
    warmTicks: 2000,
    contenders: {
      framemem: async () => (await framemem()).bulletHits(),
      'hand-written grid of enemies': async () => (await handWritten()).bulletsSearchEnemies(),
      'hand-written grid of bullets': async () => (await handWritten()).enemiesSearchBullets(),
    },
  },
  ...sorts('5k', 5000, 300),
  ...sorts('100k', 100_000, 20),
};

export const leads: Target[] = [
  lead('Close pairs', 'grid-pairs', HAND_WRITTEN, 1.7),
  ...['kdbush', 'flatbush', 'rbush'].map((tree) => lead('Close pairs', 'grid-pairs', tree, 15)),
  lead('Close pairs without WebAssembly', 'grid-pairs', HAND_WRITTEN, undefined, NO_WEBASSEMBLY),
  lead('Close pairs in a crowd', 'grid-crowd', HAND_WRITTEN, 4),
  lead('Close pairs in far-apart clusters', 'grid-clusters', HAND_WRITTEN),
  lead('Bullets against enemies', 'grid-bullets', 'hand-written grid of enemies', 2),
  lead('Bullets against enemies', 'grid-bullets', 'hand-written grid of bullets', 2),
  lead('sortBy, 5,000 rows', 'sort-by-5k', COMPARATOR, 5),
  lead('sortBy, 100,000 rows', 'sort-by-100k', COMPARATOR, 5),
  lead('sort, 5,000 floats', 'sort-5k', COMPARATOR, 5),
  lead('sort, 100,000 floats', 'sort-100k', COMPARATOR, 5),
  lead('sort, 5,000 floats', 'sort-5k', 'Float32Array.prototype.sort'),
];

export const bounds: Target[] = [
  {
    label: 'Time per point of close pairs, at 200,000 points over 20,000',
    ours: ['grid-pairs', 'framemem'],
    theirs: ['grid-200k', 'framemem'],
    per: 10,
    atMost: 1.5,
  },
];
