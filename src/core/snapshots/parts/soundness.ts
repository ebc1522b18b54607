// Checks of fields from a file. They read through a cursor, so that bytes can be checked where they lie, with no garbage.
import type { FieldReader } from '../../arena/saveable.js';
import { SMALL_INTEGER_LIMIT } from '../../numbers.js';
import { pinned } from '../../pinned.js';
import { FIRST_HANDLE, type HandleTable, MIN_SLOTS, mostSlots, ROUNDING } from '../../pool/handle-table.js';
import type { TypedArray } from '../../typed-arrays.js';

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

const isHandle = (value: number): boolean => value >= FIRST_HANDLE && value < SMALL_INTEGER_LIMIT;

/** Whether the next fields are a possible `HANDLE_FIELDS` of `table`, in which only rows below `endRow` have handles. */
export const areHandlesSound = /* @__PURE__ */ pinned(
  (cursor: FieldCursor, table: HandleTable, endRow: number): boolean => {
    const rowCount = cursor.next();
    const { words, at } = cursor;
    const stateLength = cursor.next();
    if (stateLength === 0) {
      const firstLength = cursor.next();
      const startsWell = firstLength === 0 || (firstLength === 1 && isHandle(cursor.words[cursor.at]));
      return startsWell && rowCount === 0 && cursor.next() === 0;
    }
    if (stateLength !== 2 || !isHandle(cursor.words[cursor.at]) || rowCount > endRow) return false;
    const slots = cursor.words[cursor.at + 1];
    const isSized = slots >= Math.max(MIN_SLOTS, 2 * rowCount) && slots <= mostSlots(table.handles.length);
    if (!isSized || slots & (slots - 1) || cursor.next() > 0) return false;

    const taken = blankFlags(slots);
    for (let index = at; index < at + rowCount; index++) {
      const handle = words[index];
      if (handle !== 0 && (!isHandle(handle) || handle % ROUNDING === 0 || taken[handle & (slots - 1)]++ > 0))
        return false;
    }
    const retiredCount = cursor.next();
    if (retiredCount === 0) return true;
    const retired = cursor.words.subarray(cursor.at, cursor.at + retiredCount);
    return retired.every(isHandle) && new Set(retired).size === retiredCount;
  },
);
