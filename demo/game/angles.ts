/** Headings are whole numbers too: 4,096 to a turn, clockwise from the right. */
export const TURN = 4096;
export const DOWN = TURN >> 2;
export const HALF_TURN = TURN >> 1;
export const UP = DOWN + HALF_TURN;
export const RADIANS_PER_STEP = (2 * Math.PI) / TURN;

const SINE_BITS = 12;
const SLOPES = 512;
const SINES = Int16Array.from({ length: TURN }, (_, step) =>
  Math.round(Math.sin(step * RADIANS_PER_STEP) * 2 ** SINE_BITS),
);
const ARC_TANGENTS = Int16Array.from({ length: SLOPES + 1 }, (_, slope) =>
  Math.round(Math.atan(slope / SLOPES) / RADIANS_PER_STEP),
);

export const degrees = (count: number): number => Math.round((count * TURN) / 360) | 0;

/** `length * sin(heading)`. `Math.imul`, because `0 * -1` is -0, which is a float. */
export const alongY = (heading: number, length: number): number =>
  (Math.imul(SINES[heading & (TURN - 1)], length) + (1 << (SINE_BITS - 1))) >> SINE_BITS;

/** `length * cos(heading)`. */
export const alongX = (heading: number, length: number): number => alongY(heading + DOWN, length);

export function headingOf(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  const slope = ((Math.min(across, down) * SLOPES) / Math.max(across, down, 1)) | 0;
  const inQuadrant = across >= down ? ARC_TANGENTS[slope] : DOWN - ARC_TANGENTS[slope];
  const inHalf = dx < 0 ? HALF_TURN - inQuadrant : inQuadrant;
  return dy < 0 ? TURN - inHalf : inHalf;
}

/** The shortest way from one heading to another. */
export const turnBetween = (from: number, to: number): number => ((to - from + HALF_TURN) & (TURN - 1)) - HALF_TURN;
