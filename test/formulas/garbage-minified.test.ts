import { importMinified } from '../support/minified.js';
import { testGarbage } from './garbage-suite.js';

testGarbage(await importMinified('src/core/index.ts'));
