import { isDeepStrictEqual } from 'node:util';
import { GCProfiler, type GCProfilerResult, getHeapSpaceStatistics, getHeapStatistics } from 'node:v8';
import { OLD_SPACE_NEEDS_TRIMMING, trimOldSpace } from './old-space.js';

export interface Allocated {
  heap: number;
  backing: number;
  collections: number;
}

/** The bytes in use at one moment: in each of the heap's spaces, and behind buffers. */
interface Reading {
  spaces: Record<string, number>;
  backing: number;
}

type Collection = GCProfilerResult['statistics'][number];

/** The first measurement of a process needs several, while our own code warms up. */
const MOST_TRIMS = 50;
/** These hold bytecode, machine code and its tables, which V8 makes when it sees fit. They are not garbage. */
const COMPILER_SPACES = /code|trusted/;

const read = (): Reading => ({
  spaces: Object.fromEntries(getHeapSpaceStatistics().map((space) => [space.space_name, space.space_used_size])),
  backing: getHeapStatistics().external_memory,
});

const readingAt = ({ heapSpaceStatistics, heapStatistics }: Collection['beforeGC']): Reading => ({
  spaces: Object.fromEntries(heapSpaceStatistics.map((space) => [space.spaceName, space.spaceUsedSize])),
  backing: heapStatistics.externalMemory,
});

/**
 * A reading allocates, and so may set off a collection in its own midst, or open a new buffer in the old space that
 * would hide the objects that follow. Then it is taken again.
 */
function startProfiling(trimsLeft: number): { profiler: GCProfiler; first: Reading } {
  const oldBytes = trimsLeft > 0 ? trimOldSpace() : Number.POSITIVE_INFINITY;
  const profiler = new GCProfiler();
  profiler.start();
  const usedBytes = getHeapStatistics().used_heap_size;
  const first = read();
  if (getHeapStatistics().used_heap_size >= usedBytes && first.spaces.old_space <= oldBytes) return { profiler, first };
  profiler.stop();
  return startProfiling(trimsLeft - 1);
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

const oldBytesFreedBy = ({ beforeGC, afterGC }: Collection): number =>
  Math.max(0, readingAt(beforeGC).spaces.old_space - readingAt(afterGC).spaces.old_space);

/**
 * Adds up the growth between collections while `work` runs. It includes what the readings themselves allocate.
 * `isEmpty` spares the cost of trimming for work that is known to allocate nothing.
 */
export function allocatedDuring(work: () => void, isEmpty: boolean): Allocated {
  const trims = OLD_SPACE_NEEDS_TRIMMING && !isEmpty;
  const lateProfiler = new GCProfiler();
  const { profiler, first } = startProfiling(trims ? MOST_TRIMS : 0);
  let last = first;
  let collections: Collection[];
  try {
    work();
    lateProfiler.start();
    last = read();
  } finally {
    collections = profiler.stop().statistics;
  }
  const oldSpaceIsStill = collections.length === 0 && last.spaces.old_space === first.spaces.old_space;
  const trimmedOldBytes = trims && !oldSpaceIsStill ? trimOldSpace() : Number.POSITIVE_INFINITY;
  const lateCollections = lateProfiler.stop().statistics;
  // If the last reading set off a collection, the count ends where that began.
  const [late] = lateCollections;
  if (late && isDeepStrictEqual(late.beforeGC, collections.at(-1)?.beforeGC)) {
    collections.pop();
    last = readingAt(late.beforeGC);
  }
  const starts = [first, ...collections.map(({ afterGC }) => readingAt(afterGC))];
  const ends = [...collections.map(({ beforeGC }) => readingAt(beforeGC)), last];
  // A space can shrink with no collection, as another thread sweeps it. That must not hide the growth of the others.
  const growthOf = (space: string): number =>
    sum(ends.map((end, at) => Math.max(0, end.spaces[space] - starts[at].spaces[space])));
  const unusedOldBytes = last.spaces.old_space - trimmedOldBytes - sum(lateCollections.map(oldBytesFreedBy));
  const spaces = Object.keys(first.spaces).filter((space) => !COMPILER_SPACES.test(space));
  return {
    heap: sum(spaces.map(growthOf)) - Math.min(Math.max(0, unusedOldBytes), growthOf('old_space')),
    backing: sum(ends.map((end, at) => end.backing - starts[at].backing)),
    collections: collections.length,
  };
}
