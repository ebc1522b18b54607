import type { TypedArray } from '../typed-arrays.js';
import { isWide, read, write } from './elements.js';

const INSERTION_SORT_LENGTH = 12;
const NO_DATA = /* @__PURE__ */ new Int32Array(0);

// The sort in progress. It calls no user code, so sorts never nest.
let data: TypedArray = NO_DATA;
let keys: TypedArray | undefined;
let wideData = true;
let wideKeys = true;

/** Whether the element at `a` goes before the one at `b`. Takes positions, so that no float crosses a call. */
function precedes(a: number, b: number): boolean {
  const valueA = read(data, wideData, a);
  const valueB = read(data, wideData, b);
  const keyA = keys ? read(keys, wideKeys, valueA) : valueA;
  const keyB = keys ? read(keys, wideKeys, valueB) : valueB;
  if (keyA < keyB) return true;
  if (keyA > keyB) return false;
  return Number.isNaN(keyA) === Number.isNaN(keyB) ? valueA < valueB : Number.isNaN(keyB);
}

function swap(a: number, b: number): void {
  const value = read(data, wideData, a);
  write(data, wideData, a, read(data, wideData, b));
  write(data, wideData, b, value);
}

function insertionSort(from: number, to: number): void {
  for (let next = from + 1; next < to; next++) {
    for (let at = next; at > from && precedes(at, at - 1); at--) swap(at, at - 1);
  }
}

function heapSort(from: number, to: number): void {
  let size = to - from;
  for (let unheaped = size >> 1; size > 1; ) {
    if (unheaped > 0) unheaped--;
    else swap(from, from + --size);
    for (let parent = unheaped, child = 2 * parent + 1; child < size; parent = child, child = 2 * child + 1) {
      if (child + 1 < size && precedes(from + child, from + child + 1)) child++;
      if (!precedes(from + parent, from + child)) break;
      swap(from + parent, from + child);
    }
  }
}

// The partition is written in place. Minifiers turn a function with one caller into a closure made on each call.
function introSort(from: number, to: number, depth: number): void {
  if (to - from <= INSERTION_SORT_LENGTH) insertionSort(from, to);
  else if (depth === 0) heapSort(from, to);
  else {
    // The median of three goes first, as the pivot.
    const middle = from + ((to - from) >> 1);
    if (precedes(from, middle)) swap(from, middle);
    if (precedes(to - 1, from)) swap(from, to - 1);
    if (precedes(from, middle)) swap(from, middle);
    let high = to;
    for (let low = from; low < high; ) {
      do low++;
      while (low < to && precedes(low, from));
      do high--;
      while (precedes(from, high));
      swap(low < high ? low : from, high);
    }
    introSort(from, high, depth - 1);
    introSort(high + 1, to, depth - 1);
  }
}

/**
 * Sorts part of an array in place, ascending, with NaN last. With `sortKeys`, elements are ordered by
 * `sortKeys[element]`, and then by themselves. The built-in sort needs a new view, and copies when given a comparison.
 */
export function sortRange(
  elements: TypedArray,
  from: number,
  to: number,
  sortKeys: TypedArray | undefined,
  quicksortDepth = 2 * (32 - Math.clz32(to - from)),
): void {
  data = elements;
  keys = sortKeys;
  wideData = isWide(elements);
  wideKeys = isWide(sortKeys ?? elements);
  introSort(from, to, quicksortDepth);
  data = NO_DATA;
  keys = undefined;
}
