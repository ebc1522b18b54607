import type { AllocatorTrack } from './recording.js';

const UNAVAILABLE = 'unavailable';
const BYTE_UNITS = ['B', 'kB', 'MB', 'GB'];

/** Files keep whole microseconds. Times are compared and shown in them too, so that saving changes no result. */
export const toMicroseconds = (ms: number): number => Math.round(ms * 1000);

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
  const rounded = toMicroseconds(ms) / 1000;
  const size = Math.abs(rounded);
  return `${rounded.toFixed(size >= 99.95 ? 0 : size >= 0.995 ? 1 : 2)} ms`;
}

/** A time on the page's clock, which starts as the page loads: "1:05.25". */
export function formatMoment(atMs: number): string {
  const hundredths = Math.floor(Math.max(0, toMicroseconds(atMs)) / 10_000);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, '0')}`;
}

/** "1,000,000". It avoids `Intl`, whose first use stalls a frame. */
export function formatCount(count: number): string {
  if (!Number.isFinite(count)) return UNAVAILABLE;
  // String() would fill V8's cache of number strings, which then allocates a far larger one.
  const digits = Math.round(count).toFixed(0);
  let text = '';
  let end = digits.length;
  for (; end > (count < 0 ? 4 : 3); end -= 3) text = `,${digits.slice(end - 3, end)}${text}`;
  return digits.slice(0, end) + text;
}

/** An amount in its allocator's own unit: bytes for an arena or a history, and a count for the others. */
export function formatUse(kind: AllocatorTrack['kind'], amount: number): string {
  if (amount === Number.POSITIVE_INFINITY) return 'no limit';
  return kind === 'Arena' || kind === 'History' ? formatBytes(amount) : formatCount(amount);
}
