import type { TypedArray } from '../typed-arrays.js';

const INSERTION_SORT_LENGTH = 12;

/** Whether element `a` goes before element `b`. Takes indices, so that no float crosses a call. */
function precedes(data: TypedArray, a: number, b: number, keys: ArrayLike<number> | undefined): boolean {
  const keyA = keys ? keys[data[a]] : data[a];
  const keyB = keys ? keys[data[b]] : data[b];
  if (keyA < keyB) return true;
  if (keyA > keyB) return false;
  return Number.isNaN(keyA) === Number.isNaN(keyB) ? data[a] < data[b] : Number.isNaN(keyB);
}

function swap(data: TypedArray, a: number, b: number): void {
  const value = data[a];
  data[a] = data[b];
  data[b] = value;
}

function heapSort(data: TypedArray, from: number, to: number, keys: ArrayLike<number> | undefined): void {
  let size = to - from;
  for (let unheaped = size >> 1; size > 1; ) {
    if (unheaped > 0) unheaped--;
    else swap(data, from, from + --size);
    for (let parent = unheaped, child = 2 * parent + 1; child < size; parent = child, child = 2 * child + 1) {
      if (child + 1 < size && precedes(data, from + child, from + child + 1, keys)) child++;
      if (!precedes(data, from + parent, from + child, keys)) break;
      swap(data, from + parent, from + child);
    }
  }
}

/** Splits around the median of three, and returns where that ends up. */
function partition(data: TypedArray, from: number, to: number, keys: ArrayLike<number> | undefined): number {
  const middle = from + ((to - from) >> 1);
  let low = from;
  let high = to - 1;
  if (precedes(data, from, middle, keys)) swap(data, from, middle);
  if (precedes(data, high, from, keys)) swap(data, from, high);
  if (precedes(data, from, middle, keys)) swap(data, from, middle);
  for (high = to; ; swap(data, low, high)) {
    do low++;
    while (low < to && precedes(data, low, from, keys));
    do high--;
    while (precedes(data, from, high, keys));
    if (low >= high) break;
  }
  swap(data, from, high);
  return high;
}

/**
 * Sorts part of an array in place, ascending, with NaN last. With `keys`, elements are ordered by `keys[element]`, and
 * then by themselves. The built-in sort would need a new view, and copies the array when given a comparison.
 */
export function sortRange(
  data: TypedArray,
  from: number,
  to: number,
  keys: ArrayLike<number> | undefined,
  depth = 2 * (32 - Math.clz32(to - from)),
): void {
  for (; to - from > INSERTION_SORT_LENGTH && depth > 0; depth--) {
    const pivot = partition(data, from, to, keys);
    sortRange(data, pivot + 1, to, keys, depth - 1);
    to = pivot;
  }
  if (to - from > INSERTION_SORT_LENGTH) heapSort(data, from, to, keys);
  else {
    for (let next = from + 1; next < to; next++) {
      for (let at = next; at > from && precedes(data, at, at - 1, keys); at--) swap(data, at, at - 1);
    }
  }
}
