import { GCProfiler, getHeapStatistics } from 'node:v8';

export interface MeasureGarbageOptions {
  /** Calls before measuring, so that V8 optimises the code. 2,000 by default. */
  warmupCalls?: number;
  /** Calls that are measured. 1,000 by default. */
  calls?: number;
}

export interface GarbageMeasurement {
  /** Bytes allocated on the JavaScript heap, whether or not they were collected since. */
  heapBytesPerCall: number;
  /** Bytes behind typed arrays and buffers. A lower bound, because V8 also frees these between collections. */
  backingStoreBytesPerCall: number;
  collections: number;
}

function repeat(body: () => unknown, calls: number): void {
  for (let call = 0; call < calls; call++) {
    if (body() instanceof Promise) {
      throw new TypeError(
        'The function returned a promise, and its later work would be missed. Pass a synchronous one.',
      );
    }
  }
}

function totals(body: () => unknown, calls: number): { heap: number; backing: number; collections: number } {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics();
  let after = before;
  let collections: ReturnType<GCProfiler['stop']>['statistics'];
  try {
    repeat(body, calls);
    after = getHeapStatistics();
  } finally {
    collections = profiler.stop().statistics;
  }
  let heap = after.used_heap_size - before.used_heap_size;
  let backing = after.external_memory - before.external_memory;
  for (const { beforeGC, afterGC } of collections) {
    heap += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
    backing += beforeGC.heapStatistics.externalMemory - afterGC.heapStatistics.externalMemory;
  }
  return { heap, backing, collections: collections.length };
}

/** Measures what one call of a synchronous function allocates once warm. Needs no Node flags. */
export function measureGarbage(
  body: () => unknown,
  { warmupCalls = 2000, calls = 1000 }: MeasureGarbageOptions = {},
): GarbageMeasurement {
  if (!Number.isInteger(warmupCalls) || warmupCalls < 0 || !Number.isInteger(calls) || calls < 1) {
    throw new RangeError(
      `warmupCalls must be a whole number from 0, and calls one from 1, not ${warmupCalls} and ${calls}.`,
    );
  }
  repeat(body, warmupCalls);
  // Reading the statistics allocates too. The least of a few empty runs is that cost without any noise.
  const overhead = Math.min(...[0, 0, 0].map((none) => totals(body, none).heap));
  const { heap, backing, collections } = totals(body, calls);
  return {
    heapBytesPerCall: Math.max(0, heap - overhead) / calls,
    backingStoreBytesPerCall: Math.max(0, backing) / calls,
    collections,
  };
}
