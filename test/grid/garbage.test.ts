import * as framemem from 'framemem';
import { testGridGarbage } from './garbage-suite.js';

testGridGarbage(framemem);
