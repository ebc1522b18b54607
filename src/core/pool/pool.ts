import type { Arena } from '../arena/arena.js';
import { claim, register } from '../arena/claim.js';
import type { Lifetime } from '../arena/lifetime.js';
import { RowGuard } from '../checked/row-guard.js';
import { badCount, MemoryCorruptionError, OutOfMemoryError, requireCount } from '../errors.js';
import { Gauge } from '../gauge.js';
import { isCount, MAX_SMALL_INTEGER, NONE } from '../numbers.js';
import { requireKnownOptions } from '../options.js';
import { type Handle, NO_HANDLE, type Row } from './handle.js';
import { HANDLE_WORDS, HandleTable } from './handle-table.js';
import { COUNT, KILL_COUNT, POOL_WORDS } from './pool-state.js';
import { requireRowList } from './require-rows.js';
import { rowObjects, summarizeRows } from './row-objects.js';
import { RowStorage } from './row-storage.js';
import { ROW_ALIVE, ROW_KILLED, type RowObject, type Rows } from './rows.js';
import { type Columns, emptyColumns, giveColumns, type Schema, schemaEntries } from './schema.js';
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
/** How many rows' states are cleared at a time, ahead of the spawns. */
const READY_AHEAD_ROWS = 1024;

/**
 * Struct-of-arrays rows, packed in `0..count`. A killed row stays put until `sweep()`, so killing in a loop is safe.
 * The pool dies with its arena's memory; its calls then throw `LifetimeError`. No call makes garbage once warm.
 */
export class Pool<Of extends Schema = Schema> extends Gauge implements Rows<Of> {
  /** One array of `capacity` elements for each column, until the pool dies. */
  readonly columns!: Columns<Of>;
  readonly lifetime: Lifetime;
  readonly rowStates: Uint8Array;
  readonly firstRow: number = 0;
  /** @internal */
  readonly words: Int32Array;
  /** @internal */
  readonly killedRows: Int32Array;
  /** @internal */
  readonly storage = new RowStorage();
  /** @internal */
  readonly handles: HandleTable;
  /** @internal */
  readonly guard: RowGuard | undefined;
  /** A spawn below this row needs no other check. It stays 0 in checked mode, and is 0 once the pool is dead. */
  private readyTo = 0;
  private version = 0;
  private readonly closeGaps: typeof fillGapsFromEnd;

  /** Takes the columns and 9 bytes a row from `arena`. Throws `OutOfMemoryError` if they do not fit. */
  constructor(
    readonly arena: Arena,
    options: PoolOptions<Of>,
  ) {
    super('Pool', options?.name ?? 'pool', options?.capacity);
    const { label, capacity } = this;
    requireKnownOptions(label, options, ['capacity', 'columns', 'name', 'keepOrder']);
    requireCount(label, 'capacity', capacity, MAX_ROWS);
    const entries = schemaEntries(label, options.columns);
    const names = entries.map(([name]) => name);
    const { lifetime, views } = claim(arena, label, [
      [Int32Array, POOL_WORDS + HANDLE_WORDS],
      [Uint8Array, capacity],
      [Int32Array, capacity],
      [Int32Array, capacity],
      ...entries.map(([, type]) => [type, capacity] as const),
    ]);
    const [words, rowStates, killedRows, handles, ...columns] = views;
    this.lifetime = lifetime;
    this.words = words.fill(0);
    this.rowStates = rowStates;
    this.killedRows = killedRows;
    this.handles = new HandleTable(arena, label, handles, words.subarray(POOL_WORDS), () => this.count);
    giveColumns(this, names, columns);
    for (const column of columns) this.storage.addColumn(column);
    this.guard = arena.checked ? new RowGuard(label, arena, Object.entries(this.columns)) : undefined;
    this.closeGaps = options.keepOrder ? slideOverGaps : fillGapsFromEnd;
    lifetime.content = this;
    lifetime.onEnd(() => this.dispose());
    register(arena, this, lifetime);
  }

