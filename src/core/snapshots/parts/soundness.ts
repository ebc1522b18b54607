// Checks of fields from a file. They read through a cursor, so that bytes can be checked where they lie, with no garbage.

import { MAX_SMALL_INTEGER } from '../../numbers.js';
import { pinned } from '../../pinned.js';
import { HandleIndex } from '../../pool/handle-index.js';
import { CURSOR, CYCLE, distance, FIRST_HANDLE, isComing, ROUNDING, START } from '../../pool/handle-sequence.js';
import type { TypedArray } from '../../typed-arrays.js';
import type { FieldReader } from '../saveable.js';

/** Read `words` and `at` again after each `next`. */
export type FieldCursor = Pick<FieldReader, 'next' | 'words' | 'at'>;

/** A cursor over one array for each field. One that is missing counts as empty. */
export class ArrayCursor implements FieldCursor {
  words = new Int32Array(0);
  readonly at = 0;
  private field = 0;

  constructor(private readonly arrays: readonly (TypedArray | undefined)[]) {}

  next(): number {
    this.words = (this.arrays[this.field++] ?? new Int32Array(0)) as Int32Array<ArrayBuffer>;
    return this.words.length;
  }
}

let flags = /* @__PURE__ */ new Uint8Array(0);

/** At least `count` zeros, until the next call. */
function blankFlags(count: number): Uint8Array {
  if (count > flags.length) flags = new Uint8Array(2 * count);
  return flags.fill(0, 0, count);
}

/** Whether the next field holds rows below `endRow`, none of them twice. */
export const areDistinctRows = /* @__PURE__ */ pinned((cursor: FieldCursor, endRow: number): boolean => {
  const count = cursor.next();
  const { words, at } = cursor;
  const seen = blankFlags(count > 0 ? endRow : 0);
  for (let index = at; index < at + count; index++) {
    if (words[index] < 0 || words[index] >= endRow || seen[words[index]]++ > 0) return false;
  }
  return true;
});

export const isInCycle = (value: number): boolean => value >= FIRST_HANDLE && value <= MAX_SMALL_INTEGER;

export const isHandle = (value: number): boolean => isInCycle(value) && value % ROUNDING !== 0;

/** A field's values, and an index of them. It keeps its memory for the next field. */
class IndexedField {
  values = new Int32Array(0);
  count = 0;
  private readonly index = new HandleIndex();

  read(cursor: FieldCursor): void {
    this.count = cursor.next();
    const { words, at } = cursor;
    if (this.count > this.values.length) this.values = new Int32Array(2 * this.count);
    for (let index = 0; index < this.count; index++) this.values[index] = words[at + index];
    this.index.build(this.values, this.count);
  }

  lastIndexOf(value: number): number {
    return this.index.find(this.values, value);
  }
}

const held = /* @__PURE__ */ new IndexedField();
const skipped = /* @__PURE__ */ new IndexedField();

/** Whether the next fields are a possible `HANDLE_FIELDS` of `rowCount` rows. Only `mayLack` rows can be without a handle. */
export const areHandlesSound = /* @__PURE__ */ pinned(
  (cursor: FieldCursor, rowCount: number, mayLack?: (row: number) => boolean): boolean => {
    held.read(cursor);
    if (held.count !== rowCount || cursor.next() !== 2) return false;
    const last = cursor.words[cursor.at + CURSOR];
    const start = cursor.words[cursor.at + START];
    if (!isInCycle(last) || !(start === 0 || isInCycle(start))) return false;
    skipped.read(cursor);
    for (let at = 0, further = CYCLE; at < skipped.count; further = distance(last, skipped.values[at++])) {
      const value = skipped.values[at];
      if (!isHandle(value) || !isComing(last, value) || distance(last, value) >= further) return false;
    }
    for (let row = 0; row < rowCount; row++) {
      const handle = held.values[row];
      if (handle === 0 && mayLack?.(row)) continue;
      if (!isHandle(handle) || held.lastIndexOf(handle) !== row) return false;
      if (isComing(last, handle) && skipped.lastIndexOf(handle) < 0) return false;
    }
    return true;
  },
);
