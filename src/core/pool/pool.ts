import type { Arena } from '../arena/arena.js';
import { badCount, diedWithArena, OutOfMemoryError, requireArena, requireCount } from '../errors.js';
import { Gauge } from '../gauge.js';
import { alignUp, isCount, NONE } from '../numbers.js';
import type { ArrayType, TypedArray } from '../typed-arrays.js';
import { type Handle, NO_HANDLE, type Row } from './handle.js';
import { HandleTable } from './handle-table.js';
import { RowStorage } from './row-storage.js';
import { type Columns, type Schema, schemaEntries } from './schema.js';
import { fillGapsFromEnd, slideOverGaps } from './sweep.js';

export interface PoolOptions<Of extends Schema> {
  name?: string;
  /** At most 2^26 rows. */
  capacity: number;
  columns: Of;
  /** Sweeps keep the rows in spawn order, at the cost of moving every row after the first gap. */
  keepOrder?: boolean;
}

const MAX_ROWS = 1 << 26;
const CACHE_LINE_BYTES = 64;

/** An odd number of cache lines, so that the same row of different columns falls into different cache sets. */
const columnBytes = (type: ArrayType, rows: number): number =>
  alignUp(rows * type.BYTES_PER_ELEMENT, CACHE_LINE_BYTES) | CACHE_LINE_BYTES;

/**
 * Struct-of-arrays rows, packed in `0..count`. A killed row stays put until `sweep()`, so killing in a loop is safe.
 * The pool dies with its arena's memory; its calls then throw `LifetimeError`. No call makes garbage.
 */
export class Pool<Of extends Schema = Schema> extends Gauge {
  /** One array of `capacity` elements for each column, until the pool dies. */
  readonly columns: Columns<Of>;
  /** @internal 1 for each row that awaits the sweep. */
  readonly killFlags: Uint8Array;
  /** @internal Those rows, `killCount` of them. */
  readonly killedRows: Int32Array;
  /** @internal Room for a row list within one call. */
  readonly scratchRows: Int32Array;
  /** @internal Called once the pool has died. */
  readonly onDispose = new Set<() => void>();
  /** @internal */
  killCount = 0;
  private rows = 0;
  /** `capacity`, or `NONE` once dead, so that one compare covers both. */
  private limit: number;
  private handles: HandleTable | undefined = undefined;
  private readonly storage = new RowStorage();
  readonly #closeGaps: typeof fillGapsFromEnd;

  /** Takes the columns and 9 bytes a row from `arena`. Throws `OutOfMemoryError` if they do not fit. */
  constructor(
    readonly arena: Arena,
    { name = 'pool', capacity, columns, keepOrder }: PoolOptions<Of>,
  ) {
    super('Pool', name, capacity);
    requireArena(this.label, arena);
    requireCount(this.label, 'capacity', capacity, MAX_ROWS);
    const entries = schemaEntries(this.label, columns);
    const types = [Uint8Array, Int32Array, Int32Array, ...Object.values(columns)];
    const totalBytes = types.reduce((sum, type) => sum + columnBytes(type, capacity), 0);
    arena.requireHome(this.label, totalBytes, CACHE_LINE_BYTES);

    const place = <View extends TypedArray>(type: ArrayType<View>): View => {
      const size = type.BYTES_PER_ELEMENT;
      const offset = arena.allocElements(columnBytes(type, capacity) / size, size, CACHE_LINE_BYTES);
      return new type(arena.buffer, arena.byteOffset + offset, capacity);
    };
    const views = Object.fromEntries(entries.map(([column, type]) => [column, place(type)]));
    for (const view of Object.values(views)) this.storage.addColumn(view);
    this.columns = views as Columns<Of>;
    this.killFlags = place(Uint8Array);
    this.killedRows = place(Int32Array);
    this.scratchRows = place(Int32Array);
    this.limit = capacity;
    this.#closeGaps = keepOrder ? slideOverGaps : fillGapsFromEnd;
    arena.adopt(this, () => {
      this.#shrinkTo(0);
      this.limit = NONE;
      this.handles = undefined;
      for (const [column, type] of entries) views[column] = new type(0);
      for (const listener of this.onDispose) listener();
    });
  }

  /** Rows in use, including those killed since the last sweep. */
  get count(): number {
    return this.rows;
  }

  get liveCount(): number {
    return this.rows - this.killCount;
  }

