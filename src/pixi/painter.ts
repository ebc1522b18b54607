import type { State } from 'pixi.js';
import type { Rows } from '../core/index.js';
import type { Atlas } from './atlas.js';
import type { Batch } from './batch.js';
import type { RoleArrays } from './columns.js';

/** What a `PoolSprites` shows. All of its views of the table's memory are in here or in its painters. */
export interface Subject {
  readonly table: Rows;
  readonly arrays: RoleArrays;
  readonly batch: Batch;
  readonly atlas: Atlas;
}

/** Everything that one `PoolSprites` keeps on one renderer. */
export interface Painter {
  readonly state: State;
  /** Sizes its buffers to the prepared batch, uploads it and draws it. */
  paint(): void;
  destroy(): void;
}
