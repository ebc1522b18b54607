import { pinned } from '../../pinned.js';
import { CURSOR, START } from '../../pool/handle-sequence.js';
import type { HandleTable } from '../../pool/handle-table.js';
import type { FieldReader, FieldWriter, SavedField } from '../saveable.js';

export const HANDLE_CURSOR = '(handle cursor)';

/** What `saveHandles` writes. Each level numbers its rows differently, so only the handles that a game stores count in a checksum. */
export const HANDLE_FIELDS: readonly SavedField[] = [
  { name: '(handle)', type: Int32Array, incidental: true },
  { name: HANDLE_CURSOR, type: Int32Array, incidental: true },
  { name: '(skipped handle)', type: Int32Array, incidental: true },
];

export const saveHandles = /* @__PURE__ */ pinned((table: HandleTable, writer: FieldWriter): void => {
  const { words, skipped } = table.sequence;
  writer.copy(table.byRow, table.countRows());
  let at = writer.open(2);
  writer.words[at] = words[CURSOR];
  writer.words[at + 1] = words[START];
  writer.close(at + 2);
  at = writer.open(skipped.length);
  for (let index = 0; index < skipped.length; index++) writer.words[at++] = skipped[index];
  writer.close(at);
});

/** Under a numbering that began at `start`, the handles from the building of this level are foreign. */
function noteRenumbering(table: HandleTable, start: number): void {
  const { foreign, buildStart } = table;
  if (start === buildStart || start === 0 || table.buildEnd === buildStart) return;
  for (let at = 0; at < foreign.length; at++) {
    if (foreign[at][0] === start && foreign[at][1] === buildStart && foreign[at][2] === table.buildEnd) return;
  }
  table.foreign = [...foreign, [start, buildStart, table.buildEnd]];
}

export const restoreHandles = /* @__PURE__ */ pinned((table: HandleTable, reader: FieldReader): void => {
  const { sequence } = table;
  const { words, skipped } = sequence;
  table.noteBuilt();
  reader.next();
  reader.copyTo(table.byRow);
  reader.next();
  if (words[START] !== reader.words[reader.at + 1]) noteRenumbering(table, reader.words[reader.at + 1]);
  words[CURSOR] = reader.words[reader.at];
  words[START] = reader.words[reader.at + 1];
  const count = reader.next();
  for (let index = 0; index < count; index++) skipped[index] = reader.words[reader.at + index];
  skipped.length = count;
  sequence.limit = table.index.room = 0;
});
