// The values of one call, which `input` nodes read. They travel in an array because a float that is passed to a
// function is boxed, which is garbage.

import { pinned } from '../../pinned.js';

export const MAX_PARAMETERS = 16;
/** The most arguments and outside numbers of one call, together. */
export const MAX_VALUES = 64;

// Places in `inputs`. The arguments and the outside numbers come first, as floats.
/** Those again, as an `Int32Array` would store them, so that a handle or a colour arrives whole. */
export const ARGUMENT_BITS = 64;
/** Added to a row's number, gives its place among the rows of the call. */
export const INDEX_OFFSET = 128;
/** How many rows a spawner was asked for, as a float. */
export const SPAWN_COUNT = 129;
/** Added to a row's number, gives its place in the random sequence. */
export const RANDOM_OFFSET = 130;
/** Chooses the random sequence. */
export const RANDOM_KEY = 131;
export const INPUT_WORDS = 132;

export const inputs = /* @__PURE__ */ new Int32Array(INPUT_WORDS);
export const floatInputs = /* @__PURE__ */ (() => new Float32Array(inputs.buffer))();

/** The high and the low half of each input, since Chromium boxes an integer from 2^30 up. Every engine is little-endian. */
const inputHalves = /* @__PURE__ */ (() => new Uint16Array(inputs.buffer))();

/** The first NaN among `count` floats in `inputs`, or -1. It tests bits, because unoptimised code boxes each float. */
export const indexOfNaN = /* @__PURE__ */ pinned((count: number): number => {
  // Storing a NaN always sets the highest bit of its fraction.
  for (let index = 0; index < count; index++) if ((inputHalves[2 * index + 1] & 0x7fc0) === 0x7fc0) return index;
  return -1;
});
