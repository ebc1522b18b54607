import type { Arena } from '../arena/arena.js';
import { LifetimeError } from '../errors.js';
import { hashOf, MAX_SMALL_INTEGER, NONE, SMALL_INTEGER_LIMIT, scatter } from '../numbers.js';
import type { Handle } from './handle.js';
import { HandleIndex } from './handle-index.js';
import { CURSOR, CYCLE, FIRST_HANDLE, HandleSequence, isBetween, ROUNDING, START } from './handle-sequence.js';

/** After the sequence's words: how many sweeps have moved handles. */
const SWEEPS = 2;
/** One is spare: the size of what a pool claims is part of the snapshot format. */
export const HANDLE_WORDS = 4;

/** Handles that the building of some level issued, and where the cursor started in a numbering that has replaced theirs. */
export type ForeignRange = readonly [start: number, from: number, to: number];

/** Each row's identity. A row gets its handle at its spawn and carries it when it moves, so asking for one changes nothing. */
export class HandleTable {
  readonly sequence: HandleSequence;
  index = new HandleIndex();
  /** Where the cursor stood before and after the level was built. Bytes replace the cursor, and leave these. */
  readonly buildStart: number;
  buildEnd = 0;
  /** Loads add to these, by replacing the array. */
  foreign: readonly ForeignRange[] = [];
  /** The words as they were when the index was last brought up to date. */
  private indexedCursor = 0;
  private indexedSweeps = 0;

  /** `byRow` has an element for each row, of which `countRows()` are in use. It need not be zeroed. */
  constructor(
    arena: Arena,
    readonly owner: string,
    public byRow: Int32Array,
    words: Int32Array,
    readonly countRows: () => number,
  ) {
    // Half a cycle from the handles in format 1, whose order was not that of the spawns, so that none is taken for one of those.
    const seed = scatter(hashOf(arena.name + owner) + ++arena.internals.handleTables) ^ 0x20000000;
    this.buildStart = FIRST_HANDLE + Math.floor((seed / SMALL_INTEGER_LIMIT) * CYCLE);
    this.sequence = new HandleSequence(words.fill(this.buildStart), () => this.byRow.subarray(0, countRows()));
  }

  /** Gives a row a new handle. */
  issue(row: number): void {
    const isIndexed = this.index.room > 0 && this.isIndexed;
    this.byRow[row] = this.sequence.next();
    if (isIndexed) this.addToIndex(row);
  }

  issueMany(from: number, to: number): void {
    const { isIndexed } = this;
    this.sequence.fill(this.byRow, from, to);
    for (let row = from; isIndexed && row < to && this.index.room > 0; row++) this.addToIndex(row);
  }

  /** Called after a sweep has moved handles to the first `count` of `rows`, or without them, to any rows. */
  noteMoves(rows?: Int32Array, count = 0): void {
    const { isIndexed, index } = this;
    const { words } = this.sequence;
    words[SWEEPS] = (words[SWEEPS] + 1) & MAX_SMALL_INTEGER;
    if (!rows || !isIndexed || count >= index.room) index.room = 0;
    else for (let move = 0; move < count; move++) this.addToIndex(rows[move]);
    this.indexedSweeps = words[SWEEPS];
  }

  /** A handle's row among the first `count`, which may be a killed one, or `NONE`. */
  rowOf(handle: Handle, count: number): number {
    // Even an outdated index finds only rows that hold the handle.
    const row = this.index.find(this.byRow, handle);
    return row >= 0 && row < count && handle !== 0 ? row : this.confirmMiss(handle, count);
  }

  /** The first sweep or load ends the building of the level. */
  noteBuilt(): void {
    this.buildEnd ||= this.sequence.words[CURSOR];
  }

  get built(): [from: number, to: number] {
    return [this.buildStart, this.buildEnd || this.sequence.words[CURSOR]];
  }

  /** Lets go of the arena's memory. */
  dispose(): void {
    this.byRow = new Int32Array(0);
    this.sequence.words = new Int32Array(HANDLE_WORDS);
    this.index = new HandleIndex();
  }

  /** The index is on the heap, so it is outdated if the arena's bytes were replaced. */
  private get isIndexed(): boolean {
    const { words } = this.sequence;
    return this.index.room > 0 && words[CURSOR] === this.indexedCursor && words[SWEEPS] === this.indexedSweeps;
  }

  private addToIndex(row: number): void {
    this.index.add(this.byRow[row], row);
    this.indexedCursor = this.sequence.words[CURSOR];
  }

  private buildIndex(): void {
    this.index.build(this.byRow, Math.min(this.countRows(), this.byRow.length));
    this.indexedCursor = this.sequence.words[CURSOR];
    this.indexedSweeps = this.sequence.words[SWEEPS];
  }

  private confirmMiss(handle: number, count: number): number {
    if (!(handle >= FIRST_HANDLE && handle - 1 <= MAX_SMALL_INTEGER)) return NONE;
    if ((handle & (ROUNDING - 1)) === 0) {
      throw new RangeError(
        `${this.owner}: the handle ${handle} was rounded to a 32-bit float. Keep handles in a HandleArray column.`,
      );
    }
    if (!this.isIndexed) {
      this.buildIndex();
      const row = this.index.find(this.byRow, handle);
      if (row >= 0 && row < count) return row;
    }
    if (!this.isNumberedOtherwise(handle)) return NONE;
    throw new LifetimeError(
      `${this.owner}: that handle was taken as a level was built, and the loaded bytes number its rows differently. ` +
        'Take it after restore(), or save both this pool and the column that holds it.',
    );
  }

  /** Such a handle's row may well be in the loaded game, under another handle, so `NONE` would be a wrong answer. */
  private isNumberedOtherwise(handle: number): boolean {
    const { foreign } = this;
    const { words } = this.sequence;
    const start = words[START];
    if (start === 0 || isBetween(start, handle, words[CURSOR])) return false;
    for (let at = 0; at < foreign.length; at++) {
      if (foreign[at][0] === start && isBetween(foreign[at][1], handle, foreign[at][2])) return true;
    }
    return false;
  }
}
