import type { State } from 'pixi.js';
import type { Pool } from '../core/index.js';
import type { Atlas } from './atlas.js';
import type { RoleArrays } from './columns.js';

/** What a `PoolSprites` shows. */
export interface Subject {
  readonly pool: Pool;
  readonly arrays: RoleArrays;
  readonly atlas: Atlas;
}

/** Everything that one `PoolSprites` keeps on one renderer. */
export interface Painter {
  readonly state: State;
  /** Uploads the rows in use and draws them. */
  paint(): void;
  destroy(): void;
}
