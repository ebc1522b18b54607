import { ARENA_KEY } from '../core/snapshots/catalogue.js';
import type { SavedArray } from '../core/snapshots/snapshot.js';
import type { TypedArray } from '../core/typed-arrays.js';

const NOTHING = new Uint8Array(0);

const bytesOf = (values: TypedArray): Uint8Array => new Uint8Array(values.buffer, values.byteOffset, values.byteLength);

/** The first element whose bits differ, or that only one array has. -1 if there is none. */
function firstDifference(a: TypedArray, b: TypedArray): number {
  const [longer, shorter] = a.length < b.length ? [b, a] : [a, b];
  const others = bytesOf(shorter);
  const byte = bytesOf(longer).findIndex((value, at) => value !== others[at]);
  return byte < 0 ? byte : Math.floor(byte / longer.BYTES_PER_ELEMENT);
}

const show = (value: number | undefined): string => (Object.is(value, -0) ? '-0' : `${value ?? 'missing'}`);

/** The library's own fields have their names in brackets. */
function describe({ key, field }: SavedArray, index: number): string {
  if (key === ARENA_KEY) return `byte ${index} of the arena's raw allocations, counted in the order they were made,`;
  if (field.name === '(count)') return `the count of ${key}`;
  const table = field.table ?? key;
  return field.name.startsWith('(')
    ? `${table}, ${field.name.slice(1, -1)} ${index}`
    : `${table}, column "${field.name}", row ${index}`;
}

/** Names the first table, column and row in which two saves differ. */
export function describeDifference(first: readonly SavedArray[], second: readonly SavedArray[]): string {
  const idOf = ({ key, field }: SavedArray): string => `${key}\n${field.name}`;
  const [before, after] = [first, second].map((arrays) => new Map(arrays.map((array) => [idOf(array), array.values])));
  for (const array of [...first, ...second].filter(({ field }) => !field.incidental)) {
    const [a, b] = [before, after].map((values) => values.get(idOf(array)) ?? NOTHING);
    const index = firstDifference(a, b);
    // An empty pool saves no count.
    const absent = array.field.name === '(count)' ? 0 : undefined;
    if (index >= 0)
      return `${describe(array, index)} was ${show(a[index] ?? absent)}, and then ${show(b[index] ?? absent)}`;
  }
  return 'their checksums differ';
}
