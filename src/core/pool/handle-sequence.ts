import { MAX_SMALL_INTEGER } from '../numbers.js';

// Literals, because unoptimised code would box a computed constant.
/**
 * Handles run from here to 2^30, where a 32-bit float can hold only multiples of `ROUNDING`. Those are never issued, so a
 * handle that went through a `Float32Array` is known for what it is.
 */
export const FIRST_HANDLE = 0x10000000;
export const ROUNDING = 32;
export const CYCLE = 0x30000000;
/** A sixth of the cycle. */
export const EPOCH = 0x8000000;
/** Four epochs. */
const LOOK_AHEAD = 0x20000000;

/** How far the cursor must move to get from one value to another. */
export const distance = (from: number, to: number): number => (to < from ? to - from + CYCLE : to - from);

/** Whether the cursor meets a value on its way from one to another. */
export const isBetween = (from: number, value: number, to: number): boolean =>
  distance(from, value) <= distance(from, to);

/** Whether the cursor will reach a value in this epoch or the next three. */
export const isComing = (cursor: number, handle: number): boolean =>
  handle !== cursor && distance(cursor, handle) < LOOK_AHEAD - (cursor % EPOCH);

// The words.
/** The last value that was issued. */
export const CURSOR = 0;
/** Where the cursor started, or 0 once it has gone most of the way round. */
export const START = 1;

/**
 * Issues handles in turn, round and round. On entering an epoch it notes which of the coming values rows still hold, and
 * later skips those. So a value comes back only once its row has been dead for three epochs, and a kill costs nothing.
 */
export class HandleSequence {
  /** The values to skip, the next one last. */
  skipped: number[] = [];
  /** Up to here the cursor meets no new epoch and nothing in `skipped`. 0 has it worked out again. */
  limit = 0;

  /** `held` gives the handles that rows hold. */
  constructor(
    public words: Int32Array,
    private readonly held: () => Int32Array,
  ) {}

  next(): number {
    const { words } = this;
    let handle = words[CURSOR] + 1;
    if (handle > this.limit) handle = this.after(handle - 1);
    else if ((handle & (ROUNDING - 1)) === 0) handle++;
    words[CURSOR] = handle;
    return handle;
  }

  /** Fills the elements `from..to` as `next` would. */
  fill(handles: Int32Array, from: number, to: number): void {
    for (let at = from; at < to; ) {
      let handle = this.next();
      const end = Math.min(to, at + 1 + Math.min(this.limit, handle | (ROUNDING - 1)) - handle);
      handles[at++] = handle;
      while (at < end) handles[at++] = ++handle;
      this.words[CURSOR] = handle;
    }
  }

  /** The first value after `previous` that may be issued. */
  private after(previous: number): number {
    let handle = previous;
    for (;;) {
      handle = handle >= FIRST_HANDLE && handle < MAX_SMALL_INTEGER ? handle + 1 : FIRST_HANDLE;
      const nextSkipped = this.skipped.length > 0 ? this.skipped[this.skipped.length - 1] : 0;
      if (handle % EPOCH === 0) this.enterEpoch(handle);
      else if (handle === nextSkipped) this.skipped.pop();
      else if (handle % ROUNDING !== 0) {
        this.limit = Math.min(handle | (EPOCH - 1), nextSkipped > handle ? nextSkipped - 2 : MAX_SMALL_INTEGER);
        return handle;
      }
    }
  }

  private enterEpoch(start: number): void {
    if (distance(this.words[START], start) > LOOK_AHEAD) this.words[START] = 0;
    const held = this.held().filter((handle) => handle > 0 && isComing(start, handle));
    this.skipped = skipOrder(start, [...this.skipped, ...held]);
  }
}

/** The values without repeats, in the order of `skipped` for a cursor. */
export const skipOrder = (cursor: number, handles: number[]): number[] =>
  [...new Set(handles)].sort((a, b) => distance(cursor, b) - distance(cursor, a));
