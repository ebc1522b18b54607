import type { FieldReader, FieldWriter, SavedField } from '../arena/saveable.js';
import { NONE } from '../numbers.js';
import { pinned } from '../pinned.js';
import { CURSOR, END_ROW, type HandleTable, SLOT_COUNT, STAMP } from './handle-table.js';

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
