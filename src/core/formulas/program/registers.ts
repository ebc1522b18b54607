export const REGISTER_WORDS = 1 << 16;

/**
 * Where operations run in JavaScript. A register is a run of lanes, one for each row. It starts at a multiple of its
 * length, so `start | lane` is a lane's place, with no check for overflow.
 */
export const registerBits = /* @__PURE__ */ new Int32Array(REGISTER_WORDS);
export const registerFloats = /* @__PURE__ */ (() => new Float32Array(registerBits.buffer))();

/**
 * Makes loops over the registers, as integers and as floats. V8 compiles access to a constant array twice as well as to
 * any other. A parameter that is never assigned counts as constant, while bundlers turn a top-level `const` into `var`.
 */
export const overRegisters = <Loops>(make: (bits: Int32Array, floats: Float32Array) => Loops): Loops =>
  make(registerBits, registerFloats);
