export { type AssertDeterministicOptions, assertDeterministic } from './assert-deterministic.js';
export { type AssertGarbageOptions, assertNoGarbage } from './assert-no-garbage.js';
export type { GarbageMeasurement } from './count-bytes.js';
export { type MeasureGarbageOptions, measureGarbage } from './measure-garbage.js';
