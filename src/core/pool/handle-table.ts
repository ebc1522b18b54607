import type { Arena } from '../arena/arena.js';
import { hashOf, MAX_SMALL_INTEGER, NONE, SMALL_INTEGER_LIMIT, scatter } from '../numbers.js';
import type { Handle } from './handle.js';

/**
 * Handles run from here to 2^30, where a 32-bit float can hold only multiples of `ROUNDING`. Those are never issued, so a
 * handle that went through a `Float32Array` is known for what it is.
 */
export const FIRST_HANDLE = 2 ** 28;
export const ROUNDING = 32;
const CYCLE = SMALL_INTEGER_LIMIT - FIRST_HANDLE;
/** When a handle has lived while the cursor moved this far, the cursor may soon come round to it. */
const OLD_AGE = 2 ** 27;
export const MIN_SLOTS = 64;

// The table's words.
/** The last value that was tried. */
export const CURSOR = 0;
/** Rows from here on have no handle, whatever their memory holds. */
export const END_ROW = 1;
/** 0 until the first handle. Then a power of two, and at least twice `END_ROW`. */
export const SLOT_COUNT = 2;
/** Differs from the object's own copy if the arena's bytes were replaced. */
export const STAMP = 3;
export const HANDLE_WORDS = 4;

export const mostSlots = (capacity: number): number => 4 * capacity + MIN_SLOTS;

/**
 * Gives rows handles, and finds a handle's row. Its state is in the arena: each row's handle, and four words.
 *
 * A cursor issues values in turn, and skips one whose low bits, its slot, are a live handle's. At most half of the slots
 * are taken, so a value comes back only after more than 2^28 others. No handle depends on the table's capacity.
 */
export class HandleTable {
  /** Old handles that have died, which the cursor skips once. */
  readonly retired = new Set<number>();
  /** By slot, the row that took it last. An index that can be made again from `handles`, and grows with use. */
  private rowsBySlot = new Int32Array(0);
  private slotMask = 0;
  private stamp = 0;

  /** `handles` has an element for each row, and `words` has `HANDLE_WORDS`. Neither needs to be zeroed. */
  constructor(
    arena: Arena,
    private readonly owner: string,
    public handles: Int32Array,
    public words: Int32Array,
  ) {
    const start = scatter(hashOf(arena.name + owner) + ++arena.internals.handleTables);
    words.set([FIRST_HANDLE + Math.floor((start / SMALL_INTEGER_LIMIT) * CYCLE), 0, 0, NONE]);
  }

  get isEmpty(): boolean {
    return this.words[END_ROW] === 0;
  }

  /** The row's handle, which is issued on the first call. */
  handleOf(row: number): Handle {
    const { handles, words } = this;
    if (row < words[END_ROW] && handles[row] !== 0) return handles[row] as Handle;
    for (let next = Math.max(words[END_ROW], 0); next <= row; words[END_ROW] = ++next) handles[next] = 0;
    if (words[STAMP] !== this.stamp || 2 * words[END_ROW] > this.slotMask + 1) this.index();
    let handle = words[CURSOR];
    do handle = handle >= FIRST_HANDLE && handle < MAX_SMALL_INTEGER ? handle + 1 : FIRST_HANDLE;
    while ((this.retired.size > 0 && this.retired.delete(handle)) || handle % ROUNDING === 0 || this.isTaken(handle));
    words[CURSOR] = handle;
    this.assign(row, handle);
    return handle as Handle;
  }

  /** A handle's row, or `NONE`. Throws a `RangeError` for a handle that a 32-bit float has rounded. */
  rowOf(handle: Handle): number {
    if (handle >= FIRST_HANDLE && handle <= SMALL_INTEGER_LIMIT && (handle & (ROUNDING - 1)) === 0) {
      throw new RangeError(
        `${this.owner}: the handle ${handle} was rounded to a 32-bit float. Keep handles in a HandleArray column.`,
      );
    }
    if (this.isEmpty) return NONE;
    if (this.words[STAMP] !== this.stamp) this.index();
    const row = this.rowsBySlot[handle & this.slotMask];
    return row < this.words[END_ROW] && handle !== 0 && this.handles[row] === handle ? row : NONE;
  }

  release(row: number): void {
    const { handles, words } = this;
    if (row >= words[END_ROW] || handles[row] === 0) return;
    const age = words[CURSOR] - handles[row];
    if ((age < 0 ? age + CYCLE : age) >= OLD_AGE) this.retired.add(handles[row]);
    handles[row] = 0;
  }

  /** `to` must be below `from`, and have no handle. */
  move(from: number, to: number): void {
    const { handles, words } = this;
    if (from >= words[END_ROW] || handles[from] === 0) return;
    if (words[STAMP] !== this.stamp) this.index();
    this.assign(to, handles[from]);
    handles[from] = 0;
  }

  /** Forgets the rows from `endRow` on, which must have no handles. */
  shrinkTo(endRow: number): void {
    if (endRow < this.words[END_ROW]) this.words[END_ROW] = endRow;
  }

  /** Lets go of the arena's memory. */
  dispose(): void {
    this.handles = this.rowsBySlot = new Int32Array(0);
    this.words = new Int32Array(HANDLE_WORDS);
  }

  private isTaken(handle: number): boolean {
    const row = this.rowsBySlot[handle & this.slotMask];
    const holder = row < this.words[END_ROW] ? this.handles[row] : 0;
    return holder !== 0 && ((holder ^ handle) & this.slotMask) === 0;
  }

  private assign(row: number, handle: number): void {
    this.handles[row] = handle;
    this.rowsBySlot[handle & this.slotMask] = row;
    this.restamp();
  }

  private restamp(): void {
    this.words[STAMP] = this.stamp = (this.stamp + 1) & MAX_SMALL_INTEGER;
  }

  /** Makes the index from the arena's state. The bounds hold whatever a stray write has put in the words. */
  private index(): void {
    const { handles, words } = this;
    const endRow = Math.min(words[END_ROW], handles.length);
    const wanted = Math.max(2 * endRow, Math.min(words[SLOT_COUNT], mostSlots(handles.length)));
    let slots = MIN_SLOTS;
    while (slots < wanted) slots *= 2;
    if (slots > this.rowsBySlot.length) this.rowsBySlot = new Int32Array(slots);
    words[SLOT_COUNT] = slots;
    this.slotMask = slots - 1;
    for (let row = 0; row < endRow; row++) if (handles[row] !== 0) this.rowsBySlot[handles[row] & this.slotMask] = row;
    this.restamp();
  }
}
