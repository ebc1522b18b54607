import { lead, type Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';

const framemem = () => import('./framemem.js');
const handWritten = () => import('./hand-written.js');
const particles = () => import('../particles/framemem.js');

const HAND_WRITTEN = 'typed-array loop';
const NO_WEBASSEMBLY = 'framemem, no WebAssembly';

const contendersFor = (rule: 'attract' | 'home' | 'burst'): Workload['contenders'] => ({
  framemem: async () => (await framemem())[rule](true),
  [NO_WEBASSEMBLY]: async () => (await framemem())[rule](false),
  [HAND_WRITTEN]: async () => (await handWritten())[rule](),
});

export const workloads: Record<string, Workload> = {
  'formula-attract': {
    title: '100,000 rows: attraction within a radius, motion, ageing and a colour',
    firstTicks: 120,
    warmTicks: 600,
    contenders: { ...contendersFor('attract'), objects: async () => (await handWritten()).attractObjects() },
  },
  'formula-homing': {
    title: '100,000 rows that steer with atan2, sin and cos',
    firstTicks: 60,
    warmTicks: 120,
    contenders: contendersFor('home'),
  },
  'formula-spawn': { title: 'Spawn 10,000 rows at random angles', warmTicks: 1000, contenders: contendersFor('burst') },
  'formula-particles': {
    title: '100,000 particles, moved by one formula or by four kernels',
    warmTicks: 1000,
    contenders: {
      framemem: async () => (await particles()).oneFormula(100_000),
      'four kernels': async () => (await particles()).onePool(100_000),
    },
  },
  'formula-compile': {
    title: 'Compile a new formula of 20 lines, and run it once',
    firstTicks: 100,
    warmTicks: 300,
    contenders: { framemem: async () => (await framemem()).compiling() },
  },
};

export const leads: Target[] = [
  lead('Attraction formula', 'formula-attract', HAND_WRITTEN, 4.5),
  lead('Attraction formula', 'formula-attract', 'objects'),
  lead('Homing formula', 'formula-homing', HAND_WRITTEN, 6),
  lead('Spawner', 'formula-spawn', HAND_WRITTEN, 4),
  lead('Particles in one formula', 'formula-particles', 'four kernels'),
];

export const bounds: Target[] = Object.entries({
  Attraction: 'formula-attract',
  Homing: 'formula-homing',
  Spawning: 'formula-spawn',
}).map(([name, workload]) => ({
  label: `${name} without WebAssembly, over a hand-written loop`,
  ours: [workload, HAND_WRITTEN],
  theirs: [workload, NO_WEBASSEMBLY],
  atMost: 2.5,
}));
