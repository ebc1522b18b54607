import type { Lifetime } from '../arena/lifetime.js';
import { callApart } from '../call-apart.js';
import { List } from '../containers/list.js';
import { LifetimeError, requireInstance } from '../errors.js';
import { requireKnownOptions, suggestName } from '../options.js';
import { requireRows } from '../pool/require-rows.js';
import type { Rows } from '../pool/rows.js';
import type { Schema } from '../pool/schema.js';
import type { TypedArray } from '../typed-arrays.js';
import type { GridAnswer } from './answer.js';
import { PROBE_DISTANCE, PROBE_X, PROBE_Y, probe } from './probe.js';
import { Search } from './search.js';
import { Slots } from './slots.js';

export interface GridOptions<Of extends Schema = Schema> {
  /** The names of the position's columns. */
  x: keyof Of & string;
  y: keyof Of & string;
  /** With this column, rows are circles, and distances are measured between their edges. */
  radius?: keyof Of & string;
  /** It changes speed and order, never what is found. Best at the usual distance between the centres of a close pair. */
  cellSize: number;
}

// Within these, the farthest cell is a 32-bit float, and no square of a distance that matters overflows or vanishes.
const SMALLEST_CELL = 1e-20;
const LARGEST_CELL = 1e20;

/** Reading the property would box it, until V8 has optimised the query. */
const ANY_DISTANCE = Number.POSITIVE_INFINITY;

/**
 * Finds the rows of a table that are near a point or near each other, in a world without bounds. Answers are those of
 * testing every live row, at the positions of the last `rebuild()`. No call makes garbage once warm.
 *
 * A query replaces the content of a list, or the start of an array. If the answer does not fit, it throws
 * `OutOfMemoryError` and leaves them as they were. After rows have moved (a sweep, a clear, a restore), it
 * throws `LifetimeError` until the next `rebuild()`.
 */
export class Grid<Of extends Schema = Schema> {
  /** @internal All that points into the arena. It is dropped at the end, so that a kept grid keeps no level's memory. */
  search: Search | undefined;
  private readonly label: string;
  private readonly lifetimes: Lifetime[];
  private readonly callArguments: unknown[] = [undefined, undefined, undefined];
  /** The table's `rowVersion` at the last rebuild. */
  private builtAt: number | undefined = undefined;

  /** Takes at most 46 bytes for each row of the table's capacity from its arena, or 74 unless all columns are Float32Array. */
  constructor(table: Rows<Of>, options: GridOptions<Of>) {
    requireRows('Grid', table);
    this.label = `The grid of ${table.label}`;
    requireKnownOptions(this.label, options, ['x', 'y', 'radius', 'cellSize']);
    const { cellSize } = options;
    if (typeof cellSize !== 'number' || !(cellSize >= SMALLEST_CELL && cellSize <= LARGEST_CELL)) {
      throw new RangeError(
        `${this.label}: cellSize must be a number from ${SMALLEST_CELL} to ${LARGEST_CELL}, not ${cellSize}.`,
      );
    }
    const x = this.columnOf(table, 'x', options.x);
    const y = this.columnOf(table, 'y', options.y);
    const radius = options.radius === undefined ? undefined : this.columnOf(table, 'radius', options.radius);
    const slots = new Slots(this.label, table, { x, y, radius }, cellSize);
    this.search = new Search(slots);
    this.lifetimes = [table.lifetime, slots.lifetime];
    this.endWith(table.lifetime, slots.lifetime);
  }

  get [Symbol.toStringTag](): string {
    return 'Grid';
  }

  /** Copies the live rows' positions as they are now. Call it once a tick, after moving. */
  rebuild(): void {
    this.run(this.build);
  }

  /** Fills `rows` with those at most `distance` from a point, and returns their count. */
  within(x: number, y: number, distance: number, rows: GridAnswer): number {
    if (typeof distance !== 'number') throw this.notADistance();
    probe[PROBE_X] = x;
    probe[PROBE_Y] = y;
    probe[PROBE_DISTANCE] = distance;
    return this.run(this.findWithin, rows);
  }

