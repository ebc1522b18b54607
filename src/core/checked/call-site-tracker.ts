export interface CallSite {
  /** The function, file and line, as the engine's stack trace gives them. */
  readonly site: string;
  readonly allocator: string;
  bytes: number;
  allocations: number;
}

const FRAME_LOCATION = /([^\s(@]*):\d+:\d+\)?$/;
const STACK_DEPTH = 24;

/** The caller's frame: the first one outside the library. In a bundle all share one file, so the whole stack is given. */
function currentSite(): string {
  const engine = Error as { stackTraceLimit?: number };
  const usualDepth = engine.stackTraceLimit;
  engine.stackTraceLimit = STACK_DEPTH;
  const stack = new Error().stack ?? '';
  engine.stackTraceLimit = usualDepth;

  const frames = stack
    .split('\n')
    .filter((line) => FRAME_LOCATION.test(line))
    .map((line) => line.trim().replace(/^at /, ''));
  const ownFile = FRAME_LOCATION.exec(frames[0])?.[1] ?? '';
  const library = ownFile.replace(/checked[\\/]call-site-tracker.*/, '');
  return frames.find((frame) => !frame.includes(library)) ?? frames.slice(2).join(' < ');
}

/** Notes where each allocation of a checked arena is made. It takes a stack trace for each: slow, and full of garbage. */
export class CallSiteTracker {
  private readonly totals = new Map<string, CallSite>();

  /** Totals since the last `clear()`, most bytes first. */
  sites(): CallSite[] {
    return Array.from(this.totals.values(), (total) => ({ ...total })).sort((a, b) => b.bytes - a.bytes);
  }

  clear(): void {
    this.totals.clear();
  }

  /** Counts an allocation by the calling code and returns its site. Allocators call this. */
  record(allocator: string, bytes: number): string {
    const site = currentSite();
    const key = `${allocator}\n${site}`;
    const total = this.totals.get(key) ?? { site, allocator, bytes: 0, allocations: 0 };
    this.totals.set(key, total);
    total.bytes += bytes;
    total.allocations++;
    return total.site;
  }
}
