import type { AllocatorTrack } from './recording.js';

const UNAVAILABLE = 'unavailable';
const BYTE_UNITS = ['B', 'kB', 'MB', 'GB'];

/** Three digits at most, in decimal units: "512 B", "1.50 kB", "64.0 MB". NaN is "unavailable". */
export function formatBytes(bytes: number): string {
  if (Number.isNaN(bytes)) return UNAVAILABLE;
  let value = bytes;
  let unit = 0;
  for (; Math.abs(value) >= 999.5 && unit < BYTE_UNITS.length - 1; unit++) value /= 1000;
  const size = Math.abs(value);
  return `${value.toFixed(unit === 0 || size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2)} ${BYTE_UNITS[unit]}`;
}

/** "0.05 ms", "16.7 ms", "300 ms". NaN is "unavailable". */
export function formatMs(ms: number): string {
  if (Number.isNaN(ms)) return UNAVAILABLE;
  const size = Math.abs(ms);
  return `${ms.toFixed(size >= 99.95 ? 0 : size >= 0.995 ? 1 : 2)} ms`;
}

/** "1,000,000". A regular expression, because the first use of `Intl` stalls a frame. */
export const formatCount = (count: number): string =>
  count < 1000 ? String(Math.round(count)) : String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');

/** An amount in its allocator's own unit: bytes for an arena, and a count for the others. */
export function formatUse(kind: AllocatorTrack['kind'], amount: number): string {
  if (amount === Number.POSITIVE_INFINITY) return 'no limit';
  return kind === 'Arena' ? formatBytes(amount) : formatCount(amount);
}
