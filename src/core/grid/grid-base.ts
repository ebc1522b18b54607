import type { Lifetime } from '../arena/lifetime.js';
import { List } from '../containers/list.js';
import { LifetimeError, requireInstance } from '../errors.js';
import { Inspectable } from '../inspectable.js';
import { NONE } from '../numbers.js';
import { requireKnownOptions, suggestName } from '../options.js';
import { requireRows } from '../pool/require-rows.js';
import type { Rows } from '../pool/rows.js';
import type { Schema } from '../pool/schema.js';
import type { SortedRows, SpatialIndex } from '../sorted-rows.js';
import type { TypedArray } from '../typed-arrays.js';
import type { GridAnswer } from './answer.js';
import { CellIndex } from './cell-index.js';
import { type AcceptRow, Shortlist } from './shortlist.js';
import type { KernelModule } from './simd/module.js';
import { HEADER_FLOATS, Slots } from './slots.js';

export interface GridOptions<Of extends Schema = Schema> {
  /** The names of the position's columns. */
  x: keyof Of & string;
  y: keyof Of & string;
  /** With this column, rows are circles or spheres, and distances are measured between their edges. */
  radius?: keyof Of & string;
  /** It changes speed and order, never what is found. Best at the usual distance between the centres of a close pair. */
  cellSize: number;
}

// Within these, the farthest cell is a 32-bit float, and no square of a distance that matters overflows or vanishes.
const SMALLEST_CELL = 1e-20;
const LARGEST_CELL = 1e20;

/** Reading the property would box it, until V8 has optimised the query. */
export const ANY_DISTANCE = Number.POSITIVE_INFINITY;

/**
 * V8 boxes a computed float to pass it, unless it inlines the call, and its middle tier inlines at most 100 bytes of
 * bytecode. So a public query only stores its floats, at the literal indices that `QUERY_X` and its kin name, and calls one
 * of these methods. Each is put behind a proxy, which V8 does not inline through.
 */
const NEVER_INLINED = ['findWithin', 'findAlong', 'findNearest', 'findPairs', 'findPairsWith'] as const;

/** What `Grid` and `Grid3D` share: all but the calls that take a position. */
export abstract class GridBase<Of extends Schema = Schema> extends Inspectable implements SpatialIndex {
  /** @internal Where a call stores its floats. */
  protected query: Float64Array;
  /** All that points into the arena. It is dropped at the end, so that a kept grid keeps no level's memory. */
  private index: CellIndex | undefined;
  private readonly label: string;
  private readonly settings: object;
  private readonly lifetimes: Lifetime[];
  private readonly shortlist = new Shortlist();
  /** The table's `rowVersion` at the last rebuild. */
  private builtAt: number | undefined = undefined;

  /** @internal */
  constructor(table: Rows<Of>, options: GridOptions<Of> & { z?: string }, axes: 2 | 3, module: KernelModule) {
    super();
    requireRows(axes === 3 ? 'Grid3D' : 'Grid', table);
    this.label = `The grid of ${table.label}`;
    if (axes === 2 && options?.z !== undefined) throw new TypeError(`${this.label} has two axes. For z, use Grid3D.`);
    requireKnownOptions(this.label, options, ['x', 'y', ...(axes === 3 ? (['z'] as const) : []), 'radius', 'cellSize']);
    const { cellSize } = options;
    if (typeof cellSize !== 'number' || !(cellSize >= SMALLEST_CELL && cellSize <= LARGEST_CELL)) {
      throw new RangeError(
        `${this.label}: cellSize must be a number from ${SMALLEST_CELL} to ${LARGEST_CELL}, not ${cellSize}.`,
      );
    }
    const sources = {
      x: this.columnOf(table, 'x', options.x),
      y: this.columnOf(table, 'y', options.y),
      z: axes === 3 ? this.columnOf(table, 'z', options.z as string) : undefined,
      radius: options.radius === undefined ? undefined : this.columnOf(table, 'radius', options.radius),
    };
    this.settings = { table: table.label, ...options };
    const slots = new Slots(this.label, table, sources, cellSize);
    this.index = new CellIndex(slots, module);
    this.query = this.index.query;
    this.lifetimes = [table.lifetime, slots.lifetime];
    for (const name of NEVER_INLINED) this[name] = new Proxy(this[name], {}) as never;
    this.endWith(table.lifetime, slots.lifetime);
  }

  /** What runs the queries. A rebuild picks `'javascript'` if a value does not fit a 32-bit float. */
  get backend(): 'simd' | 'javascript' {
    return this.liveIndex().backend;
  }

