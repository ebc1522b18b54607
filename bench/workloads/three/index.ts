import { type Scene, scriptTime, wholeFrames } from '../../harness/frames.js';
import { lead, type Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';

const INSTANCED: Scene = {
  name: 'three-meshes',
  label: 'three.js, 10,000 moving meshes',
  contenders: {
    framemem: async (graphics) => (await import('./meshes.js')).poolMesh(graphics),
    InstancedMesh: async (graphics) => (await import('./meshes.js')).instancedMesh(graphics),
  },
  tolerance: 0.002,
};

/** This peer has no WebGPU, and neither has three.quarks. */
const MESHES: Scene = {
  ...INSTANCED,
  contenders: {
    ...INSTANCED.contenders,
    '@three.ez/instanced-mesh': async (graphics) => (await import('./meshes.js')).instancedMesh2(graphics),
  },
};

const PARTICLES: Scene = {
  name: 'three-particles',
  label: 'three.js, 10,000 particles',
  contenders: {
    framemem: async (graphics) => (await import('./particles.js')).poolBillboards(graphics),
    'three.quarks': async (graphics) => (await import('./particles.js')).quarks(graphics),
  },
  tolerance: 0.002,
};

const frames = [
  wholeFrames(MESHES, ['mesa', 'swiftshader']),
  wholeFrames(INSTANCED, ['webgpu']),
  wholeFrames(PARTICLES, ['mesa', 'swiftshader']),
];

export const workloads: Record<string, Workload> = {
  'three-meshes': scriptTime(MESHES, 600, 200),
  'three-particles': scriptTime(PARTICLES, 600, 200),
  ...Object.assign({}, ...frames.map((each) => each.workloads)),
};

export const leads: Target[] = [
  lead(workloads['three-meshes'].title, 'three-meshes', 'InstancedMesh', 3.5),
  lead(workloads['three-meshes'].title, 'three-meshes', '@three.ez/instanced-mesh', 3.5),
  lead(workloads['three-particles'].title, 'three-particles', 'three.quarks', 6),
  ...frames.flatMap((each) => each.leads),
];

export const bounds: Target[] = [];
