// A float that is passed to a function is boxed, which is garbage, unless V8 inlines the function. So a compiled function
// only puts its arguments in an array, and is small. It names each one, since a rest parameter is a new array on each call.

import { pinned } from '../pinned.js';
import { MAX_PARAMETERS } from './program/inputs.js';

/** One number for each parameter. */
export type Arguments<Parameters extends readonly string[]> = { -readonly [Index in keyof Parameters]: number };

export type OfNumbers<Result> = (...values: number[]) => Result;

export const given = /* @__PURE__ */ new Float64Array(MAX_PARAMETERS);

/** Most formulas have no more parameters, and V8 inlines only so much code into one caller. */
export const FEW_PARAMETERS = 4;

export const giveFew = /* @__PURE__ */ pinned<OfNumbers<void>>((a, b, c, d) => {
  given[0] = a;
  given[1] = b;
  given[2] = c;
  given[3] = d;
});

export const giveAll = /* @__PURE__ */ pinned<OfNumbers<void>>((a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) => {
  given[0] = a;
  given[1] = b;
  given[2] = c;
  given[3] = d;
  given[4] = e;
  given[5] = f;
  given[6] = g;
  given[7] = h;
  given[8] = i;
  given[9] = j;
  given[10] = k;
  given[11] = l;
  given[12] = m;
  given[13] = n;
  given[14] = o;
  given[15] = p;
});
