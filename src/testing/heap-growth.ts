import { isDeepStrictEqual } from 'node:util';
import { GCProfiler, type GCProfilerResult, getHeapSpaceStatistics, getHeapStatistics } from 'node:v8';

export interface Allocated {
  heap: number;
  backing: number;
  collections: number;
}

/** The bytes in use at one moment: in each of the heap's spaces, and behind buffers. */
interface Reading {
  spaces: number[];
  backing: number;
}

type Collection = GCProfilerResult['statistics'][number];

const read = (): Reading => ({
  spaces: getHeapSpaceStatistics().map((space) => space.space_used_size),
  backing: getHeapStatistics().external_memory,
});

const readingAt = ({ heapSpaceStatistics, heapStatistics }: Collection['beforeGC']): Reading => ({
  spaces: heapSpaceStatistics.map((space) => space.spaceUsedSize),
  backing: heapStatistics.externalMemory,
});

/** A reading allocates, and so may set off a collection in its own midst. Then it is taken again. */
function startProfiling(): { profiler: GCProfiler; first: Reading } {
  const profiler = new GCProfiler();
  profiler.start();
  const usedBytes = getHeapStatistics().used_heap_size;
  const first = read();
  if (getHeapStatistics().used_heap_size >= usedBytes) return { profiler, first };
  profiler.stop();
  return startProfiling();
}

/** A space can shrink with no collection, as another thread sweeps it. That must not hide the growth of the others. */
const growth = (from: Reading, to: Reading): number =>
  to.spaces.reduce((sum, bytes, space) => sum + Math.max(0, bytes - from.spaces[space]), 0);

/** Adds up the growth between collections while `work` runs. It includes what the readings themselves allocate. */
export function allocatedDuring(work: () => void): Allocated {
  const lateProfiler = new GCProfiler();
  const { profiler, first } = startProfiling();
  let last = first;
  let collections: Collection[];
  try {
    work();
    lateProfiler.start();
    last = read();
  } finally {
    collections = profiler.stop().statistics;
  }
  // If the last reading set off a collection, the count ends where that began.
  const [late] = lateProfiler.stop().statistics;
  if (late && isDeepStrictEqual(late.beforeGC, collections.at(-1)?.beforeGC)) {
    collections.pop();
    last = readingAt(late.beforeGC);
  }
  const starts = [first, ...collections.map(({ afterGC }) => readingAt(afterGC))];
  const ends = [...collections.map(({ beforeGC }) => readingAt(beforeGC)), last];
  return {
    heap: ends.reduce((sum, end, at) => sum + growth(starts[at], end), 0),
    backing: ends.reduce((sum, end, at) => sum + end.backing - starts[at].backing, 0),
    collections: collections.length,
  };
}
