// What the bundler plugin writes beside a function.

import type { PackedTree } from './packing.js';

/** Closures over one capture, which keep their meaning when a minifier renames it. */
export type Access = readonly [
  get: () => unknown,
  /** Gives `a.b` for `a.b.c()` and `a.b.length`. */
  getHolder?: () => unknown,
];

export interface Description extends PackedTree {
  readonly file: string;
  /** What the user's code calls the function, or its kernel. */
  readonly name?: string;
  /** One for each capture. */
  readonly accesses: readonly Access[];
  /** Stores each capture that is not fixed at its place, unless that is `NONE`. Returning a float would box it. */
  store(values: Float64Array, places: Int32Array): void;
}

/** Gives the description of each function that the plugin has read. */
export const describers = /* @__PURE__ */ new WeakMap<object, () => Description>();

/** The language's name for each function of `framemem/formulas`. */
export const builtInNames = /* @__PURE__ */ new WeakMap<object, string>();
