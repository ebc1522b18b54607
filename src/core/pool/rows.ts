import type { Arena } from '../arena/arena.js';
import type { Lifetime } from '../arena/lifetime.js';
import type { Handle, Row } from './handle.js';
import type { Columns, Schema } from './schema.js';

/** A row in use. */
export const ROW_ALIVE = 0;
/** A row that was killed, and keeps its values until the sweep. */
export const ROW_KILLED = 1;
/** A row number that is not this table's now. Its values may be another's, so they must not be written. */
export const ROW_ABSENT = 2;

/** One live row: its number, and each column's value. A column that is named `row` takes the number's place. */
export type RowObject<Of extends Schema> = { row: number } & { [Name in keyof Of]: InstanceType<Of[Name]>[number] };

/** A table: what formulas, grids and `PoolSprites` work on. A `Pool` is one, and so is a view of an entity pool. */
export interface Rows<Of extends Schema = Schema> {
  readonly name: string;
  /** How errors name the table. */
  readonly label: string;
  /** Holds the columns and `rowStates`. */
  readonly arena: Arena;
  readonly lifetime: Lifetime;
  /** Indexed by row. The same arrays until the lifetime ends, and empty ones after that. */
  readonly columns: Columns<Of>;
  /** The most rows that can be in use at once. */
  readonly capacity: number;
  /** Every row in use is at least `firstRow` and below `endRow`. */
  readonly firstRow: number;
  readonly endRow: number;
  /** Rows that are alive or killed. Below `endRow - firstRow` exactly when some are absent. */
  readonly count: number;
  readonly liveCount: number;
  /** For each row of that range, `ROW_ALIVE`, `ROW_KILLED` or `ROW_ABSENT`. Only read it. */
  readonly rowStates: Uint8Array;
  /** Changes whenever a row number may have come to mean another thing: at a sweep that removes rows, a clear or a restore. */
  readonly rowVersion: number;
  /** The row's identity, which outlives sweeps, or `NO_HANDLE` for a killed row. */
  handle(row: Row): Handle;
  /** Where a handle's row is now, or `NONE` once it was killed. */
  rowOf(handle: Handle): number;
  /** The live rows as new objects, as for `console.table`. */
  toObjects(): RowObject<Of>[];
  /** Marks a row for the next sweep. Killing it twice is harmless. */
  kill(row: Row): void;
  /** Kills the first `count` of `rows`. */
  killMany(rows: Int32Array, count: number): void;
}
