import { onRenderer, useSite } from '../draw/rig.js';
import { billboards } from './billboard-suite.js';
import { meshes } from './mesh-suite.js';
import { resources } from './resources-suite.js';

const url = useSite('test/three/page');
for (const renderer of ['webgl', 'webgpu']) onRenderer({ url, renderer }, meshes, billboards, resources);