  /** Rows in use, including those killed since the last sweep. */
  get count(): number {
    return this.words[COUNT];
  }

  get liveCount(): number {
    return this.words[COUNT] - this.words[KILL_COUNT];
  }

  /** The same as `count`, but checked: code that writes through addresses can rely on it. */
  get endRow(): number {
    const { count, liveCount } = this;
    if (liveCount >= 0 && liveCount <= count && count <= this.capacity) return count;
    throw this.damaged();
  }

  get rowVersion(): number {
    return this.version;
  }

  get used(): number {
    // A detached buffer reads undefined.
    return this.count ?? 0;
  }

  /** True once the pool's memory has been freed. */
  get disposed(): boolean {
    return this.lifetime.ended;
  }

  /** A new row in which every column reads 0. Throws `OutOfMemoryError` when the pool is full. */
  spawn(): number {
    const row = this.trySpawn();
    if (row < 0) throw this.full('trySpawn', 1);
    return row;
  }

  /** A new row, or `NONE` when the pool is full. */
  trySpawn(): number {
    const { words } = this;
    const row = words[COUNT];
    if (!(row < this.readyTo) && !this.makeReady(1)) return NONE;
    this.storage.zeroRow(row);
    this.handles.issue(row);
    words[COUNT] = row + 1;
    return row;
  }

  /** The first of `count` new adjacent rows. Throws `OutOfMemoryError`, and spawns none, unless all fit. */
  spawnMany(count: number): number {
    const first = this.trySpawnMany(count);
    if (first < 0) throw this.full('trySpawnMany', count);
    return first;
  }

  /** The first of `count` new adjacent rows, or `NONE` unless all fit. */
  trySpawnMany(count: number): number {
    if (!isCount(count)) throw badCount(this.label, 'count', count);
    if (!this.makeReady(count)) return NONE;
    const first = this.count;
    this.storage.zeroRows(first, first + count);
    this.handles.issueMany(first, first + count);
    this.words[COUNT] = first + count;
    return first;
  }

  /** Marks a row for the next sweep. Killing it twice is harmless; a row outside `0..count` is a `RangeError`. */
  kill(row: Row): void {
    if (!this.has(row)) throw this.noSuchRow(row);
    if (this.rowStates[row] !== ROW_ALIVE) return;
    this.rowStates[row] = ROW_KILLED;
    this.killedRows[this.words[KILL_COUNT]++] = row;
  }

  /** Kills the first `count` of `rows`, or none if one of them is outside `0..count`. */
  killMany(rows: Int32Array, count: number): void {
    requireRowList(this.label, rows, count);
    const { rowStates, killedRows, words, endRow } = this;
    let killCount = words[KILL_COUNT];
    for (let index = 0; index < count; index++) {
      const row = rows[index];
      if (row >>> 0 >= endRow) {
        while (killCount > words[KILL_COUNT]) rowStates[killedRows[--killCount]] = ROW_ALIVE;
        throw this.noSuchRow(row);
      }
      if (rowStates[row] !== ROW_ALIVE) continue;
      rowStates[row] = ROW_KILLED;
      killedRows[killCount++] = row;
    }
    words[KILL_COUNT] = killCount;
  }

  /** False for a killed row, and for one outside `0..count`. */
  isAlive(row: Row): boolean {
    if (this.has(row)) return this.rowStates[row] === ROW_ALIVE;
    this.requireLive();
    return false;
  }

  /** The row's identity, which outlives sweeps, or `NO_HANDLE` for a killed row. It changes nothing. */
  handle(row: Row): Handle {
    if (!this.has(row)) throw this.noSuchRow(row);
    return this.rowStates[row] === ROW_ALIVE ? (this.handles.byRow[row] as Handle) : NO_HANDLE;
  }

