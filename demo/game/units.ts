/**
 * The rules count in whole numbers, 128 to a pixel, and in ticks. A 32-bit float column holds such a number exactly,
 * so both storages agree to the bit, and V8 never boxes one, not even in code that it has yet to optimise.
 */
export const PIXEL_BITS = 7;
export const PIXEL = 1 << PIXEL_BITS;
export const TICKS_PER_SECOND = 60;

export const px = (pixels: number): number => Math.round(pixels * PIXEL) | 0;
export const seconds = (count: number): number => Math.round(count * TICKS_PER_SECOND) | 0;

export const WIDTH = px(540);
export const HEIGHT = px(720);
export const CENTRE_X = WIDTH >> 1;

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

/** Whether an offset is no longer than `radius`. It compares quarter pixels, whose squares stay below 2^30. */
export function isWithin(dx: number, dy: number, radius: number): boolean {
  const across = Math.abs(dx) >> 5;
  const down = Math.abs(dy) >> 5;
  const reach = radius >> 5;
  return across * across + down * down <= reach * reach;
}
