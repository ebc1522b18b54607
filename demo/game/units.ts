// Lengths are in pixels, and times in ticks. Headings run clockwise from the right.
export const TICKS_PER_SECOND = 60;
export const seconds = (count: number): number => Math.round(count * TICKS_PER_SECOND) | 0;

export const WIDTH = 540;
export const HEIGHT = 720;
export const CENTRE_X = WIDTH >> 1;
/** How near the ship and the pickups may come to the field's edge. */
export const EDGE = 14;

/** A shock wave grows by this much in each tick, for this long. */
export const SHOCK_SPEED = 18;
export const SHOCK_TICKS = 50;

/** In degrees. */
export const UP = -90;
/** In radians. */
export const DEGREE = Math.PI / 180;

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));
