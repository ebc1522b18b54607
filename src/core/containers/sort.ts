import { badCount } from '../errors.js';
import { pinned } from '../pinned.js';
import type { TypedArray } from '../typed-arrays.js';
import { isWide, read, write } from './elements.js';

const INSERTION_SORT_LENGTH = 32;
/** Counters for this many bits fit the processor's nearest cache. */
const MAX_DIGIT_BITS = 11;
const SIGN_BIT = 1 << 31;

/**
 * A radix sort for every array type. Each key is read as a 64-bit float, whose bits become two words that order as
 * unsigned integers. The high words decide nearly everything, so the low ones are only used where those tie.
 */
class Sorter {
  /** The elements, in their old order. */
  private readonly values: Float64Array;
  private readonly lowWords: Int32Array;
  /** What is sorted: pairs of a word and the element's old position. */
  private readonly entries: Int32Array;
  private readonly spareEntries: Int32Array;
  private readonly digitStarts = new Int32Array(1 << MAX_DIGIT_BITS);
  private readonly key = new Float64Array(1);
  private readonly keyWords = new Int32Array(this.key.buffer);

  constructor(readonly room: number) {
    this.values = new Float64Array(room);
    this.lowWords = new Int32Array(room);
    this.entries = new Int32Array(2 * room);
    this.spareEntries = new Int32Array(2 * room);
  }

  sort(elements: TypedArray, from: number, count: number, keys: TypedArray | undefined): void {
    if (this.readKeys(elements, from, count, keys)) return;
    this.sortEntries(0, 2 * count);
    this.breakTies(2 * count);
    this.writeElements(elements, from, count);
  }

  /** Returns whether the keys are in order already. */
  private readKeys(elements: TypedArray, from: number, count: number, keys: TypedArray | undefined): boolean {
    const { values, lowWords, entries, key, keyWords } = this;
    const wide = isWide(elements);
    const wideKeys = isWide(keys ?? elements);
    const keyCount = keys ? keys.length : 0;
    let descents = 0;
    key[0] = Number.NEGATIVE_INFINITY;
    for (let position = 0; position < count; position++) {
      let value = read(elements, wide, from + position);
      values[position] = value;
      if (keys) {
        if (value >>> 0 !== value || value >= keyCount) {
          throw badCount('sortBy()', 'each element', values[position], keyCount - 1);
        }
        value = read(keys, wideKeys, value | 0);
      }
      descents |= +!(value >= key[0]);
      // Adding 0 turns -0 into 0, which it equals.
      key[0] = value + 0;
      const negative = keyWords[1] >> 31;
      const isNumber = !Number.isNaN(value);
      lowWords[position] = isNumber ? keyWords[0] ^ negative : 0;
      entries[2 * position] = isNumber ? keyWords[1] ^ (negative | SIGN_BIT) : -1;
      entries[2 * position + 1] = position;
    }
    return descents === 0;
  }

  private breakTies(end: number): void {
    const { entries, lowWords } = this;
    for (let to = 2; to < end; to += 2) {
      const word = entries[to];
      if (word !== entries[to - 2]) continue;
      const from = to - 2;
      for (to = from; to < end && entries[to] === word; to += 2) entries[to] = lowWords[entries[to + 1]];
      this.sortEntries(from, to);
    }
  }

  private writeElements(elements: TypedArray, from: number, count: number): void {
    const { entries, values } = this;
    const wide = isWide(elements);
    for (let index = 0; index < count; index++) write(elements, wide, from + index, values[entries[2 * index + 1]]);
  }

  private sortEntries(from: number, to: number): void {
    if (to - from <= 2 * INSERTION_SORT_LENGTH) this.insertionSort(from, to);
    else this.radixSort(from, to);
  }

  private insertionSort(from: number, to: number): void {
    const { entries } = this;
    for (let next = from + 2; next < to; next += 2) {
      const word = entries[next];
      const position = entries[next + 1];
      let at = next;
      for (; at > from && entries[at - 2] >>> 0 > word >>> 0; at -= 2) {
        entries[at] = entries[at - 2];
        entries[at + 1] = entries[at - 1];
      }
      entries[at] = word;
      entries[at + 1] = position;
    }
  }

  /** Sorts by the bits that vary, in as few passes as keep the counters fewer than the entries. */
  private radixSort(from: number, to: number): void {
    const { entries, spareEntries } = this;
    let varying = 0;
    for (let at = from; at < to; at += 2) varying |= entries[at] ^ entries[from];
    if (varying === 0) return;
    const lowestBit = 31 - Math.clz32(varying & -varying);
    const bits = 32 - Math.clz32(varying) - lowestBit;
    const passes = Math.ceil(bits / Math.min(MAX_DIGIT_BITS, 31 - Math.clz32(to - from)));
    const digitBits = Math.ceil(bits / passes);
    for (let pass = 0; pass < passes; pass++) {
      const source = pass & 1 ? spareEntries : entries;
      const target = pass & 1 ? entries : spareEntries;
      this.sortByDigit(source, target, from, to, lowestBit + pass * digitBits, (1 << digitBits) - 1);
    }
    if (passes & 1) for (let at = from; at < to; at++) entries[at] = spareEntries[at];
  }

  private sortByDigit(
    source: Int32Array,
    target: Int32Array,
    from: number,
    to: number,
    shift: number,
    mask: number,
  ): void {
    const { digitStarts } = this;
    digitStarts.fill(0, 0, mask + 1);
    for (let at = from; at < to; at += 2) digitStarts[(source[at] >>> shift) & mask] += 2;
    for (let digit = 0, start = from; digit <= mask; digit++) {
      const length = digitStarts[digit];
      digitStarts[digit] = start;
      start += length;
    }
    for (let at = from; at < to; at += 2) {
      const word = source[at];
      const digit = (word >>> shift) & mask;
      const place = digitStarts[digit];
      digitStarts[digit] = place + 2;
      target[place] = word;
      target[place + 1] = source[at + 1];
    }
  }
}

/** Shared by all sorts, which call no user code and so never nest. */
let sorter: Sorter | undefined;

/**
 * Sorts `elements[from]` to `elements[to - 1]` in place: ascending, stable, with NaN last. With `keys`, the elements are
 * row numbers and are ordered by `keys[element]`; one that is no index of `keys` is a `RangeError`, and nothing moves.
 * It allocates only for a longer range than any before: 28 bytes for each element, and half as much again to grow into.
 */
export const sortRange = /* @__PURE__ */ pinned(
  (elements: TypedArray, from: number, to: number, keys?: TypedArray): void => {
    const count = to - from;
    if (sorter === undefined || count > sorter.room) sorter = new Sorter(count + (count >> 1));
    sorter.sort(elements, from, count, keys);
  },
);
