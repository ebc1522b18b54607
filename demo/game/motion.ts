/**
 * The columns of everything that flies. Formulas work on the fractions, and JavaScript reads only the whole pixels:
 * a fraction that JavaScript reads or passes on may be boxed, that is, put in a small object that becomes garbage.
 */
export const MOTION = {
  x: Float32Array,
  y: Float32Array,
  vx: Float32Array,
  vy: Float32Array,
  pixelX: Int16Array,
  pixelY: Int16Array,
};

// Formulas are text, so they share code by including it.
export const ROUND_TO_PIXEL = 'pixelX = round(x); pixelY = round(y);';
export const MOVE = `x += vx; y += vy; ${ROUND_TO_PIXEL}`;
