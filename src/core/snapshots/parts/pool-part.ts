import type { Saveable, SavedArrays, SavedField } from '../../arena/saveable.js';
import { areHandlesSound, HANDLE_FIELDS, restoreHandles, saveHandles } from '../../pool/handle-save.js';
import type { Pool } from '../../pool/pool.js';
import { KILL_COUNT } from '../../pool/pool-state.js';
import { ROW_ALIVE, ROW_KILLED } from '../../pool/rows.js';
import { typeOf } from '../../typed-arrays.js';
import { impossibleState, SnapshotError } from '../errors.js';
import type { Reader } from '../reader.js';
import type { Writer } from '../writer.js';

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

  adopt(saved: SavedArrays): SavedArrays {
    const { label, capacity, handles } = this.subject;
    const [count = 0, ...extra] = saved.get(COUNT)?.subarray(0, 2) ?? [];
    if (count > capacity) {
      throw new SnapshotError(`${label} holds ${capacity} rows, and the bytes have ${count}. Raise its capacity.`);
    }
    const killed = saved.get(KILLED) ?? new Int32Array(0);
    const isSound =
      count >= 0 &&
      extra.length === 0 &&
      killed.every((row) => row >= 0 && row < count) &&
      new Set(killed).size === killed.length &&
      this.columns.every(({ name }) => (saved.get(name)?.length ?? count) === count) &&
      areHandlesSound(handles, saved, count);
    if (!isSound) throw impossibleState(label);
    const added = this.columns.filter(({ name }) => !saved.has(name));
    return new Map([...saved, ...added.map(({ name, type }) => [name, new type(count)] as const)]);
  }
}