  /** The nearest row at most `maxDistance` from a point, or `NONE`. Of equally near rows, the lowest. */
  nearest(x: number, y: number, maxDistance: number = ANY_DISTANCE): number {
    if (typeof maxDistance !== 'number') throw this.notADistance();
    probe[PROBE_X] = x;
    probe[PROBE_Y] = y;
    probe[PROBE_DISTANCE] = maxDistance;
    return this.run(this.findNearest);
  }

  /** Finds each pair of rows at most `distance` apart, once. Pair `i` is element `i` of both answers. Returns the count. */
  pairs(distance: number, first: GridAnswer, second: GridAnswer): number {
    if (typeof distance !== 'number') throw this.notADistance();
    probe[PROBE_DISTANCE] = distance;
    return this.run(this.findPairs, first, second);
  }

  /** Like `pairs`, for each row of this grid with each row of `other`. */
  pairsWith<Other extends Schema>(other: Grid<Other>, distance: number, mine: GridAnswer, theirs: GridAnswer): number {
    if (typeof distance !== 'number') throw this.notADistance();
    probe[PROBE_DISTANCE] = distance;
    return this.run(this.findPairsWith, mine, theirs, other);
  }

  /** Leaves V8 room to inline each short query into the game's code. Only then are the query's floats not boxed. */
  private run<A, B, C, Result>(method: (a: A, b: B, c: C) => Result, a?: A, b?: B, c?: C): Result {
    const { callArguments } = this;
    callArguments[0] = a;
    callArguments[1] = b;
    callArguments[2] = c;
    return callApart(method, this, callArguments as [A, B, C]);
  }

  private build(): void {
    const search = this.liveSearch();
    search.rebuild();
    this.builtAt = search.slots.capture.table.rowVersion;
  }

  private findWithin(rows: GridAnswer): number {
    return this.searchInto(rows).within(rows);
  }

  private findNearest(): number {
    return this.currentSearch().nearest();
  }

  private findPairs(first: GridAnswer, second: GridAnswer): number {
    return this.searchIntoBoth(first, second).pairs(first, second);
  }

  private findPairsWith<Other extends Schema>(mine: GridAnswer, theirs: GridAnswer, other: Grid<Other>): number {
    if (!(other instanceof Grid)) requireInstance(this.label, other, Grid, 'Grid', 'another Grid for pairsWith()');
    return this.searchIntoBoth(mine, theirs).pairsWith(other.currentSearch(), mine, theirs);
  }

  private notADistance(): TypeError {
    return new TypeError(`${this.label}: the distance must be a number.`);
  }

  private searchIntoBoth(first: GridAnswer, second: GridAnswer): Search {
    this.requireAnswer(first);
    if (first === second)
      throw new TypeError(`${this.label} needs two different lists or arrays, one for each row of a pair.`);
    return this.searchInto(second);
  }

  private searchInto(answer: GridAnswer): Search {
    this.requireAnswer(answer);
    return this.currentSearch();
  }

  private requireAnswer(answer: GridAnswer): void {
    if (answer instanceof Int32Array || (answer instanceof List && answer.type === Int32Array)) return;
    throw new TypeError(
      `${this.label} needs a List of Int32Array for its answer, such as new List(Int32Array, memory.frame), or an Int32Array.`,
    );
  }

  private currentSearch(): Search {
    const search = this.liveSearch();
    if (this.builtAt === search.slots.capture.table.rowVersion) return search;
    const cause =
      this.builtAt === undefined ? 'was never built' : 'is out of date: a sweep, clear or restore moved rows';
    throw new LifetimeError(`${this.label} ${cause}. Call rebuild() first.`);
  }

  private liveSearch(): Search {
    if (!this.search) for (const lifetime of this.lifetimes) lifetime.requireLive();
    return this.search as Search;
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
      this.search = undefined;
      this.callArguments.fill(undefined);
    };
    ownLifetime.onEnd(release);
    ownLifetime.onEnd(tableLifetime.onEnd(release));
  }
}
