// What the bundler plugin writes beside a function. The two always come from one release.

import type { Name, Statement } from '../language/syntax.js';

/**
 * How an outside name may change.
 *
 * - `fixed`: a `const`.
 * - `steady`: an import or an enum's member, whose declaration the plugin cannot see. A number counts as a constant
 *   until it is seen to change.
 * - `changing`: any other.
 */
export type Stability = 'fixed' | 'steady' | 'changing';

/** A name or a path from outside the function, such as `WIDTH` or `scene.enemies`, and where it first appears. */
export interface Capture extends Name {
  readonly stability: Stability;
}

/** The part that is plain data. The tree has each capture as one name, dots and all. */
export interface FunctionTree {
  readonly parameters: readonly Name[];
  readonly body: Statement;
  readonly captures: readonly Capture[];
}

/** Closures over one capture, which keep their meaning when a minifier renames it. */
export type Access = readonly [
  get: () => unknown,
  /** Gives `a.b` for `a.b.c()` and `a.b.length`. */
  getHolder?: () => unknown,
];

export interface Description {
  readonly file: string;
  /** What the user's code calls the function, or its kernel. */
  readonly name?: string;
  /** A `FunctionTree` as JSON, in which each `at` is `[line, column]`. */
  readonly json: string;
  /** One for each capture. */
  readonly accesses: readonly Access[];
  /** Stores each capture that is not fixed at its place, unless that is `NONE`. Returning a float would box it. */
  store(values: Float64Array, places: Int32Array): void;
}

export function treeOf({ file, json }: Description): FunctionTree {
  return JSON.parse(json, (key, value) => (key === 'at' ? { file, line: value[0], column: value[1] } : value));
}

/** The code without its places, so that neither moving it nor formatting it changes its random numbers. */
export const codeOf = ({ json }: Description): string => json.replace(/"at":\[.*?\]|,"captures":.*/g, '');

/** Gives the description of each function that the plugin has read. */
export const describers = /* @__PURE__ */ new WeakMap<object, () => Description>();

/** The language's name for each function of `framemem/formulas`. */
export const builtInNames = /* @__PURE__ */ new WeakMap<object, string>();
