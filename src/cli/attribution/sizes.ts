import { groupBy, sumOf } from '../lists.js';

/** A number that V8 keeps on the heap takes this much in Chrome. */
const BOXED_NUMBER_BYTES = 12;
const SMALLEST_INTERVAL_BYTES = 200;
const MOST_CANDIDATES = 3000;
/** Objects come in steps of 4 bytes. Up to here are those with a fixed shape. */
const SMALL_SIZES = Array.from({ length: 30 }, (_, index) => BOXED_NUMBER_BYTES + 4 * index);

/**
 * Tells objects apart by their size. The heap sampler reports an object as a whole number of copies of itself that come
 * to about one sampling interval, so most intervals report several sizes alike.
 */
export class Sizes {
  private readonly small: Set<number>;

  /** The interval from `bytes` to twice that which keeps most sizes apart, and boxed numbers above all. */
  static near(bytes: number): Sizes {
    const from = Math.max(SMALLEST_INTERVAL_BYTES, Math.round(bytes));
    const candidates = Array.from({ length: Math.min(from, MOST_CANDIDATES) }, (_, step) => new Sizes(from + step));
    const confusions = candidates.map((it) => it.confusion());
    return candidates[confusions.indexOf(Math.min(...confusions))];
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

  /** Counts the pairs of sizes that are reported alike. Smaller sizes are commoner, and count for more. */
  private confusion(): number {
    const alike = [...groupBy(SMALL_SIZES, (bytes) => this.reported(bytes)).values()];
    return sumOf(alike, ([smallest, ...others]) =>
      sumOf(others, (bytes) => (smallest === BOXED_NUMBER_BYTES ? 1 : 1 / (smallest * bytes) ** 2)),
    );
  }
}
