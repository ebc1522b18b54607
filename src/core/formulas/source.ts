import type { Surroundings } from './language/check.js';
import type { FormulaTree } from './language/syntax.js';

/** Follows the names that a typed function takes from around it, from call to call. */
export interface Outside {
  /** The numbers that are read at each call. They come after the parameters, as if they were arguments. */
  readonly names: readonly string[];
  /** After `read`, the arguments and then those numbers. */
  readonly values: Float64Array;
  /** False if a constant has changed, or a boolean has become a number. The source must then be read again. */
  read(argumentValues: Float64Array): boolean;
}

export interface Reading extends Pick<Surroundings, 'uses' | 'scope'> {
  readonly tree: FormulaTree;
  readonly outside?: Outside;
}

/** A formula as the user gave it: text, or a function that the bundler plugin has described. */
export interface FormulaSource {
  /** The default seed comes from it, and errors in text quote it. */
  readonly text: string;
  /** What errors call it, unless the options say. */
  readonly name?: string;
  /** Throws a `Mistake`, or a `TypeError` that names `owner`. */
  read(owner: string, spawns: boolean): Reading;
  /** Other text with the same parameters and `uses`. A function has none, so that it does not bring the parser along. */
  withText?(text: string): FormulaSource;
}

/** The functions that the bundler plugin has described. Each compilation takes a source of its own. */
export const functionSources = /* @__PURE__ */ new WeakMap<object, () => FormulaSource>();

export const NEEDS_PLUGIN =
  "Add the plugin: import framemem from 'framemem/vite' (or /esbuild, /rollup, /webpack), and plugins: [framemem()].";

export function fromFunction(formula: unknown): FormulaSource {
  const problem =
    typeof formula === 'function'
      ? `cannot read this function. ${NEEDS_PLUGIN} If you have, start the function with 'use formula'.`
      : `needs a function, not ${typeof formula}.`;
  const refusal: FormulaSource = {
    text: '',
    read(owner) {
      throw new TypeError(`${owner} ${problem}`);
    },
  };
  return functionSources.get(formula as object)?.() ?? refusal;
}