  /** Sorts the live rows by their positions as they are now. Call it once a tick, after moving. */
  rebuild(): void {
    const index = this.liveIndex();
    index.rebuild();
    this.builtAt = index.table.rowVersion;
  }

  /** Finds each pair of rows at most `distance` apart, once. Pair `i` is element `i` of both answers. Returns the count. */
  pairs(distance: number, first: GridAnswer, second: GridAnswer): number {
    if (typeof distance !== 'number') this.refuseArgument();
    this.query[6] = distance;
    return this.findPairs(first, second);
  }

  protected summarize(): object {
    const { index, settings } = this;
    if (!index) return { ...settings, disposed: true };
    return { ...settings, backend: index.backend, needsRebuild: this.builtAt !== index.table.rowVersion };
  }

  /** @internal */
  protected findPairsWith(other: GridBase, mine: GridAnswer, theirs: GridAnswer): number {
    if (!(other instanceof GridBase)) {
      const kind = this[Symbol.toStringTag];
      requireInstance(this.label, other, GridBase, kind, `another ${kind} for pairsWith()`);
    }
    this.requireAnswers(mine, theirs);
    const index = this.builtIndex();
    const otherIndex = other.builtIndex();
    if (index.axes !== otherIndex.axes) throw new TypeError(`${this.label}: a Grid and a Grid3D have no pairs.`);
    return index.pairsWith(otherIndex, mine, theirs);
  }

  /** @internal */
  sortedRows(): SortedRows {
    return this.liveIndex();
  }

  /** @internal */
  requireBuilt(): void {
    this.builtIndex();
  }

  /** @internal */
  protected findWithin(rows: GridAnswer): number {
    this.requireAnswer(rows);
    const index = this.builtIndex();
    return index.deliver(index.search.within(), rows);
  }

  /** @internal */
  protected findAlong(rows: GridAnswer): number {
    this.requireAnswer(rows);
    const index = this.builtIndex();
    const count = index.along();
    if (count === NONE) throw new RangeError(`${this.label}: along() needs a segment of finite length.`);
    return index.deliver(count, rows);
  }

  /** @internal */
  protected findNearest(accept: AcceptRow | undefined): number {
    const index = this.builtIndex();
    if (typeof accept === 'function') return this.shortlist.firstAccepted(this, index, accept);
    if (accept !== undefined) throw new TypeError(`${this.label}: accept must be a function that takes a row.`);
    const slot = index.nearest(NONE);
    return slot === NONE ? NONE : index.rows[slot];
  }

  /** @internal */
  protected refuseArgument(): never {
    throw new TypeError(`${this.label}: each coordinate and the distance must be a number.`);
  }

  private findPairs(first: GridAnswer, second: GridAnswer): number {
    this.requireAnswers(first, second);
    return this.builtIndex().findPairs(undefined, first, second);
  }

  private requireAnswers(first: GridAnswer, second: GridAnswer): void {
    this.requireAnswer(first);
    this.requireAnswer(second);
    if (first !== second) return;
    throw new TypeError(`${this.label} needs two different lists or arrays, one for each row of a pair.`);
  }

  private requireAnswer(answer: GridAnswer): void {
    if (answer instanceof Int32Array || (answer instanceof List && answer.type === Int32Array)) return;
    throw new TypeError(
      `${this.label} needs a List of Int32Array for its answer, such as new List(Int32Array, memory.frame), or an Int32Array.`,
    );
  }

  private builtIndex(): CellIndex {
    const index = this.liveIndex();
    if (this.builtAt === index.table.rowVersion) return index;
    const cause =
      this.builtAt === undefined ? 'was never built' : 'is out of date: a sweep, clear or restore moved rows';
    throw new LifetimeError(`${this.label} ${cause}. Call rebuild() first.`);
  }

  private liveIndex(): CellIndex {
    if (!this.index) for (const lifetime of this.lifetimes) lifetime.requireLive();
    return this.index as CellIndex;
  }

  private columnOf(table: Rows, option: string, name: string): TypedArray {
    const names = Object.keys(table.columns);
    if (names.includes(name)) return table.columns[name];
    const problem =
      typeof name === 'string'
        ? `there is no column "${name}". ${suggestName(name, names)}`
        : `${option} must be the name of a column: ${names.join(', ')}.`;
    throw new TypeError(`${this.label}: ${problem}`);
  }

  private endWith(tableLifetime: Lifetime, ownLifetime: Lifetime): void {
    const release = (): void => {
      this.index = undefined;
      // A call stores its floats before it learns of the end, and the old memory may be another's by then.
      this.query = new Float64Array(HEADER_FLOATS);
    };
    ownLifetime.onEnd(release);
    ownLifetime.onEnd(tableLifetime.onEnd(release));
  }
}
