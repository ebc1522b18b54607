// Loops that fill a register from neither a column nor another register.

import { INPUT_WORDS } from '../../program/inputs.js';
import { type Loop, overRegisters } from './registers.js';

/** A copy of `inputs`, taken when the call began. */
export const callInputs = /* @__PURE__ */ new Int32Array(INPUT_WORDS);

export const LEAF_LOOPS = /* @__PURE__ */ overRegisters<Record<'constant' | 'input' | 'row' | 'spread', Loop>>(
  (bits) => ({
    /** It comes in halves, because Chromium boxes an integer from 2^30 up. */
    constant(_n, to, high, low) {
      bits[to] = (high << 16) | low;
    },
    input(_n, to, place) {
      bits[to] = callInputs[place];
    },
    row(n, to, row) {
      for (let i = 0; i < n; i++) bits[to | i] = row + i;
    },
    /** Copies the first lane to the others. */
    spread(n, to) {
      for (let i = 1; i < n; i++) bits[to | i] = bits[to];
    },
  }),
);
