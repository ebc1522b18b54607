// Effects wait here until all rows have run. A called function may run more formulas, whose effects stack on top.

import { grow, type Lanes, type Words } from '../backends/backend.js';

// The words of a record.
const SIZE = 0;
export const EFFECT = 1;
export const ROW = 2;
export const TARGET = 3;
/** A float and its bits, for each value. */
export const VALUES = 4;

const DIGIT_BITS = 8;
const DIGITS = 1 << DIGIT_BITS;

class EffectLog implements Words {
  /** They grow to the most that has ever waited at once, so read them again after any call. */
  bits = new Int32Array(0);
  floats = new Float32Array(0);
  top = 0;
  private readonly digitStarts = new Int32Array(DIGITS + 1);

  /** Returns where the new words start. */
  take(words: number): number {
    this.top += words;
    if (this.top > this.bits.length) grow(this, 2 * this.top);
    return this.top - words;
  }

  /** Adds a record for each lane of an `effect` step that its mask picks. */
  record(effect: number, { bits, operands }: Lanes, n: number): void {
    const size = EFFECT + operands.length;
    for (let lane = 0; lane < n; lane++) {
      if (bits[operands[0] + lane] === 0) continue;
      const record = this.take(size);
      const words = this.bits;
      words[record + SIZE] = size;
      words[record + EFFECT] = effect;
      for (let index = 1; index < operands.length; index++)
        words[record + EFFECT + index] = bits[operands[index] + lane];
    }
  }

  /** Lists the records from `first` on by row, and otherwise as they came. The list ends at `top`; returns its start. */
  listByRow(first: number): number {
    const end = this.top;
    let isSorted = true;
    let highest = 0;
    for (let record = first; record < end; record += this.bits[record + SIZE]) {
      const place = this.take(1);
      const row = this.bits[record + ROW];
      this.bits[place] = record;
      isSorted &&= row >= highest;
      if (row > highest) highest = row;
    }
    let list = end;
    for (let shift = 0; !isSorted && highest >> shift > 0 && shift < 32; shift += DIGIT_BITS)
      list = this.sortByDigit(list, shift);
    return list;
  }

  /** One pass of a radix sort, which makes a new list after the old one. */
  private sortByDigit(list: number, shift: number): number {
    const end = this.take(this.top - list);
    const { bits, digitStarts } = this;
    digitStarts.fill(0)[0] = end;
    for (let at = list; at < end; at++) digitStarts[1 + ((bits[bits[at] + ROW] >> shift) & (DIGITS - 1))]++;
    for (let digit = 1; digit < DIGITS; digit++) digitStarts[digit] += digitStarts[digit - 1];
    for (let at = list; at < end; at++) bits[digitStarts[(bits[bits[at] + ROW] >> shift) & (DIGITS - 1)]++] = bits[at];
    return end;
  }
}

export const effectLog = /* @__PURE__ */ new EffectLog();
