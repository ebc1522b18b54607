import type { Rows } from '../core/index.js';
import type { RoleArrays } from './roles.js';

/** One table as an adapter draws it. */
export interface DrawnTable {
  readonly table: Rows;
  readonly arrays: RoleArrays;
  /** Where its frames lie among those of all the tables in the draw. */
  readonly firstFrame: number;
  readonly frameCount: number;
}

/** Calls `end` when the first of the tables dies. Returns the call that cancels it. */
export function onFirstEnd(tables: readonly Rows[], end: () => void): () => void {
  const cancels = tables.map(({ lifetime }) => lifetime.onEnd(end));
  return () => {
    for (const cancel of cancels) cancel();
  };
}
