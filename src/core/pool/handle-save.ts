import type { FieldReader, FieldWriter, SavedArrays, SavedField } from '../arena/saveable.js';
import { NONE, SMALL_INTEGER_LIMIT } from '../numbers.js';
import { pinned } from '../pinned.js';
import {
  CURSOR,
  END_ROW,
  FIRST_HANDLE,
  type HandleTable,
  MIN_SLOTS,
  mostSlots,
  ROUNDING,
  SLOT_COUNT,
  STAMP,
} from './handle-table.js';

/** What `saveHandles` writes. Where a table starts counting matters to a checksum only once it has issued a handle. */
export const HANDLE_FIELDS: readonly SavedField[] = [
  { name: '(handle)', type: Int32Array },
  { name: '(handle cursor)', type: Int32Array },
  { name: '(first handle)', type: Int32Array, incidental: true },
  { name: '(retired handle)', type: Int32Array },
];

export const saveHandles = /* @__PURE__ */ pinned(
  ({ handles, words, retired }: HandleTable, writer: FieldWriter): void => {
    const isUsed = words[SLOT_COUNT] !== 0;
    writer.copy(handles, Math.max(0, Math.min(words[END_ROW], handles.length)));
    let at = writer.open(2);
    writer.words[at] = words[CURSOR];
    writer.words[at + 1] = words[SLOT_COUNT];
    writer.close(isUsed ? at + 2 : at);
    at = writer.open(1);
    writer.words[at] = words[CURSOR];
    writer.close(isUsed ? at : at + 1);
    at = writer.open(retired.size);
    if (retired.size > 0) for (const handle of retired) writer.words[at++] = handle;
    writer.close(at);
  },
);

export const restoreHandles = /* @__PURE__ */ pinned(
  ({ handles, words, retired }: HandleTable, reader: FieldReader): void => {
    words[END_ROW] = reader.next();
    reader.copyTo(handles);
    words[SLOT_COUNT] = 0;
    if (reader.next() > 0) {
      words[CURSOR] = reader.words[reader.at];
      words[SLOT_COUNT] = reader.words[reader.at + 1];
    }
    if (reader.next() > 0) words[CURSOR] = reader.words[reader.at];
    words[STAMP] = NONE;
    // Clearing a set allocates, even an empty one.
    if (retired.size > 0) retired.clear();
    for (let index = reader.next(); index > 0; index--) retired.add(reader.words[reader.at + retired.size]);
  },
);

const isHandle = (value: number): boolean => value >= FIRST_HANDLE && value < SMALL_INTEGER_LIMIT;

/** Whether arrays from a file are a possible state of `table`, in which only rows below `endRow` have handles. */
export function areHandlesSound(table: HandleTable, saved: SavedArrays, endRow: number): boolean {
  const [handles, cursor, first, retired] = HANDLE_FIELDS.map(({ name }) => saved.get(name) ?? new Int32Array(0));
  if (cursor.length === 0) return handles.length + retired.length === 0 && first.length <= 1 && first.every(isHandle);
  const slots = cursor[1];
  const isSized = slots >= Math.max(MIN_SLOTS, 2 * handles.length) && slots <= mostSlots(table.handles.length);
  if (cursor.length !== 2 || first.length > 0 || !isHandle(cursor[0]) || !isSized || slots & (slots - 1)) return false;
  const taken = new Uint8Array(slots);
  const isFirstInSlot = (handle: number): boolean => taken[handle & (slots - 1)]++ === 0;
  return (
    handles.length <= endRow &&
    handles.every((handle) => handle === 0 || (isHandle(handle) && handle % ROUNDING !== 0 && isFirstInSlot(handle))) &&
    retired.every(isHandle) &&
    new Set(retired).size === retired.length
  );
}
