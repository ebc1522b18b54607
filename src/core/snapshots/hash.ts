const mix = (value: number): number => Math.imul(value ^ (value >>> 15), 0x9e3779b1);

/**
 * A 32-bit hash of words, which is part of the byte format. Four lanes run side by side, so that no multiplication waits
 * for another. Its state is in an array, because Chromium boxes an integer from 2^30 up that passes through a call.
 */
export class Hasher {
  /** The sum of every hash since `clear()`. */
  readonly total = new Int32Array(1);

  clear(): void {
    this.total[0] = 0;
  }

  /** Adds the hash of `words[from..to]`. `seed` is below 2^30. */
  add(words: Int32Array, from: number, to: number, seed: number): void {
    let a = seed | 0;
    let b = 1;
    let c = 2;
    let d = 3;
    let at = from | 0;
    for (const last = (to - 4) | 0; at <= last; at = (at + 4) | 0) {
      a = mix(a ^ words[at]);
      b = mix(b ^ words[(at + 1) | 0]);
      c = mix(c ^ words[(at + 2) | 0]);
      d = mix(d ^ words[(at + 3) | 0]);
    }
    for (; at < to; at++) a = mix(a ^ words[at]);
    a = mix(mix(mix(mix(mix(a) ^ b) ^ c) ^ d));
    this.total[0] += a ^ (a >>> 15);
  }
}
