// The commonest passes, four lanes in a turn. They read `a` from a column or a register alike, which saves a copy.
// Their `b` and `c` are the same for every row, and are read once.

import { toChannel } from './lane-loops.js';
import { noteNaN } from './nans.js';
import { type Loop, overRegisters, REGISTER_WORDS } from './registers.js';

/** They round `n` up to a multiple of this, which is harmless only in registers. */
export const WIDTH = 4;

/** Those that do read each lane of `b`. */
export const PAIRED = ['orChannel', 'sumAtMost'] as const;

export type WideKind =
  'linear' | 'squaredOffset' | 'below' | 'between' | 'updateLinear' | 'updateScaled' | (typeof PAIRED)[number];

type Transfer = 'load' | 'storeFloats' | 'storeWords' | 'watch';

export const WIDE_LOOPS = /* @__PURE__ */ overRegisters<Record<WideKind | Transfer, Loop>>((bits, floats) => {
  // Each view starts one lane further on. They have one length, so V8 checks an index once for all four.
  const [lane0, lane1, lane2, lane3] = [0, 1, 2, 3].map((lane) => floats.subarray(lane, REGISTER_WORDS - 3 + lane));
  /** Changes no index, but shows V8 that adding to it cannot overflow. */
  const small = (index: number): number => index & 0x3fffffff;
  const flagsOf = (a: boolean, b: boolean, c: boolean, d: boolean): number => +a | (+b << 1) | (+c << 2) | (+d << 3);
  /** Writes the flags of four lanes, and keeps those before them. */
  const setFlags = (to: number, lane: number, flags: number): void => {
    const at = to | (lane >> 5);
    bits[at] = (bits[at] & ~(-1 << lane)) | (flags << lane);
  };

  return {
    load(n, to, row, _b, _c, source) {
      for (let i = 0; i < n; i += 4) {
        const from = small(row + i);
        const at = to | i;
        lane0[at] = source[from];
        lane1[at] = source[from + 1];
        lane2[at] = source[from + 2];
        lane3[at] = source[from + 3];
      }
    },
    storeFloats(n, row, a, _b, _c, _source, target) {
      let sum = 0;
      for (let i = 0; i < n; i += 4) {
        const at = small(row + i);
        const from = a | i;
        const first = lane0[from];
        const second = lane1[from];
        const third = lane2[from];
        const fourth = lane3[from];
        target[at] = first;
        target[at + 1] = second;
        target[at + 2] = third;
        target[at + 3] = fourth;
        sum += first + second + third + fourth;
      }
      if (Number.isNaN(sum)) noteNaN();
    },
    /** For columns of 32-bit integers. */
    storeWords(n, row, a, _b, _c, _source, target) {
      for (let i = 0; i < n; i += 4) {
        const at = small(row + i);
        target[at] = bits[a | i];
        target[at + 1] = bits[a | i | 1];
        target[at + 2] = bits[a | i | 2];
        target[at + 3] = bits[a | i | 3];
      }
    },
    /** `a * b + c`. It rounds once, so `b` must be ±1, or `c` must be -0. */
    linear(n, to, a, b, c, source) {
      const factor = floats[b];
      const term = floats[c];
      for (let i = 0; i < n; i += 4) {
        const from = small(a + i);
        const at = to | i;
        lane0[at] = source[from] * factor + term;
        lane1[at] = source[from + 1] * factor + term;
        lane2[at] = source[from + 2] * factor + term;
        lane3[at] = source[from + 3] * factor + term;
      }
    },
    /** `(a - b)²`, as in a distance to a point. */
    squaredOffset(n, to, a, b, _c, source) {
      const centre = floats[b];
      for (let i = 0; i < n; i += 4) {
        const from = small(a + i);
        const at = to | i;
        const first = Math.fround(source[from] - centre);
        const second = Math.fround(source[from + 1] - centre);
        const third = Math.fround(source[from + 2] - centre);
        const fourth = Math.fround(source[from + 3] - centre);
        lane0[at] = first * first;
        lane1[at] = second * second;
        lane2[at] = third * third;
        lane3[at] = fourth * fourth;
      }
    },
    /** The colour `b`, with the channel `a` shifted left by `c`. */
    orChannel(n, to, a, b, c, source) {
      for (let i = 0; i < n; i += 4) {
        const from = small(a + i);
        bits[to | i] = (toChannel(source[from]) << c) | bits[b | i];
        bits[to | i | 1] = (toChannel(source[from + 1]) << c) | bits[b | i | 1];
        bits[to | i | 2] = (toChannel(source[from + 2]) << c) | bits[b | i | 2];
        bits[to | i | 3] = (toChannel(source[from + 3]) << c) | bits[b | i | 3];
      }
    },
    /** Flags `a + b <= c`. */
    sumAtMost(n, to, a, b, c, source) {
      const limit = floats[c];
      for (let i = 0; i < n; i += 4) {
        const from = small(a + i);
        const at = b | i;
        const first = Math.fround(source[from] + lane0[at]);
        const second = Math.fround(source[from + 1] + lane1[at]);
        const third = Math.fround(source[from + 2] + lane2[at]);
        const fourth = Math.fround(source[from + 3] + lane3[at]);
        setFlags(to, i, flagsOf(first <= limit, second <= limit, third <= limit, fourth <= limit));
      }
    },
    /** Flags `a * b < c`, where `b` is ±1. */
    below(n, to, a, b, c, source) {
      const sign = floats[b];
      const limit = floats[c];
      for (let i = 0; i < n; i += 4) {
        const from = small(a + i);
        const first = source[from] * sign;
        const second = source[from + 1] * sign;
        const third = source[from + 2] * sign;
        const fourth = source[from + 3] * sign;
        setFlags(to, i, flagsOf(first < limit, second < limit, third < limit, fourth < limit));
      }
    },
    /** Flags `b <= a && a <= c`. */
    between(n, to, a, b, c, source) {
      const low = floats[b];
      const high = floats[c];
      for (let i = 0; i < n; i += 4) {
        const from = small(a + i);
        const first = source[from];
        const second = source[from + 1];
        const third = source[from + 2];
        const fourth = source[from + 3];
        const fromLow = flagsOf(low <= first, low <= second, low <= third, low <= fourth);
        setFlags(to, i, fromLow & flagsOf(first <= high, second <= high, third <= high, fourth <= high));
      }
    },
    /** `linear` in a column: `to = to * a + b`. It looks for NaN only if it `watches`. */
    updateLinear(n, row, a, b, watches, _source, target) {
      const factor = floats[a];
      const term = floats[b];
      let sum = 0;
      for (let i = 0; i < n; i += 4) {
        const at = small(row + i);
        const first = target[at] * factor + term;
        target[at] = first;
        const second = target[at + 1] * factor + term;
        target[at + 1] = second;
        const third = target[at + 2] * factor + term;
        target[at + 2] = third;
        const fourth = target[at + 3] * factor + term;
        target[at + 3] = fourth;
        if (watches === 1) sum += first + second + third + fourth;
      }
      if (Number.isNaN(sum)) noteNaN();
    },
    /** `to += a * b`, in a column, and likewise. */
    updateScaled(n, row, a, b, watches, source, target) {
      const factor = floats[b];
      let sum = 0;
      for (let i = 0; i < n; i += 4) {
        const at = small(row + i);
        const from = small(a + i);
        const first = target[at] + Math.fround(source[from] * factor);
        target[at] = first;
        const second = target[at + 1] + Math.fround(source[from + 1] * factor);
        target[at + 1] = second;
        const third = target[at + 2] + Math.fround(source[from + 2] * factor);
        target[at + 2] = third;
        const fourth = target[at + 3] + Math.fround(source[from + 3] * factor);
        target[at + 3] = fourth;
        if (watches === 1) sum += first + second + third + fourth;
      }
      if (Number.isNaN(sum)) noteNaN();
    },
    /** Looks for NaN in a column. */
    watch(n, row, _a, _b, _c, _source, target) {
      let sum = 0;
      for (let i = 0; i < n; i += 4) {
        const at = small(row + i);
        sum += target[at] + target[at + 1] + target[at + 2] + target[at + 3];
      }
      if (Number.isNaN(sum)) noteNaN();
    },
  };
});
