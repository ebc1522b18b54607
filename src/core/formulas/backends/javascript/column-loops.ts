// Loops between a column and a register.

import { noteNaN } from './nans.js';
import { type Loop, overRegisters } from './registers.js';

// Signed and unsigned columns have loops of their own, because an access that sees over four array types is slow.

export const LOADS = /* @__PURE__ */ overRegisters<Record<'float' | 'signed' | 'unsigned', Loop>>((bits, floats) => ({
  float(n, to, row, _b, _c, source) {
    for (let i = 0; i < n; i++) floats[to | i] = source[row + i];
  },
  signed(n, to, row, _b, _c, source) {
    for (let i = 0; i < n; i++) bits[to | i] = source[row + i];
  },
  unsigned(n, to, row, _b, _c, source) {
    for (let i = 0; i < n; i++) bits[to | i] = source[row + i];
  },
}));

/** These may start at any lane. */
export const STORES = /* @__PURE__ */ overRegisters<typeof LOADS>((bits, floats) => ({
  float(n, row, a, _b, _c, _source, target) {
    let sum = 0;
    for (let i = 0; i < n; i++) {
      const value = floats[a + i];
      target[row + i] = value;
      sum += value;
    }
    if (Number.isNaN(sum)) noteNaN();
  },
  signed(n, row, a, _b, _c, _source, target) {
    for (let i = 0; i < n; i++) target[row + i] = bits[a + i];
  },
  unsigned(n, row, a, _b, _c, _source, target) {
    for (let i = 0; i < n; i++) target[row + i] = bits[a + i];
  },
}));