  /** Where a handle's row is now, or `NONE` once it was killed. One that a `Float32Array` has rounded is a `RangeError`. */
  rowOf(handle: Handle): number {
    const row = this.handles.rowOf(handle, this.words[COUNT]);
    if (row >= 0) return this.rowStates[row] === ROW_ALIVE ? row : NONE;
    this.requireLive();
    return NONE;
  }

  /** Closes the gaps, which invalidates every row number but no live handle. `endTick()` calls it. */
  sweep(): void {
    this.lifetime.requireLive();
    this.handles.noteBuilt();
    const { liveCount } = this;
    if (liveCount === this.endRow) return;
    if (!this.closeGaps(this)) throw this.damaged();
    this.setCount(liveCount);
  }

  /** Removes every row at once, and kills their handles. */
  clear(): void {
    this.requireLive();
    this.rowStates.fill(ROW_ALIVE, 0, this.endRow);
    this.setCount(0);
  }

  /** In checked mode, throws `MemoryCorruptionError` after a write to a row at or past `count`. `endTick()` calls it. */
  check(): void {
    this.lifetime.requireLive();
    this.guard?.inspect(this.endRow, this.capacity);
    this.guard?.report();
  }

  /** The live rows as new objects, as for `console.table`. */
  toObjects(): RowObject<Of>[] {
    this.requireLive();
    return rowObjects(this);
  }

  /** @internal Leaves `count` rows and no kills, after rows have moved. */
  setCount(count: number): void {
    this.notePeak(this.used);
    this.guard?.seal(count, this.count);
    this.words[COUNT] = count;
    this.words[KILL_COUNT] = 0;
    this.version = (this.version + 1) & MAX_SMALL_INTEGER;
  }

  protected override summarize(mostItems: number): object {
    return { name: this.name, capacity: this.capacity, ...summarizeRows(this, mostItems) };
  }

  private has(row: number): boolean {
    return row >>> 0 === row && row < this.words[COUNT];
  }

  /** Prepares `count` more rows, or counts a refusal. */
  private makeReady(count: number): boolean {
    this.lifetime.requireLive();
    const first = this.endRow;
    const end = first + count;
    if (end > this.capacity) {
      this.refusals++;
      return false;
    }
    if (end <= this.readyTo) return true;
    this.guard?.inspect(first, end);
    if (!this.guard) this.readyTo = Math.min(end + READY_AHEAD_ROWS, this.capacity);
    this.rowStates.fill(ROW_ALIVE, first, Math.max(end, this.readyTo));
    return true;
  }

  /** Swaps every view for an empty one, so that a game that keeps the pool does not keep the level's memory. */
  private dispose(): void {
    const { guard, columns, handles, storage } = this;
    guard?.inspect(this.used, this.capacity);
    this.notePeak(this.used);
    this.readyTo = 0;
    this.version++;
    emptyColumns(columns);
    const words = new Int32Array(POOL_WORDS);
    Object.assign(this, { words, rowStates: new Uint8Array(0), killedRows: new Int32Array(0), guard: undefined });
    handles.dispose();
    storage.dispose();
    guard?.report();
  }

  private requireLive(): void {
    this.lifetime.requireLive();
    this.arena.internals.requireAttached();
  }

  private damaged(): MemoryCorruptionError {
    this.requireLive();
    return new MemoryCorruptionError(
      `${this.label}: a stray write has damaged it. Use checked: true to find the write.`,
    );
  }

  private full(alternative: string, wanted: number): OutOfMemoryError {
    const { label, capacity, count, liveCount } = this;
    const room = wanted > 1 ? `, ${capacity - count} free, ${wanted} wanted` : '';
    const unswept = count > liveCount ? ` ${count - liveCount} killed rows await a sweep.` : '';
    return new OutOfMemoryError(
      `${label} is full (${capacity} rows${room}).${unswept} Raise its capacity, or call ${alternative}() to skip the spawn.`,
    );
  }

  private noSuchRow(row: number): RangeError {
    this.requireLive();
    return new RangeError(`${this.label} has no row ${row} (count is ${this.count}). Keep a handle across sweeps.`);
  }
}
