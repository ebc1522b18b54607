import type { GcPause } from '../../profiler/index.js';
import { firstIndex } from '../../profiler/search.js';
import type { Trace, TracedThread, TraceEvent } from './events.js';

interface Reading {
  atUs: number;
  heapBytes: number;
  /** All that the thread had allocated by then, from an arbitrary zero. */
  allocatedBytes: number;
}

/** A collection that the end of the trace did not cut off. */
export const isCollection = ({ name, args }: TraceEvent): boolean =>
  (name === 'MinorGC' || name === 'MajorGC') && args.usedHeapSizeAfter !== undefined;

/** One thread's heap over a trace, which has its size after each callback and around each collection. */
export class HeapHistory {
  readonly pauses: GcPause[] = [];
  private readonly readings: Reading[] = [];

  constructor({ events }: TracedThread, { toPageMs }: Trace) {
    let heapBytes = Number.NaN;
    let freedBytes = 0;
    for (const event of events) {
      const { name, ts, dur = 0, args } = event;
      if (name === 'UpdateCounters') heapBytes = args.data?.jsHeapSizeUsed;
      else if (isCollection(event)) {
        const { usedHeapSizeBefore: heapBeforeBytes, usedHeapSizeAfter: heapAfterBytes } = args;
        const kind = name === 'MinorGC' ? 'minor' : 'major';
        this.pauses.push({ kind, startMs: toPageMs(ts), durationMs: dur / 1000, heapBeforeBytes, heapAfterBytes });
        // A major collection counts a page that marking reserved as in use. In a task of its own, no script has run
        // since the last reading, so that reading is the true size.
        const isOwnTask = kind === 'major' && /via task/.test(args.type) && heapBytes < heapBeforeBytes;
        freedBytes += (isOwnTask ? heapBytes : heapBeforeBytes) - heapAfterBytes;
        heapBytes = heapAfterBytes;
      } else continue;
      this.readings.push({ atUs: ts, heapBytes, allocatedBytes: heapBytes + freedBytes });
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
