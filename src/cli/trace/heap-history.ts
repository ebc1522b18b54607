import { firstIndex } from '../../profiler/search.js';
import type { TracedThread, TraceEvent } from './events.js';

interface Reading {
  atUs: number;
  heapBytes: number;
  /** All that the thread had allocated by then, from an arbitrary zero. */
  allocatedBytes: number;
}

/** A collection that the end of the trace did not cut off. */
const isCollection = ({ name, args }: TraceEvent): boolean =>
  (name === 'MinorGC' || name === 'MajorGC') && args.usedHeapSizeAfter !== undefined;

/** One thread's heap over a trace, which has its size after each callback and around each collection. */
export class HeapHistory {
  readonly collections: TraceEvent[];
  private readonly readings: Reading[] = [];

  constructor({ events }: TracedThread) {
    this.collections = events.filter(isCollection);
    let heapBytes = Number.NaN;
    let freedBytes = 0;
    for (const event of events) {
      const { name, args } = event;
      if (name === 'UpdateCounters') heapBytes = args.data?.jsHeapSizeUsed;
      else if (isCollection(event)) {
        // A major collection counts a page that marking reserved as in use. In a task of its own, no script has run
        // since the last reading, so that reading is the true size.
        const isOwnTask = name === 'MajorGC' && /via task/.test(args.type) && heapBytes < args.usedHeapSizeBefore;
        freedBytes += (isOwnTask ? heapBytes : args.usedHeapSizeBefore) - args.usedHeapSizeAfter;
        heapBytes = args.usedHeapSizeAfter;
      } else continue;
      this.readings.push({ atUs: event.ts, heapBytes, allocatedBytes: heapBytes + freedBytes });
    }
    // A compiler thread's reserve counts as heap until it is handed back, which must not look like an allocation.
    for (let index = this.readings.length - 2; index >= 0; index--) {
      const [it, next] = [this.readings[index], this.readings[index + 1]];
      it.allocatedBytes = Math.min(it.allocatedBytes, next.allocatedBytes);
    }
  }

  get isEmpty(): boolean {
    return this.readings.length === 0;
  }

  /** NaN if the trace has no sizes. */
  sizeAt(us: number): number {
    return this.before(us)?.heapBytes ?? Number.NaN;
  }

  allocatedBetween(fromUs: number, toUs: number): number {
    return (this.before(toUs)?.allocatedBytes ?? Number.NaN) - (this.before(fromUs)?.allocatedBytes ?? Number.NaN);
  }

  /** The last reading before a time, or the first of all. */
  private before(us: number): Reading | undefined {
    const { readings } = this;
    return readings[Math.max(0, firstIndex(readings.length, (index) => readings[index].atUs >= us) - 1)];
  }
}
