/** A number that V8 keeps on the heap takes this much in Chrome. */
export const BOXED_NUMBER_BYTES = 12;
const SMALLEST_INTERVAL_BYTES = 128;
/** Objects come in steps of 4 bytes. Up to here are those with a fixed shape. */
const SMALL_SIZES = Array.from({ length: 30 }, (_, index) => BOXED_NUMBER_BYTES + 4 * index);

/**
 * Tells objects apart by their size. The heap sampler reports an object as a whole number of copies of itself that come
 * to about one sampling interval, so most intervals report several sizes alike.
 */
export class Sizes {
  private readonly small: Set<number>;

  /** The interval a little above `bytes` that keeps most sizes apart, and boxed numbers above all. */
  static near(bytes: number): Sizes {
    const from = Math.max(SMALLEST_INTERVAL_BYTES, 4 * Math.round(bytes / 4));
    let best = new Sizes(from);
    for (let interval = from; interval < from + Math.min(Math.max(from / 2, 200), 20_000); interval += 4) {
      const other = new Sizes(interval);
      if (other.clarity > best.clarity) best = other;
    }
    return best;
  }

  constructor(readonly intervalBytes: number) {
    this.small = new Set(SMALL_SIZES.map((bytes) => this.reported(bytes)));
  }

  /** The size that a sample of such an object has. */
  reported(bytes: number): number {
    return bytes * Math.floor(1 / (1 - Math.exp(-bytes / this.intervalBytes)) + 0.5);
  }

  isSmall(reported?: number): boolean {
    return this.small.has(reported ?? 0);
  }

  isBoxed(reported?: number): boolean {
    return reported === this.reported(BOXED_NUMBER_BYTES);
  }

  /** Counts the sizes that are reported like no other. Smaller ones are commoner, and count for more. */
  private get clarity(): number {
    const all = SMALL_SIZES.map((bytes) => this.reported(bytes));
    const isAlone = (index: number): boolean => all.indexOf(all[index]) === all.lastIndexOf(all[index]);
    return SMALL_SIZES.reduce((score, bytes, index) => score + (isAlone(index) ? (index ? 1 / bytes : 1) : 0), 0);
  }
}
