import { lead, type Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';
import { type Swarm, swarm3DOf, swarmOf } from './scenes.js';

const framemem = () => import('./framemem.js');
const linkedList = () => import('./linked-list.js');
const countingSort = () => import('./counting-sort.js');
const segments = () => import('./segments.js');
const trees = () => import('./trees.js');
const sorting = () => import('./sorting.js');

const LINKED_LIST = 'hand-written linked list';
const COUNTING_SORT = 'hand-written counting sort';
const WITHIN_AND_TEST = 'within and a hand-written test';
const NO_WEBASSEMBLY = 'framemem, no WebAssembly';
const COMPARATOR = 'Array.prototype.sort';

const SPARSE = swarmOf(20_000, 1);

const grids = (swarm: Swarm): Workload['contenders'] => ({
  framemem: async () => (await framemem()).closePairs(swarm),
  [NO_WEBASSEMBLY]: async () => (await framemem()).closePairs(swarm, false),
  [LINKED_LIST]: async () => (await linkedList())[swarm.depth ? 'closePairs3D' : 'closePairs'](swarm),
  [COUNTING_SORT]: async () => (await countingSort())[swarm.depth ? 'closePairs3D' : 'closePairs'](swarm),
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
  'grid-3d': {
    title: 'Close pairs among 20,000 points in 3D, one neighbour each',
    firstTicks: 100,
    warmTicks: 200,
    contenders: grids(swarm3DOf(20_000, 1)),
  },
  'grid-3d-crowd': {
    title: 'Close pairs among 20,000 points in 3D, six neighbours each',
    firstTicks: 100,
    warmTicks: 200,
    contenders: grids(swarm3DOf(20_000, 6)),
  },
  'grid-segments': {
    title: '1,000 segments of 50 px among 5,000 circles with radii of 4 to 12, on 1920 by 1080',
    warmTicks: 1000,
    contenders: {
      framemem: async () => (await segments()).along(),
      [WITHIN_AND_TEST]: async () => (await segments()).withinAndTest(),
    },
  },
  'grid-bullets': {
    title: '10,000 bullets against 200 enemies with radii of 8 to 24, on 1920 by 1080',
    warmTicks: 2000,
    contenders: {
      framemem: async () => (await framemem()).bulletHits(),
      [LINKED_LIST]: async () => (await linkedList()).enemiesSearchBullets(),
      [COUNTING_SORT]: async () => (await countingSort()).enemiesSearchBullets(),
    },
  },
  ...sorts('5k', 5000, 300),
  ...sorts('100k', 100_000, 20),
};

/** The faster of the two is the one to quote. */
const overHandWritten = (label: string, workload: string, atLeast?: number, subject?: string): Target[] =>
  [LINKED_LIST, COUNTING_SORT].map((peer) => lead(label, workload, peer, atLeast, subject));

export const leads: Target[] = [
  lead('Close pairs', 'grid-pairs', LINKED_LIST, 1.7),
  lead('Close pairs', 'grid-pairs', COUNTING_SORT),
  ...['kdbush', 'flatbush', 'rbush'].map((tree) => lead('Close pairs', 'grid-pairs', tree, 15)),
  ...overHandWritten('Close pairs without WebAssembly', 'grid-pairs', undefined, NO_WEBASSEMBLY),
  lead('Close pairs in a crowd', 'grid-crowd', LINKED_LIST, 4),
  lead('Close pairs in a crowd', 'grid-crowd', COUNTING_SORT),
  ...overHandWritten('Close pairs in far-apart clusters', 'grid-clusters'),
  ...overHandWritten('Close pairs in 3D', 'grid-3d', 2),
  ...overHandWritten('Close pairs in a 3D crowd', 'grid-3d-crowd', 2),
  ...overHandWritten('Bullets against enemies', 'grid-bullets', 1),
  lead('Segments', 'grid-segments', WITHIN_AND_TEST, 3),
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
