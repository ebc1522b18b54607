/**
 * A colour column's value, 0xAABBGGRR, from Pixi's 0xRRGGBB and an alpha that is clamped to 0..1.
 * Chromium boxes a result from 2^30 up unless the call is inlined, as it is in a hot loop. Elsewhere, pack once and
 * keep the value in a constant.
 */
export function packColor(rgb: number, alpha = 1): number {
  const alphaByte = alpha >= 1 ? 255 : alpha > 0 ? (alpha * 255 + 0.5) | 0 : 0;
  return ((alphaByte << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | ((rgb >> 16) & 0xff)) >>> 0;
}
