import fc from 'fast-check';
import { Arena, List } from 'framemem';
import { expect, test } from 'vitest';
import { sortRange } from '../../src/core/containers/sort.js';

const TYPES = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];

const ascending = (a: number, b: number) => (a < b ? -1 : a > b ? 1 : +Number.isNaN(a) - +Number.isNaN(b));

function listOf(values) {
  const list = new List(values.constructor, new Arena({ bytes: 1 << 20 }));
  list.assign(values);
  return list;
}

const anyNumber = fc.oneof(fc.double(), fc.integer(), fc.constantFrom(0, -0, Number.NaN, 1, Infinity, -Infinity));
const differingInLowBits = fc.tuple(fc.constantFrom(-1, 1), fc.nat(5000)).map(([sign, step]) => sign + step * 2 ** -45);
const arrays = fc
  .tuple(
    fc.constantFrom(...TYPES, Float64Array, Float64Array),
    fc.oneof(
      ...[anyNumber, differingInLowBits, fc.nat(5)].map((value) => fc.array(value, { maxLength: 300, size: 'max' })),
    ),
  )
  .map(([type, values]) => type.from(values));

test('sort() agrees with a stable comparison sort, in which -0 equals 0', () => {
  fc.assert(
    fc.property(arrays, (values) => {
      const list = listOf(values);
      list.sort();
      expect([...list.view()]).toEqual([...values].sort(ascending));
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('sortBy() keeps the order of rows whose keys are equal', () => {
  fc.assert(
    fc.property(arrays, (keys) => {
      const rows = Int32Array.from(keys, (_, index) => (index * 7 + 3) % keys.length);
      const list = listOf(rows);
      list.sortBy(keys);
      expect([...list.view()]).toEqual([...rows].sort((a, b) => ascending(keys[a], keys[b])));
    }),
    { seed: 6, numRuns: 300 },
  );
});

test('sorts 50,000 rows by a column, and leaves what is outside the range', () => {
  const keys = Float32Array.from({ length: 50_000 }, (_, row) => 1000 * Math.sin(row % 20_000));
  const rows = Array.from(keys, (_, row) => row).reverse();
  const elements = Int32Array.from([-7, ...rows, -8]);
  sortRange(elements, 1, 50_001, keys);
  expect(elements.join()).toBe([-7, ...rows.sort((a, b) => keys[a] - keys[b]), -8].join());
});

test('takes keys in a plain array', () => {
  const list = listOf(Float64Array.of(0, 1));
  list.sortBy([0.9, 0.1] as never);
  expect([...list.view()]).toEqual([1, 0]);
});

test.each([3, -1, 0.5, Number.NaN])('refuses %d as a row of three keys, and moves nothing', (bad) => {
  const list = listOf(Float64Array.of(2, 1, 0, bad));
  expect(() => list.sortBy(Float32Array.of(1, 2, 3))).toThrow(
    new RangeError(`sortBy(): each element must be a whole number from 0 to 2, not ${bad}.`),
  );
  expect([...list.view()]).toEqual([2, 1, 0, bad]);
});

test('a comparator, or a column that is missing, is refused and not ignored', () => {
  const list = new List(Int32Array);
  list.assign(Int32Array.of(1, 0));
  const descending = (a, b) => b - a;
  expect(() => list.sort(descending as never)).toThrow(/takes no comparator/);
  expect(() => list.sortBy(descending as never)).toThrow('sortBy() needs a column of keys, and got function.');
  expect(() => list.sortBy(undefined)).toThrow('sortBy() needs a column of keys, and got undefined.');
  expect([...list.view()]).toEqual([1, 0]);
});
