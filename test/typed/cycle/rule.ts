// Runs before helper.ts, which imports it.

import { compileKernel } from 'framemem';
import { levelOf } from '../level.js';
import { count } from './helper.js';

const totals = new Int32Array(1);
compileKernel(levelOf().ships, () => count(totals));
