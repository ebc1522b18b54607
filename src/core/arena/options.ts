import type { CallSiteTracker } from '../checked/call-site-tracker.js';
import { requireCount } from '../errors.js';
import { alignUp, DEFAULT_ALIGN, MAX_ALIGN, SMALL_INTEGER_LIMIT } from '../numbers.js';

export interface CheckOptions {
  /** Poisons freed memory, guards each allocation, and reports stray writes. */
  checked?: boolean;
  /** Names call sites in checked mode. */
  tracker?: CallSiteTracker;
}

export type ArenaOptions = CheckOptions & { name?: string } & (
    | { bytes: number; buffer?: undefined; byteOffset?: undefined }
    | {
        /** Memory to use instead of the arena's own. A checked arena needs twice its `bytes` there. */
        buffer: ArrayBuffer;
        /** A multiple of 16. */
        byteOffset?: number;
        /** By default, all that fits. */
        bytes?: number;
      }
  );

export const MAX_ARENA_BYTES = SMALL_INTEGER_LIMIT;

/** One address range of a checked arena. */
export const checkedRangeBytes = (bytes: number): number => alignUp(2 * bytes, MAX_ALIGN);

/** The address space that an arena wants. A checked one alternates between two ranges, if 31-bit offsets reach both. */
export const spanBytes = (bytes: number, checked: boolean | undefined): number =>
  checked ? checkedRangeBytes(bytes) * (bytes < MAX_ARENA_BYTES / 2 ? 2 : 1) : bytes;

/** Checks the options and finds the memory that they describe. */
export function resolveRegion(
  label: string,
  { bytes, buffer, byteOffset = 0, checked }: ArenaOptions,
): [region: Uint8Array<ArrayBuffer>, capacity: number] {
  const stretch = checked ? 2 : 1;
  if (buffer) {
    requireCount(label, 'byteOffset', byteOffset, buffer.byteLength);
    if (byteOffset % DEFAULT_ALIGN || (buffer as { resizable?: boolean }).resizable || ArrayBuffer.isView(buffer)) {
      throw new RangeError(`${label} needs a fixed-length ArrayBuffer and a byteOffset aligned to 16.`);
    }
  }
  const room = buffer ? buffer.byteLength - byteOffset : Number.POSITIVE_INFINITY;
  const most = Math.min(Math.floor(room / stretch), MAX_ARENA_BYTES);
  const capacity = bytes ?? (buffer ? most : Number.NaN);
  requireCount(label, 'bytes', capacity, most);
  const span = Math.min(spanBytes(capacity, checked), room);
  return [new Uint8Array(buffer ?? new ArrayBuffer(span), byteOffset, span), capacity];
}
