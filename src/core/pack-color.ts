/**
 * The bits 0xAABBGGRR of a colour column, from 0xRRGGBB and an alpha that is clamped to 0..1. They come as a signed
 * integer, which a `Uint32Array` stores unchanged and reads back as `packColor(...) >>> 0`.
 *
 * Chromium boxes integers outside ±2^30, and signed is what keeps every opaque colour inside. No integer there has the
 * bits of an alpha between a quarter and three quarters, so only optimised code packs those without a box.
 */
export function packColor(rgb: number, alpha = 1): number {
  const alphaByte = alpha >= 1 ? 255 : alpha > 0 ? (alpha * 255 + 0.5) | 0 : 0;
  return (alphaByte << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | ((rgb >> 16) & 0xff);
}
