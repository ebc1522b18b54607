// The values of one call, which `input` nodes read. They travel in an array because a float that is passed to a
// function is boxed, which is garbage.

export const MAX_PARAMETERS = 16;

// Places in `inputs`. The arguments as floats come first.
/** The arguments again, as an `Int32Array` would store them, so that a handle or a colour arrives whole. */
export const ARGUMENT_BITS = 16;
/** Added to a row's number, gives its place among the rows of the call. */
export const INDEX_OFFSET = 32;
/** How many rows a spawner was asked for, as a float. */
export const SPAWN_COUNT = 33;
/** Added to a row's number, gives its place in the random sequence. */
export const RANDOM_OFFSET = 34;
/** Chooses the random sequence. */
export const RANDOM_KEY = 35;
export const INPUT_WORDS = 36;

export const inputs = /* @__PURE__ */ new Int32Array(INPUT_WORDS);
export const floatInputs = /* @__PURE__ */ (() => new Float32Array(inputs.buffer))();

/** Passing `Number.NaN` itself would box it anew for each call, until V8 has fully optimised the caller. */
export const NOT_A_NUMBER = Number.NaN;
