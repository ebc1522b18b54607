import { AssertionError } from 'node:assert';
import { type GarbageMeasurement, type MeasureGarbageOptions, measureGarbage } from './measure-garbage.js';

export interface AssertGarbageOptions extends MeasureGarbageOptions {
  /** 1 by default. The smallest object takes 16 bytes. */
  maxBytesPerCall?: number;
}

/** V8 optimises on another thread and its code counts as heap, so an early run may show bytes that do not recur. */
const ATTEMPTS = 5;

/**
 * Throws an `AssertionError` unless a call of `body` allocates at most `maxBytesPerCall` once warm.
 * While it is over the limit, it is warmed and measured again, five times in all.
 */
export function assertNoGarbage(
  body: () => unknown,
  { maxBytesPerCall = 1, ...options }: AssertGarbageOptions = {},
): GarbageMeasurement {
  if (!(maxBytesPerCall >= 0)) throw new RangeError(`maxBytesPerCall must be 0 or more, not ${maxBytesPerCall}.`);
  let least = Number.POSITIVE_INFINITY;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const measurement = measureGarbage(body, options);
    least = Math.min(least, measurement.heapBytesPerCall + measurement.backingStoreBytesPerCall);
    if (least <= maxBytesPerCall) return measurement;
  }
  throw new AssertionError({
    message:
      `${body.name || 'The function'} allocates ${least.toFixed(1)} bytes per call once warm, and the limit is ` +
      `${maxBytesPerCall}. Look for new objects, arrays, closures and strings, and for floats passed between functions.`,
    stackStartFn: assertNoGarbage,
  });
}
