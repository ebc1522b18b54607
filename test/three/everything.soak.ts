import { describe } from 'vitest';
import { onRenderer, useSite } from '../draw/rig.js';
import { useVersion } from '../draw/version.js';
import { billboards } from './billboard-suite.js';
import { everyMaterialAndLight, meshes } from './mesh-suite.js';
import { resources } from './resources-suite.js';

const SUITES = [meshes, everyMaterialAndLight, billboards, resources];

describe('the installed three.js', () => {
  const url = useSite('test/three/page');
  for (const renderer of ['webgl', 'webgpu', 'fallback']) onRenderer({ url, renderer }, ...SUITES);
});

describe('the oldest three.js', () => {
  const url = useSite('test/three/page', useVersion('three', '0.187.0'));
  onRenderer({ url, renderer: 'webgl', graphics: 'webgpu', version: '187' }, ...SUITES);
  onRenderer({ url, renderer: 'webgpu', version: '187' }, ...SUITES);
});
