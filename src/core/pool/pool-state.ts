import type { HandleTable } from './handle-table.js';
import type { RowStorage } from './row-storage.js';

// A pool's words. Those of its handle table follow.
export const COUNT = 0;
export const KILL_COUNT = 1;
export const POOL_WORDS = 2;

/** A pool's bookkeeping, all of which lies in its arena. */
export interface PoolState {
  readonly words: Int32Array;
  readonly rowStates: Uint8Array;
  /** The rows that await the sweep, in the order of their deaths. */
  readonly killedRows: Int32Array;
  readonly storage: RowStorage;
  readonly handles: HandleTable;
}
