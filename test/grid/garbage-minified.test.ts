import { importMinified } from '../support/minified.js';
import { testGridGarbage } from './garbage-suite.js';

testGridGarbage(await importMinified('src/core/index.ts'));
