import { merge, type Scene, scriptTimes, wholeFrames } from '../../harness/frames.js';
import type { Target } from '../../harness/target.js';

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

export const { workloads, leads } = merge(
  scriptTimes(MESHES, 600, 100, [3.5, 3.5]),
  scriptTimes(PARTICLES, 600, 200, [6]),
  wholeFrames(MESHES, ['mesa', 'swiftshader']),
  wholeFrames(INSTANCED, ['webgpu']),
  wholeFrames(PARTICLES, ['mesa', 'swiftshader']),
);

export const bounds: Target[] = [];
