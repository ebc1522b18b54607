import { Inspectable } from './inspectable.js';

export type GaugeKind = 'Arena' | 'Pool' | 'BlockPool' | 'EntityPool' | 'ObjectPool' | 'FrameObjects' | 'History';

/** The figures that every allocator shows. Arenas and histories count bytes; the others count rows, blocks, entities or objects. */
export abstract class Gauge extends Inspectable {
  readonly capacity!: number;
  /** Requests turned down for lack of room. */
  refusals = 0;
  /** How errors name this allocator. */
  readonly label: string;
  private highest = 0;
  private recentHighest = 0;

  constructor(
    readonly kind: GaugeKind,
    readonly name: string,
    capacity: number,
  ) {
    super();
    // Plain JavaScript may try to grow an allocator by raising it, which would hand out rows that do not exist.
    Object.defineProperty(this, 'capacity', { value: capacity, enumerable: true });
    this.label = `${kind} "${name}"`;
  }

  abstract get used(): number;

  get [Symbol.toStringTag](): string {
    return this.kind;
  }

  /** The highest `used` ever. */
  get peak(): number {
    return Math.max(this.highest, this.used);
  }

  /** The highest `used` since the previous call. It serves one reader, usually the profiler. */
  takeRecentPeak(): number {
    const peak = Math.max(this.recentHighest, this.used);
    this.recentHighest = 0;
    return peak;
  }

  protected summarize(_mostItems: number): object {
    const { name, used, peak, capacity } = this;
    return { name, used, peak, capacity };
  }

  /** Called just before `used` falls, which keeps peaks off the allocation path. */
  protected notePeak(used: number): void {
    if (used > this.recentHighest) {
      this.recentHighest = used;
      if (used > this.highest) this.highest = used;
    }
  }
}
