import type { Scripts } from '../sources/scripts.js';
import type { Weighted } from '../stacks.js';
import type { Sizes } from './sizes.js';

/** A stretch of the run, on this process's clock. */
export interface Window {
  fromMs: number;
  toMs: number;
}

export interface Pass extends Window {
  bytes: Weighted[];
}

/** A stretch with the heap sampler on, and one just before it without, for their CPU ticks to be compared. */
export interface SlowedPass extends Pass {
  plain: Window;
}

/** Bytes per second. A heap that shrinks counts as 0. */
export interface Growth {
  heap: number;
  buffers: number;
}

/** All that the passes saw of one thread. */
export interface Passes {
  sizes: Sizes;
  real: SlowedPass;
  uninlined: Pass;
  unoptimised: SlowedPass;
  buffers: Pass;
  growth: Growth;
  /** Bytes per second. */
  survivors: Weighted[];
  scripts: Scripts;
}
