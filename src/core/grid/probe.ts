// The probe is the circle that is being placed or searched around. Its floats travel in an array, because V8 boxes a
// float that is passed to a function which it has not inlined.

export const PROBE_X = 0;
export const PROBE_Y = 1;
export const PROBE_RADIUS = 2;
export const PROBE_DISTANCE = 3;
/** Its position measured in cells, after `Buckets.locate()`. */
export const PROBE_CELL_X = 4;
export const PROBE_CELL_Y = 5;

export const probe = /* @__PURE__ */ new Float64Array(6);
