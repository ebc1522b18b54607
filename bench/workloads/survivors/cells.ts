import { TOUCH, WORLD_RADIUS } from './rules.js';

// The bounded grid of both baselines. Its cells are as wide as the distance at which things touch.

const SHIFT = Math.log2(TOUCH);
/** Leaves room for a search that starts at the world's edge. */
const MARGIN = 4 * TOUCH;

export const COLUMNS = ((2 * (WORLD_RADIUS + MARGIN)) >> SHIFT) + 1;
export const CELLS = COLUMNS * COLUMNS;

export const lineOf = (value: number): number => (value + WORLD_RADIUS + MARGIN) >> SHIFT;
export const cellOf = (x: number, y: number): number => lineOf(y) * COLUMNS + lineOf(x);

/** With a cell itself, these hold each neighbouring pair once. */
export const AHEAD = Int32Array.of(1, COLUMNS - 1, COLUMNS, COLUMNS + 1);
