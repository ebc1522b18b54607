import type { State } from 'pixi.js';
import type { Batch } from '../draw/batch.js';
import type { Atlas } from './atlas.js';

/** What a `PoolSprites` shows. All of its views of the tables' memory are in here or in its painters. */
export interface Subject {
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
