/** Chromium boxes integers from 2^30 up, so every random number has 30 bits. */
export const MAX_RANDOM = 2 ** 30 - 1;

/**
 * A well-mixed function of two integers. The rules draw from this and not from one shared stream, because the two
 * storages visit ships in different orders: `hash(seed, serial)` is the same whoever asks first.
 */
export function hash(a: number, b: number): number {
  let bits = Math.imul(a ^ 0x2545f491, 0x2c1b3c6d) + Math.imul(b, 0x297a2d39);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return (bits ^ (bits >>> 15)) & MAX_RANDOM;
}

/** A stream of numbers for one burst of work. */
export class Random {
  private state = 0;

  reseed(a: number, b: number): this {
    this.state = hash(a, b);
    return this;
  }

  /** From `min` to `max`, both included. */
  between(min: number, max: number): number {
    this.state = (this.state + 1) & MAX_RANDOM;
    return min + (hash(this.state, 0) % (max - min + 1));
  }
}
