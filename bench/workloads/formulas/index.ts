import { lead, type Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';
import { type Crowd, crowd3DOf, crowdOf, walkers } from './crowds.js';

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

const crowdContenders = (
  rule: 'flock' | 'flock3D' | 'pushApart' | 'pushByOverlap' | 'followFlow',
  crowd: () => Crowd,
): Workload['contenders'] => ({
  framemem: async () => (await import('./crowds-framemem.js'))[rule](crowd(), true),
  [NO_WEBASSEMBLY]: async () => (await import('./crowds-framemem.js'))[rule](crowd(), false),
  [HAND_WRITTEN]: async () => (await import('./crowds-hand-written.js'))[rule](crowd()),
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
  'formula-flock': {
    title: '10,000 flocking rows with 20 neighbours each, rebuild included',
    firstTicks: 60,
    warmTicks: 200,
    contenders: crowdContenders('flock', () => crowdOf(10_000, 20)),
  },
  'formula-flock-3d': {
    title: 'The same flock in 3D',
    firstTicks: 60,
    warmTicks: 100,
    contenders: crowdContenders('flock3D', () => crowd3DOf(10_000, 20)),
  },
  'formula-push': {
    title: '5,000 rows that push apart, with 6 neighbours each, rebuild included',
    firstTicks: 200,
    warmTicks: 600,
    contenders: crowdContenders('pushApart', () => crowdOf(5000, 6)),
  },
  'formula-overlap': {
    title: 'The same, pushed by their overlap, with a root and a division for each neighbour',
    firstTicks: 200,
    warmTicks: 600,
    contenders: crowdContenders('pushByOverlap', () => crowdOf(5000, 6)),
  },
  'formula-flow': {
    title: '20,000 rows that follow a flow field round walls',
    warmTicks: 1000,
    contenders: crowdContenders('followFlow', walkers),
  },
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
  lead('Flocking formula', 'formula-flock', HAND_WRITTEN, 2.2),
  lead('Flocking formula in 3D', 'formula-flock-3d', HAND_WRITTEN),
  lead('Push-apart formula', 'formula-push', HAND_WRITTEN, 1.7),
  lead('Push-apart formula, by overlap', 'formula-overlap', HAND_WRITTEN),
  lead('Flow-field formula', 'formula-flow', HAND_WRITTEN, 1.5),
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
  atMost: 4,
}));
