import type { HandleTable } from '../../pool/handle-table.js';
import type { Pool } from '../../pool/pool.js';
import { KILL_COUNT } from '../../pool/pool-state.js';
import { ROW_ALIVE, ROW_KILLED } from '../../pool/rows.js';
import { typeOf } from '../../typed-arrays.js';
import { adoptColumns } from '../bytes/columns.js';
import { upgradeHandles } from '../bytes/format-1.js';
import { impossibleState, SnapshotError } from '../errors.js';
import type { Reader } from '../reader.js';
import type { Load, Saveable, SavedArrays, SavedField } from '../saveable.js';
import { isColumn } from '../tables.js';
import type { Writer } from '../writer.js';
import { HANDLE_FIELDS, restoreHandles, saveHandles } from './handle-fields.js';
import { ArrayCursor, areDistinctRows, areHandlesSound, type FieldCursor } from './soundness.js';

const COUNT = '(count)';
const KILLED = '(killed row)';

/** Saves a pool's rows in use, and nothing of its capacity. */
export class PoolPart implements Saveable {
  readonly fields: readonly SavedField[];
  private readonly columns: readonly SavedField[];

  constructor(readonly subject: Pool) {
    this.columns = Object.entries(subject.columns).map(([name, column]) => ({ name, type: typeOf(column) }));
    this.fields = [
      { name: COUNT, type: Int32Array },
      { name: KILLED, type: Int32Array },
      ...this.columns,
      ...HANDLE_FIELDS,
    ];
  }

  handleTables(): HandleTable[] {
    return [this.subject.handles];
  }

  save(writer: Writer): void {
    const { endRow, liveCount, words, killedRows, storage, handles } = this.subject;
    writer.copy(words, endRow > 0 ? 1 : 0);
    writer.copy(killedRows, endRow - liveCount);
    for (let column = 0; column < storage.lanes.length; column++) writer.copy(storage.lanes[column], endRow);
    saveHandles(handles, writer);
  }

  restore(reader: Reader): void {
    const { subject } = this;
    const { words, rowStates, killedRows, storage, handles } = subject;
    const count = reader.next() > 0 ? reader.words[reader.at] : 0;
    rowStates.fill(ROW_ALIVE, 0, Math.max(count, subject.count));
    subject.setCount(count);
    const killCount = reader.next();
    reader.copyTo(killedRows);
    words[KILL_COUNT] = killCount;
    for (let kill = 0; kill < killCount; kill++) rowStates[killedRows[kill]] = ROW_KILLED;
    for (let column = 0; column < storage.lanes.length; column++) {
      reader.next();
      reader.copyTo(storage.lanes[column]);
    }
    restoreHandles(handles, reader);
  }

  accepts(cursor: FieldCursor): boolean {
    const { capacity } = this.subject;
    const countLength = cursor.next();
    const count = countLength > 0 ? cursor.words[cursor.at] : 0;
    if (countLength > 1 || count < 0 || count > capacity || !areDistinctRows(cursor, count)) return false;
    for (let column = 0; column < this.columns.length; column++) if (cursor.next() !== count) return false;
    return areHandlesSound(cursor, count);
  }

  adopt(saved: SavedArrays, { table, changes, version }: Load): SavedArrays {
    const { label, capacity } = this.subject;
    const count = Math.max(saved.get(COUNT)?.[0] ?? 0, 0);
    if (count > capacity) {
      throw new SnapshotError(`${label} holds ${capacity} rows, and the bytes have ${count}. Raise its capacity.`);
    }
    const savedColumns = new Map([...saved].filter(([name]) => isColumn(name)));
    const adopted = new Map([
      ...this.columns.map(({ name, type }) => [name, new type(count)] as const),
      ...[...saved].filter(([name]) => !isColumn(name)),
      ...adoptColumns(table, savedColumns, this.columns, changes),
    ]);
    if (version === 1) upgradeHandles(adopted, count);
    if (!this.accepts(new ArrayCursor(this.fields.map(({ name }) => adopted.get(name))))) throw impossibleState(label);
    return adopted;
  }
}