  get used(): number {
    return this.rows;
  }

  /** True once the pool's memory has been freed. */
  get disposed(): boolean {
    return this.limit < 0;
  }

  /** A new row in which every column reads 0. Throws `OutOfMemoryError` when the pool is full. */
  spawn(): number {
    const row = this.trySpawn();
    if (row < 0) throw full(this, 'trySpawn');
    return row;
  }

  /** A new row, or `NONE` when the pool is full. */
  trySpawn(): number {
    const row = this.rows;
    if (row >= this.limit) return this.#refuse();
    this.storage.zeroRow(row);
    this.rows = row + 1;
    return row;
  }

  /** The first of `count` new adjacent rows. Throws `OutOfMemoryError`, and spawns none, unless all fit. */
  spawnMany(count: number): number {
    const first = this.trySpawnMany(count);
    if (first < 0) throw full(this, 'trySpawnMany', count);
    return first;
  }

  /** The first of `count` new adjacent rows, or `NONE` unless all fit. */
  trySpawnMany(count: number): number {
    if (!isCount(count)) throw badCount(this.label, 'count', count);
    const first = this.rows;
    if (first + count > this.limit) return this.#refuse();
    this.storage.zeroRows(first, first + count);
    this.rows = first + count;
    return first;
  }

  /** Marks a row for the next sweep. Killing it twice is harmless; a row outside `0..count` is a `RangeError`. */
  kill(row: Row): void {
    if (!this.has(row)) throw noSuchRow(this, row);
    if (this.killFlags[row] !== 0) return;
    this.killFlags[row] = 1;
    this.killedRows[this.killCount++] = row;
  }

  /** False for a killed row, and for one outside `0..count`. */
  isAlive(row: Row): boolean {
    if (this.has(row)) return this.killFlags[row] === 0;
    this.requireLive();
    return false;
  }

  /** A reference to a row that outlives sweeps, or `NO_HANDLE` for a killed row. The first call makes the table. */
  handle(row: Row): Handle {
    if (!this.has(row)) throw noSuchRow(this, row);
    if (this.killFlags[row] !== 0) return NO_HANDLE;
    this.handles ??= new HandleTable(this.capacity);
    return this.handles.handleOf(row);
  }

  /** Where a handle's row is now, or `NONE` once it was killed. */
  rowOf(handle: Handle): number {
    this.requireLive();
    const row = this.handles ? this.handles.rowOf(handle) : NONE;
    return row >= 0 && this.killFlags[row] === 0 ? row : NONE;
  }

  /** Closes the gaps, which invalidates every row number but no live handle. `endTick()` calls it. */
  sweep(): void {
    this.requireLive();
    const { killCount, killedRows, handles } = this;
    if (killCount === 0) return;
    if (handles) for (let kill = 0; kill < killCount; kill++) handles.release(killedRows[kill]);
    this.#closeGaps(this, this.storage, handles);
    this.#shrinkTo(this.rows - killCount);
  }

  /** Removes every row at once, and kills their handles. */
  clear(): void {
    this.requireLive();
    if (this.handles) for (let row = 0; row < this.rows; row++) this.handles.release(row);
    this.killFlags.fill(0, 0, this.rows);
    this.#shrinkTo(0);
  }

  /** @internal */
  requireLive(): void {
    if (this.limit < 0) throw diedWithArena(this.label, this.arena.label);
  }

  private has(row: number): boolean {
    return row >>> 0 === row && row < this.rows;
  }

  #shrinkTo(rows: number): void {
    this.notePeak(this.rows);
    this.rows = rows;
    this.killCount = 0;
  }

  #refuse(): number {
    this.requireLive();
    this.refusals++;
    return NONE;
  }
}

function full(pool: Pool, alternative: string, wanted = 1): OutOfMemoryError {
  const room = wanted > 1 ? `, ${pool.capacity - pool.count} free, ${wanted} wanted` : '';
  const unswept = pool.killCount ? ` ${pool.killCount} killed rows await a sweep.` : '';
  return new OutOfMemoryError(
    `${pool.label} is full (${pool.capacity} rows${room}).${unswept} Raise its capacity, or call ${alternative}() to skip the spawn.`,
  );
}

function noSuchRow(pool: Pool, row: number): RangeError {
  pool.requireLive();
  return new RangeError(`${pool.label} has no row ${row} (count is ${pool.count}). Keep a handle across sweeps.`);
}
