import type { Workload } from '../harness/workload.js';
import * as entities from './entities/index.js';
import * as formulas from './formulas/index.js';
import * as grid from './grid/index.js';
import * as phaser from './phaser/index.js';
import * as snapshots from './snapshots/index.js';
import * as sprites from './sprites/index.js';
import * as survivors from './survivors/index.js';
import * as three from './three/index.js';

export const AREAS = [formulas, grid, entities, sprites, three, phaser, snapshots];

// Contenders are imported on demand, so that each process loads only the library that it measures.
const allocation = () => import('./allocation.js');
const containers = () => import('./containers.js');
const particles = () => import('./particles/framemem.js');
const typedArrays = () => import('./particles/typed-arrays.js');

function allocations(title: string, bytes: number, warmTicks: number): Workload {
  return {
    title,
    warmTicks,
    yardsticks: ['zeroing the bytes'],
    contenders: {
      framemem: async () => (await allocation()).arenaOffsets(bytes),
      'framemem, by view': async () => (await allocation()).arenaViews(bytes),
      'new Float32Array': async () => (await allocation()).newArrays(bytes),
      '@thi.ng/malloc': async () => (await allocation()).mallocOffsets(bytes),
      '@thi.ng/malloc, by view': async () => (await allocation()).mallocViews(bytes),
      'typedarray-pool': async () => (await allocation()).pooledViews(bytes),
      'zeroing the bytes': async () => (await allocation()).zeroing(bytes),
    },
  };
}

const poolAndLoops = (rows: number): Workload['contenders'] => ({
  framemem: async () => (await particles()).onePool(rows),
  'typed-array loops': async () => (await typedArrays()).handWritten(rows),
});

export const WORKLOADS: Record<string, Workload> = {
  ...survivors.workloads,
  'alloc-64': allocations('10,000 zeroed 64 B allocations, kept for the frame', 64, 1000),
  'alloc-1k': allocations('10,000 zeroed 1 kB allocations, kept for the frame', 1024, 200),
  particles: {
    title: '100,000 particles, 1.7% replaced per tick',
    warmTicks: 1000,
    yardsticks: ['copying the bytes'],
    contenders: {
      ...poolAndLoops(100_000),
      'framemem, 8 mixed pools': async () => (await particles()).mixedPools(100_000),
      'framemem, no WebAssembly': async () => (await particles()).twinPool(100_000),
      'objects, compacted': async () => (await import('./particles/objects.js')).compacted(100_000),
      'object pool': async () => (await import('./particles/objects.js')).pooled(100_000),
      'object pool, fixed slots': async () => (await import('./particles/objects.js')).inSlots(100_000),
      bitECS: async () => (await import('./particles/bitecs.js')).entities(100_000),
      koota: async () => (await import('./particles/koota.js')).entities(100_000),
      'copying the bytes': async () => (await typedArrays()).copying(100_000),
    },
  },
  'particles-10k': { title: '10,000 particles', warmTicks: 10_000, contenders: poolAndLoops(10_000) },
  'particles-1m': { title: '1,000,000 particles', warmTicks: 400, contenders: poolAndLoops(1_000_000) },
  ...Object.assign({}, ...AREAS.map(({ workloads }) => workloads)),
  demo: {
    title: "The demo's tick at stress=100000",
    leastRounds: 5,
    warmTicks: 3000,
    contenders: {
      framemem: async () => (await import('./demo.js')).demoTick('framemem'),
      'storage=heap': async () => (await import('./demo.js')).demoTick('heap'),
    },
  },
  reset: {
    title: '10,000 resets of an arena',
    warmTicks: 1000,
    contenders: {
      '1 kB used': async () => (await allocation()).resets(1000),
      '100 MB used': async () => (await allocation()).resets(100_000_000),
    },
  },
  blocks: {
    title: '1,000 zeroed 64 B blocks freed and taken again',
    warmTicks: 1000,
    contenders: {
      framemem: async () => (await containers()).blockPool(),
      'hand-written free list': async () => (await containers()).freeList(),
      '@thi.ng/malloc': async () => (await containers()).mallocBlocks(),
    },
  },
  objects: {
    title: '10,000 objects released and taken again, among 1,000',
    warmTicks: 1000,
    contenders: {
      framemem: async () => (await containers()).objectPool(),
      "Pixi's Pool": async () => (await containers()).pixiPool(),
    },
  },
  list: {
    title: 'Push 10,000 numbers, filter them and sort the tenth that remains',
    warmTicks: 1000,
    contenders: {
      framemem: async () => (await containers()).list(),
      arrays: async () => (await containers()).arrays(),
    },
  },
  text: {
    title: '1,000 score lines, of which 1 in 60 has changed',
    warmTicks: 1000,
    contenders: {
      framemem: async () => (await containers()).textBuilder(),
      'template strings, only on a change': async () => (await containers()).templateStrings(),
    },
  },
  'short-lived': {
    title: '10,000 vectors that never leave their function',
    warmTicks: 2000,
    contenders: {
      framemem: async () => (await allocation()).arenaVectors(),
      'object literals': async () => (await allocation()).literalVectors(),
    },
  },
};
