import { ROW_ABSENT, type Rows } from '../../pool/rows.js';
import type { SortedRows } from '../../sorted-rows.js';

/** The rows of a run, for SIMD code with loops. */
export class RowList {
  /** The whole memory, since a view of part of it would be garbage. */
  private readonly words: Int32Array;

  /** `marks` has a byte for each row. With a `grid` of the table, rows that lie near each other come together. */
  constructor(
    private readonly table: Rows,
    private readonly grid: SortedRows | undefined,
    private readonly list: Int32Array,
    private readonly marks: Uint8Array,
  ) {
    this.words = new Int32Array(list.buffer);
  }

  /** Lists the present rows of `from..to`, starting at `list[from]`, and returns the end. */
  fill(from: number, to: number): number {
    const { table, grid, list, marks } = this;
    const { rowStates } = table;
    let end = from;
    if (grid?.count === to - from && grid.count === table.count) {
      // It holds just the rows of the run.
      const first = grid.rows.byteOffset / 4;
      this.words.copyWithin(list.byteOffset / 4 + from, first, first + grid.count);
      end = to;
    } else if (grid) {
      const { rows, count } = grid;
      for (let slot = 0; slot < count; slot++) if (rowStates[rows[slot]] !== ROW_ABSENT) list[end++] = rows[slot];
    }
    // The grid lacks the rows that were killed before its rebuild, and those that were spawned since.
    if (end - from < table.count) {
      marks.fill(0, from, to);
      for (let index = from; index < end; index++) marks[list[index]] = 1;
      for (let row = from; row < to; row++) if (!marks[row] && rowStates[row] !== ROW_ABSENT) list[end++] = row;
    }
    list.fill(list[end - 1], end, end + 3);
    return end;
  }
}
