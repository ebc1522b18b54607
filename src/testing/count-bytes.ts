import { isDeepStrictEqual, types } from 'node:util';
import { GCProfiler, type GCProfilerResult, getHeapStatistics } from 'node:v8';

export interface GarbageMeasurement {
  /** Bytes allocated on the JavaScript heap, whether or not they were collected since. */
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

function totals(body: () => unknown, calls: number): { heap: number; backing: number; collections: number } {
  const profiler = new GCProfiler();
  // The object that holds the last reading may itself set off a collection, which that reading does not reflect.
  const lateProfiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics();
  let after = before;
  let collections: GCProfilerResult['statistics'];
  try {
    callRepeatedly(body, calls);
    lateProfiler.start();
    after = getHeapStatistics();
  } finally {
    collections = profiler.stop().statistics;
  }
  const [late] = lateProfiler.stop().statistics;
  if (late && isDeepStrictEqual(late.beforeGC, collections.at(-1)?.beforeGC)) collections.pop();
  let heap = after.used_heap_size - before.used_heap_size;
  let backing = after.external_memory - before.external_memory;
  for (const { beforeGC, afterGC } of collections) {
    heap += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
    backing += beforeGC.heapStatistics.externalMemory - afterGC.heapStatistics.externalMemory;
  }
  return { heap, backing, collections: collections.length };
}

/** What this many calls allocate, as the function runs now. */
export function countBytes(body: () => unknown, calls: number): GarbageMeasurement {
  // Reading the statistics allocates too. The least of a few empty runs is that cost without any noise.
  const overhead = Math.min(...[0, 0, 0].map((none) => totals(body, none).heap));
  const { heap, backing, collections } = totals(body, calls);
  return {
    heapBytesPerCall: Math.max(0, heap - overhead) / calls,
    backingStoreBytesPerCall: Math.max(0, backing) / calls,
    collections,
  };
}
