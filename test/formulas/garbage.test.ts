import * as framemem from 'framemem';
import { testGarbage } from './garbage-suite.js';

testGarbage(framemem);
