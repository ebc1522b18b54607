import { useSite } from '../draw/rig.js';
import { testPixi } from './suites.js';

testPixi({ url: useSite('test/pixi/page'), renderer: 'webgl' });
