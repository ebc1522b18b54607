import { ROW_ALIVE, type Rows } from '../../core/pool/rows.js';
import type { TypedArray } from '../../core/typed-arrays.js';

const CHUNK_ROWS = 1 << 15;
/** About a millisecond's work. A larger table is read over several frames. */
const CELLS_PER_STEP = 1 << 18;

/** What a table is sorted by: a column's index, or `BY_ROW`. NaN counts as the greatest value. */
export interface Order {
  readonly column: number;
  readonly descending: boolean;
}

export const BY_ROW = -1;

/** Chunks in an order that jumps about, so that values which rise with the row do not each displace the best so far. */
const chunkOrder = (count: number): number[] =>
  Array.from({ length: count }, (_, chunk) => chunk).sort(
    (a, b) => Math.imul(a, 0x9e3779b1) - Math.imul(b, 0x9e3779b1),
  );

/** Every column passes through this, so that the loops see one array type and box no floats. */
let values = /* @__PURE__ */ new Float64Array(0);

/** One reading of a table's live rows: each column's range, and the first rows in an order. */
export class Scan {
  readonly lowest: Float64Array;
  readonly highest: Float64Array;
  readonly nanCounts: Int32Array;
  /** The best rows so far, in order, and what they are sorted by. */
  private readonly rows: Int32Array;
  private readonly keys: Float64Array;
  private count = 0;
  private readonly columns: readonly TypedArray[];
  private readonly chunks: number[];

  constructor(
    private readonly table: Rows,
    private readonly order: Order,
    wanted: number,
  ) {
    if (values.length === 0) values = new Float64Array(CHUNK_ROWS);
    this.columns = Object.values(table.columns);
    this.lowest = new Float64Array(this.columns.length).fill(Number.POSITIVE_INFINITY);
    this.highest = new Float64Array(this.columns.length).fill(Number.NEGATIVE_INFINITY);
    this.nanCounts = new Int32Array(this.columns.length);
    this.rows = new Int32Array(wanted);
    this.keys = new Float64Array(wanted);
    this.chunks = chunkOrder(Math.ceil(table.endRow / CHUNK_ROWS));
  }

  /** Reads some more, and returns whether it is finished. */
  step(): boolean {
    const { columns, chunks, table } = this;
    for (let cells = 0; chunks.length > 0 && cells < CELLS_PER_STEP; cells += CHUNK_ROWS * (columns.length + 1)) {
      const start = (chunks.pop() as number) * CHUNK_ROWS;
      const from = Math.max(start, table.firstRow);
      const to = Math.min(start + CHUNK_ROWS, table.endRow);
      if (this.order.column === BY_ROW) this.rankByRow(from, to);
      for (let column = 0; column < columns.length; column++) {
        values.set(columns[column].subarray(from, to));
        this.widenRange(column, from, to);
        if (column === this.order.column) this.rank(from, to);
      }
    }
    return chunks.length === 0;
  }

  /** The rows from a place in the order on. The game may have moved on during a long scan, so they are checked again. */
  rowsFrom(place: number): number[] {
    const { table, order, columns } = this;
    const isLive = (row: number): boolean => row < table.endRow && table.rowStates[row] === ROW_ALIVE;
    const rows = [...this.rows.subarray(place, this.count)].filter(isLive);
    values.set(order.column === BY_ROW ? rows : rows.map((row) => columns[order.column][row]));
    this.turnIntoKeys(rows.length);
    return rows
      .map((row, at) => ({ row, key: values[at] }))
      .sort((a, b) => a.key - b.key || a.row - b.row)
      .map(({ row }) => row);
  }

  /** Changes `values` so that the first in the order is the least, and none is NaN. */
  private turnIntoKeys(count: number): void {
    const sign = this.order.descending ? -1 : 1;
    for (let at = 0; at < count; at++) {
      if (values[at] <= Number.MAX_VALUE) values[at] *= sign;
      else values[at] = sign * (values[at] > 0 ? Number.MAX_VALUE : Number.POSITIVE_INFINITY);
    }
  }

  private rankByRow(from: number, to: number): void {
    for (let row = from; row < to; row++) values[row - from] = row;
    this.rank(from, to);
  }

  private widenRange(column: number, from: number, to: number): void {
    const { rowStates } = this.table;
    let lowest = this.lowest[column];
    let highest = this.highest[column];
    for (let row = from; row < to; row++) {
      if (rowStates[row] !== ROW_ALIVE) continue;
      const value = values[row - from];
      if (value < lowest) lowest = value;
      if (value > highest) highest = value;
      if (!(value <= highest)) this.nanCounts[column]++;
    }
    this.lowest[column] = lowest;
    this.highest[column] = highest;
  }

  /** Inserts each row that comes before the last one so far. Equal keys go by row. */
  private rank(from: number, to: number): void {
    const { rows, keys } = this;
    const { rowStates } = this.table;
    this.turnIntoKeys(to - from);
    // Starting at the better end spares most insertions.
    const step = to > from && values[to - from - 1] < values[0] ? -1 : 1;
    for (let row = step > 0 ? from : to - 1; row >= from && row < to; row += step) {
      if (rowStates[row] !== ROW_ALIVE) continue;
      const key = values[row - from];
      let place = this.count;
      for (; place > 0 && (key < keys[place - 1] || (key === keys[place - 1] && row < rows[place - 1])); place--) {
        if (place === rows.length) continue;
        keys[place] = keys[place - 1];
        rows[place] = rows[place - 1];
      }
      if (place === rows.length) continue;
      keys[place] = key;
      rows[place] = row;
      if (this.count < rows.length) this.count++;
    }
  }
}
