import { NONE, SMALL_INTEGER_LIMIT, scatter } from '../numbers.js';
import type { Handle } from './handle.js';

const HANDLE_MASK = SMALL_INTEGER_LIMIT - 1;

let tablesMade = 0;

/**
 * Maps handles to rows. A handle's low bits are its slot, and its high bits count that slot's uses.
 *
 * Slots are taken in turn, and there are at least twice as many as rows. So each lap issues at least half as many
 * handles as there are slots, and a value comes back only after about 2^29 others, however full the pool is.
 */
export class HandleTable {
  /** 0 for a row without a handle. */
  private readonly handles: Int32Array;
  /** Row + 1 while taken, the negated last handle once freed, and 0 if never used. */
  private readonly slots: Int32Array;
  private readonly slotMask: number;
  private cursor = scatter(++tablesMade);

  constructor(capacity: number) {
    this.handles = new Int32Array(capacity);
    this.slots = new Int32Array(4 << (31 - Math.clz32(capacity | 1)));
    this.slotMask = this.slots.length - 1;
  }

  /** The row's handle, which is issued on the first call. */
  handleOf(row: number): Handle {
    const { handles, slots, slotMask } = this;
    while (handles[row] === 0) {
      this.cursor = (this.cursor + 1) & HANDLE_MASK;
      const slot = this.cursor & slotMask;
      const state = slots[slot];
      if (state > 0) continue;
      const handle = state === 0 ? this.cursor : (slots.length - state) & HANDLE_MASK;
      handles[row] = handle || slots.length;
      slots[slot] = row + 1;
    }
    return handles[row] as Handle;
  }

  rowOf(handle: Handle): number {
    const row = this.slots[handle & this.slotMask] - 1;
    return row >= 0 && this.handles[row] === handle ? row : NONE;
  }

  release(row: number): void {
    const handle = this.handles[row];
    if (handle === 0) return;
    this.slots[handle & this.slotMask] = -handle;
    this.handles[row] = 0;
  }

  /** `to` must have no handle. */
  move(from: number, to: number): void {
    const handle = this.handles[from];
    if (handle === 0) return;
    this.slots[handle & this.slotMask] = to + 1;
    this.handles[to] = handle;
    this.handles[from] = 0;
  }
}
