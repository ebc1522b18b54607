import { useSite } from '../draw/rig.js';
import { useVersion } from '../draw/version.js';
import { testPixi } from './suites.js';

const url = useSite('test/pixi/page', useVersion('pixi.js', '8.14.0'));
for (const renderer of ['webgl', 'webgpu']) testPixi({ url, renderer, version: '8.14.0' });
