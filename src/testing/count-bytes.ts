import { types } from 'node:util';
import { type Allocated, allocatedDuring } from './heap-growth.js';

export interface GarbageMeasurement {
  /** Bytes allocated on the JavaScript heap, whether or not they were collected since. Compiled code is left out. */
  heapBytesPerCall: number;
  /** Bytes behind typed arrays and buffers. Those that the function transfers away are left out. */
  backingStoreBytesPerCall: number;
  collections: number;
}

export const bytesPerCall = (measurement: GarbageMeasurement): number =>
  measurement.heapBytesPerCall + measurement.backingStoreBytesPerCall;

export function callRepeatedly(body: () => unknown, calls: number): void {
  for (let call = 0; call < calls; call++) {
    const result = body();
    // Jest gives each test file a `Promise` of its own, so `instanceof` would miss those that Node makes.
    if (typeof result === 'object' && types.isPromise(result)) {
      throw new TypeError(
        'The function returned a promise, and its later work would be missed. Pass a synchronous one.',
      );
    }
  }
}

/** What this many calls allocate, as the function runs now. */
export function countBytes(body: () => unknown, calls: number): GarbageMeasurement {
  const totals = (count: number): Allocated => allocatedDuring(() => callRepeatedly(body, count), count === 0);
  // Reading the statistics allocates too. The least of a few empty runs is that cost without any noise.
  const overhead = Math.min(...[0, 0, 0].map((none) => totals(none).heap));
  const { heap, backing, collections } = totals(calls);
  return {
    heapBytesPerCall: Math.max(0, heap - overhead) / calls,
    backingStoreBytesPerCall: Math.max(0, backing) / calls,
    collections,
  };
}
