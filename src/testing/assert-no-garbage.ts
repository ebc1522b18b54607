import { AssertionError } from 'node:assert';
import { requireKnownOptions } from '../core/options.js';
import { findAllocatingFunctions } from './allocating-functions.js';
import { bytesPerCall, type GarbageMeasurement } from './count-bytes.js';
import { type MeasureGarbageOptions, measureUntil, NEGLIGIBLE_BYTES } from './measure-garbage.js';

export interface AssertGarbageOptions extends MeasureGarbageOptions {
  /** 1 by default. The smallest object takes 16 bytes. */
  maxBytesPerCall?: number;
}

const MOST_FUNCTIONS = 8;
const LEAST_SHARE = 0.01;

function listFunctions(body: () => unknown, { heapBytesPerCall }: GarbageMeasurement): string[] {
  try {
    const lines = findAllocatingFunctions(body, heapBytesPerCall)
      .filter(([, share]) => share >= LEAST_SHARE)
      .slice(0, MOST_FUNCTIONS)
      .map(([name, share]) => `${(share * 100).toFixed(0).padStart(5)}%  ${name}`);
    return lines.length > 0 ? ['Shares of its heap bytes, from samples:', ...lines] : [];
  } catch (error) {
    // The further calls may exhaust a fixture, which must not hide the garbage.
    return [`Its functions could not be sampled: ${error}`];
  }
}

/**
 * Throws an `AssertionError` that names the allocating functions, unless a call of `body` allocates at most
 * `maxBytesPerCall` once warm. While it is over the limit, it is warmed and measured again, up to 20 times in all.
 */
export function assertNoGarbage(body: () => unknown, options: AssertGarbageOptions = {}): GarbageMeasurement {
  requireKnownOptions('assertNoGarbage()', options, ['warmupCalls', 'calls', 'maxBytesPerCall']);
  const { maxBytesPerCall = NEGLIGIBLE_BYTES } = options;
  if (!(maxBytesPerCall >= 0)) throw new RangeError(`maxBytesPerCall must be 0 or more, not ${maxBytesPerCall}.`);
  const { measurement, cutShortAfter } = measureUntil(body, maxBytesPerCall, options);
  const bytes = bytesPerCall(measurement);
  if (bytes <= maxBytesPerCall) return measurement;
  const backing = measurement.backingStoreBytesPerCall;
  const lines = [
    `${body.name || 'The function'} allocates ${bytes.toFixed(1)} bytes per call once warm, and the limit is ${maxBytesPerCall}.`,
    ...(backing >= 1 ? [`Of those, ${backing.toFixed(1)} are the contents of typed arrays and buffers.`] : []),
    ...listFunctions(body, measurement),
    'Look for new objects, arrays, closures and strings, and for floats passed between functions.',
    ...(cutShortAfter
      ? [`It is slow, so it got only ${cutShortAfter} calls. Set warmupCalls to warm it for longer.`]
      : []),
  ];
  throw new AssertionError({ message: lines.join('\n'), operator: 'fail', stackStartFn: assertNoGarbage });
}
