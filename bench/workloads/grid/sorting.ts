// Rows are sorted by a float column, or the floats themselves are. Each tick starts from another unsorted input.

import { List } from 'framemem';
import type { Run } from '../../harness/workload.js';
import { randomFloats } from './scenes.js';

const INPUTS = 7;

function sortRun(
  count: number,
  prepare: (keys: Float32Array) => void,
  tick: () => void,
  sorted: () => Iterable<number>,
): Run {
  const inputs = Array.from({ length: INPUTS }, (_, input) =>
    randomFloats(count, input + 1).map((share) => 1080 * share),
  );
  let turn = 0;
  return {
    settle: () => prepare(inputs[turn++ % INPUTS]),
    tick,
    checksum: () => [...sorted()].reduce((hash, value) => (Math.imul(hash, 31) + 1024 * value) | 0, 0),
  };
}

export function listSortBy(count: number): Run {
  const keys = new Float32Array(count);
  const unsorted = Int32Array.from(keys, (_, row) => row);
  const rows = new List(Int32Array);
  const prepare = (input: Float32Array): void => {
    keys.set(input);
    rows.assign(unsorted);
  };
  return sortRun(
    count,
    prepare,
    () => rows.sortBy(keys),
    () => rows.view(),
  );
}

export function arraySortBy(count: number): Run {
  const keys = new Float32Array(count);
  const rows = Array.from(keys, (_, row) => row);
  const byKey = (a: number, b: number): number => keys[a] - keys[b];
  const prepare = (input: Float32Array): void => {
    keys.set(input);
    for (let row = 0; row < count; row++) rows[row] = row;
  };
  return sortRun(
    count,
    prepare,
    () => rows.sort(byKey),
    () => rows,
  );
}

export function listSort(count: number): Run {
  const values = new List(Float32Array);
  return sortRun(
    count,
    (input) => values.assign(input),
    () => values.sort(),
    () => values.view(),
  );
}

export function arraySort(count: number): Run {
  const values = Array.from({ length: count }, () => 0.5);
  const ascending = (a: number, b: number): number => a - b;
  const prepare = (input: Float32Array): void => {
    for (let index = 0; index < count; index++) values[index] = input[index];
  };
  return sortRun(
    count,
    prepare,
    () => values.sort(ascending),
    () => values,
  );
}

export function typedArraySort(count: number): Run {
  const values = new Float32Array(count);
  return sortRun(
    count,
    (input) => values.set(input),
    () => values.sort(),
    () => values,
  );
}
