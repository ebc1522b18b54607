// A float that is passed to a function is boxed, which is garbage, unless V8 inlines the function. So a compiled function
// only puts its arguments in an array, and is small. It names each one, since a rest parameter is a new array on each call.

import { pinned } from '../pinned.js';
import type { Handle } from '../pool/handle.js';
import { MAX_PARAMETERS } from './program/inputs.js';
import type { FormulaHandle } from './typed/rows.js';

/** The types of a function's parameters after its row, or the names of a text's. */
export type ParameterList = readonly (number | string)[];

/** One number for each parameter. `AnyHandle` is what a handle may be. */
export type Arguments<Parameters extends ParameterList, AnyHandle = FormulaHandle> = {
  -readonly [Index in keyof Parameters]: Parameters[Index] extends string
    ? number
    : Parameters[Index] extends Handle
      ? AnyHandle
      : Parameters[Index];
};

export type TypedFormula<Row, Parameters extends ParameterList> = (
  row: Row,
  ...values: Arguments<Parameters, Handle>
) => void;

export type OfNumbers<Result> = (...values: number[]) => Result;

export const argumentValues = /* @__PURE__ */ new Float64Array(MAX_PARAMETERS);

/** Most formulas have no more parameters, and V8 inlines only so much code into one caller. */
export const FEW_PARAMETERS = 4;

export const passFew = /* @__PURE__ */ pinned<OfNumbers<void>>((a, b, c, d) => {
  argumentValues[0] = a;
  argumentValues[1] = b;
  argumentValues[2] = c;
  argumentValues[3] = d;
});

export const passAll = /* @__PURE__ */ pinned<OfNumbers<void>>((a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) => {
  argumentValues[0] = a;
  argumentValues[1] = b;
  argumentValues[2] = c;
  argumentValues[3] = d;
  argumentValues[4] = e;
  argumentValues[5] = f;
  argumentValues[6] = g;
  argumentValues[7] = h;
  argumentValues[8] = i;
  argumentValues[9] = j;
  argumentValues[10] = k;
  argumentValues[11] = l;
  argumentValues[12] = m;
  argumentValues[13] = n;
  argumentValues[14] = o;
  argumentValues[15] = p;
});

/** How one formula calls another, with no float boxed on the way. */
export interface DirectCall {
  /** The names of its arguments, for errors. */
  readonly takes: string;
  /** Whether the first is a spawner's count. */
  readonly takesCount: boolean;
  /** Runs with the other arguments in `argumentValues`. */
  call(count: number): void;
}

/** By kernel or spawner. */
export const directCalls = /* @__PURE__ */ new WeakMap<object, DirectCall>();
