import { ROW_ALIVE, type RowObject, type Rows } from './rows.js';
import type { Schema } from './schema.js';

/** The first `most` live rows, each as a new object. */
export function rowObjects<Of extends Schema>(table: Rows<Of>, most = Number.POSITIVE_INFINITY): RowObject<Of>[] {
  const { rowStates, firstRow, endRow } = table;
  const columns = Object.entries(table.columns);
  const objects: RowObject<Of>[] = [];
  for (let row = firstRow; row < endRow && objects.length < most; row++) {
    if (rowStates[row] !== ROW_ALIVE) continue;
    objects.push(Object.fromEntries([['row', row], ...columns.map(([name, column]) => [name, column[row]])]));
  }
  return objects;
}

/** A table's part of its summary. */
export function summarizeRows(table: Rows, most: number): object {
  if (table.lifetime.ended) return { disposed: true };
  const rows = rowObjects(table, most);
  return { liveCount: table.liveCount, [rows.length < table.liveCount ? 'firstRows' : 'rows']: rows };
}
