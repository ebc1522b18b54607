import { heapAllocator, List, ROW_ALIVE, type Rows } from '../core/index.js';
import type { DrawnTable } from './drawn-table.js';

/** Sets `keys[entry]` to the sort key of the table's row `rows[entry]`, for each entry from `from` up to `to`. */
export type WriteKeys = (drawn: DrawnTable, rows: Int32Array, from: number, to: number, keys: Float32Array) => void;

export const writeOrderKeys: WriteKeys = ({ arrays }, rows, from, to, keys) => {
  const order = arrays.order as Float32Array;
  for (let entry = from; entry < to; entry++) keys[entry] = order[rows[entry]];
};

/** The live rows of some tables, and the place of each in the draw. An entry is an index into `rows` and `places`. */
export class Lineup {
  /** Table after table, each in row order. */
  readonly rows: Int32Array;
  /** Each table's first entry, and then the number of entries. */
  readonly starts: Int32Array;
  readonly places: Int32Array;
  /** 0, 1, 2 and so on. */
  private readonly entries: Int32Array;
  private readonly keys: Float32Array;
  private readonly sorted = new List(Int32Array, heapAllocator);

  /** Without `writeKeys`, each entry is its own place. */
  constructor(
    private readonly tables: readonly DrawnTable[],
    room: number,
    private readonly writeKeys: WriteKeys | undefined,
  ) {
    this.rows = new Int32Array(room);
    this.starts = new Int32Array(tables.length + 1);
    this.entries = new Int32Array(room).map((_, entry) => entry);
    this.places = writeKeys ? new Int32Array(room) : this.entries;
    this.keys = new Float32Array(writeKeys ? room : 0);
  }

  update(): void {
    const { tables, rows, starts, keys, writeKeys } = this;
    for (let index = 0; index < tables.length; index++) {
      starts[index + 1] = this.listLiveRows(tables[index].table, starts[index]);
      writeKeys?.(tables[index], rows, starts[index], starts[index + 1], keys);
    }
    if (writeKeys) this.sort(starts[tables.length]);
  }

  /** Returns the entry after the last. */
  private listLiveRows({ rowStates, firstRow, endRow }: Rows, firstEntry: number): number {
    const { rows } = this;
    let entry = firstEntry;
    for (let row = firstRow; row < endRow; row++) if (rowStates[row] === ROW_ALIVE) rows[entry++] = row;
    return entry;
  }

  private sort(count: number): void {
    const { sorted, places } = this;
    sorted.assign(this.entries, count);
    sorted.sortBy(this.keys);
    for (let place = 0; place < count; place++) places[sorted.get(place)] = place;
  }
}
