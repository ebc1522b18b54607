// How an `if` costs only the rows that take it. Its test gives flags: one bit for each lane. Those become a list of
// lanes. The body gathers its operands from these lanes, works on that many, and merges its result back.

import { type Loop, overRegisters, REGISTER_WORDS } from './registers.js';

/** By the start of its register, the length of a list. */
export const listLengths = /* @__PURE__ */ new Uint16Array(REGISTER_WORDS);

export type ListKind = 'flagMask' | 'andFlags' | 'orFlags' | 'notFlags' | 'list' | 'gather' | 'merge' | 'updateListed';

export const LIST_LOOPS = /* @__PURE__ */ overRegisters<Record<ListKind | 'gatherColumn', Loop>>((bits, floats) => ({
  /** Flags the lanes in which the mask `a` is true. */
  flagMask(n, to, a) {
    for (let first = 0; first < n; first += 32) {
      let flags = 0;
      for (let i = Math.min(first + 32, n) - 1; i >= first; i--) flags = (flags << 1) | (bits[a | i] >>> 31);
      bits[to | (first >> 5)] = flags;
    }
  },
  andFlags(n, to, a, b) {
    for (let i = 0; i << 5 < n; i++) bits[to | i] = bits[a | i] & bits[b | i];
  },
  orFlags(n, to, a, b) {
    for (let i = 0; i << 5 < n; i++) bits[to | i] = bits[a | i] | bits[b | i];
  },
  notFlags(n, to, a) {
    for (let i = 0; i << 5 < n; i++) bits[to | i] = ~bits[a | i];
  },
  /** The lanes that `a` flags, in ascending order. */
  list(n, to, a) {
    let length = 0;
    for (let first = 0; first < n; first += 32) {
      const inUse = -1 >>> Math.max(first + 32 - n, 0);
      for (let flags = bits[a | (first >> 5)] & inUse; flags !== 0; flags &= flags - 1) {
        bits[to | length++] = first + 31 - Math.clz32(flags & ~(flags - 1));
      }
    }
    listLengths[to] = length;
  },
  /** The lanes of `a` that are in the list `b`, side by side. */
  gather(n, to, a, b) {
    for (let i = 0; i < n; i++) bits[to | i] = bits[a | bits[b | i]];
  },
  gatherColumn(n, to, row, b, _c, source) {
    for (let i = 0; i < n; i++) floats[to | i] = source[row + bits[b | i]];
  },
  /** `a`, with the gathered `b` in the lanes of the list `c`. */
  merge(n, to, a, b, c) {
    bits.copyWithin(to, a, a + n);
    const length = listLengths[c];
    for (let i = 0; i < length; i++) bits[to | bits[c | i]] = bits[b | i];
  },
  /** `merge` in a column: puts the gathered `a` in the rows of the list `b`. */
  updateListed(_n, row, a, b, _c, _source, target) {
    const length = listLengths[b];
    for (let i = 0; i < length; i++) target[row + bits[b | i]] = floats[a | i];
  },
}));
