import { badCount } from '../errors.js';
import { pinned } from '../pinned.js';
import type { TypedArray } from '../typed-arrays.js';
import { isWide, read, write } from './elements.js';

const INSERTION_SORT_LENGTH = 32;
/** Counters for this many bits fit the processor's nearest cache. */
const MAX_DIGIT_BITS = 11;
const SIGN_BIT = 1 << 31;
/** The highest word. */
const NAN_WORD = -1;

/**
 * A radix sort for every array type. Each key is rounded to a 32-bit float, whose bits become a word that orders as an
 * unsigned integer. If rounding changed any key, those that it made equal are then sorted by all of their 64 bits.
 */
class Sorter {
  /** The elements, in their old order. */
  private readonly values: Float64Array;
  /** What is sorted: pairs of a word and the element's old position. */
  private entries: Int32Array;
  private spareEntries: Int32Array;
  private readonly digitStarts = new Int32Array(1 << MAX_DIGIT_BITS);
  private readonly keyWords = new Int32Array(2);
  private readonly roundedKey = new Float32Array(this.keyWords.buffer);
  private readonly exactKey = new Float64Array(this.keyWords.buffer);
  private anyRounded = false;

  constructor(readonly room: number) {
    this.values = new Float64Array(room);
    this.entries = new Int32Array(2 * room);
    this.spareEntries = new Int32Array(2 * room);
  }

  sort(elements: TypedArray, from: number, count: number, keys: TypedArray | undefined): void {
    if (this.readKeys(elements, from, count, keys)) return;
    this.sortEntries(0, 2 * count, true);
    if (this.anyRounded) this.breakTies(2 * count, keys);
    this.writeElements(elements, from, count);
  }

  /** Returns whether the keys are in order already. */
  private readKeys(elements: TypedArray, from: number, count: number, keys: TypedArray | undefined): boolean {
    const { values, entries, roundedKey, keyWords } = this;
    const wide = isWide(elements);
    const wideKeys = isWide(keys ?? elements);
    const keyCount = keys ? keys.length : 0;
    let descents = 0;
    let anyRounded = false;
    for (let position = 0; position < count; position++) {
      let key = read(elements, wide, from + position);
      values[position] = key;
      if (keys) {
        if (key >>> 0 !== key || key >= keyCount) {
          throw badCount('sortBy()', 'each element', values[position], keyCount - 1);
        }
        key = read(keys, wideKeys, key | 0);
      }
      // A store rounds as `Math.fround` does, which V8's middle tier calls with a box. Adding 0 turns -0 into 0.
      roundedKey[0] = key;
      roundedKey[0] += 0;
      const bits = keyWords[0];
      let word = bits ^ ((bits >> 31) | SIGN_BIT);
      if (roundedKey[0] !== key) {
        if (roundedKey[0] < 1 || roundedKey[0] > 0) anyRounded = true;
        else word = NAN_WORD;
      }
      entries[2 * position] = word;
      entries[2 * position + 1] = position;
      // Not through a variable that holds the last key, which Chromium would box until the loop is fully optimised.
      if (position > 0) descents |= +((entries[2 * position] ^ SIGN_BIT) < (entries[2 * position - 2] ^ SIGN_BIT));
    }
    this.anyRounded = anyRounded;
    return descents === 0 && !anyRounded;
  }

  private breakTies(end: number, keys: TypedArray | undefined): void {
    const { entries } = this;
    for (let from = 0, to = 0; from < end && entries[from] !== NAN_WORD; from = to) {
      while (to < end && entries[to] === entries[from]) to += 2;
      if (to - from === 2) continue;
      this.sortByExactWord(from, to, keys, 0);
      this.sortByExactWord(from, to, keys, 1);
    }
  }

  /** Sorts by the low (0) or the high (1) word of the keys as 64-bit floats. */
  private sortByExactWord(from: number, to: number, keys: TypedArray | undefined, half: number): void {
    const { values, entries, exactKey, keyWords } = this;
    const wideKeys = isWide(keys ?? values);
    for (let at = from; at < to; at += 2) {
      const value = values[entries[at + 1]];
      exactKey[0] = (keys ? read(keys, wideKeys, value | 0) : value) + 0;
      entries[at] = keyWords[half] ^ ((keyWords[1] >> 31) | (half << 31));
    }
    this.sortEntries(from, to, false);
  }

  private writeElements(elements: TypedArray, from: number, count: number): void {
    const { entries, values } = this;
    const wide = isWide(elements);
    for (let index = 0; index < count; index++) write(elements, wide, from + index, values[entries[2 * index + 1]]);
  }

  private sortEntries(from: number, to: number, isAll: boolean): void {
    if (to - from <= 2 * INSERTION_SORT_LENGTH) this.insertionSort(from, to);
    else this.radixSort(from, to, isAll);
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
  private radixSort(from: number, to: number, isAll: boolean): void {
    const { entries, spareEntries } = this;
    let varying = 0;
    for (let at = from, first = entries[from]; at < to; at += 2) varying |= entries[at] ^ first;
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
    if ((passes & 1) === 0) return;
    if (isAll) {
      this.entries = spareEntries;
      this.spareEntries = entries;
    } else for (let at = from; at < to; at++) entries[at] = spareEntries[at];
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
 * It allocates only for a longer range than any before: 24 bytes for each element, and half as much again to grow into.
 */
export const sortRange = /* @__PURE__ */ pinned(
  (elements: TypedArray, from: number, to: number, keys?: TypedArray): void => {
    const count = to - from;
    if (sorter === undefined || count > sorter.room) sorter = new Sorter(count + (count >> 1));
    sorter.sort(elements, from, count, keys);
  },
);
