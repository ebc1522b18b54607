export { type AssertGarbageOptions, assertNoGarbage } from './assert-no-garbage.js';
export { type GarbageMeasurement, type MeasureGarbageOptions, measureGarbage } from './measure-garbage.js';
