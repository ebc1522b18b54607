import { useSite } from '../draw/rig.js';
import { testPhaser } from './suites.js';

testPhaser({ url: useSite('test/phaser/page'), renderer: 'webgl' });
