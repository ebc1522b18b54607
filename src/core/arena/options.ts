import type { CallSiteTracker } from '../checked/call-site-tracker.js';
import { requireCount } from '../errors.js';
import type { FrameMemory } from '../frame-memory.js';
import { alignUp, DEFAULT_ALIGN, MAX_ALIGN, SMALL_INTEGER_LIMIT } from '../numbers.js';

export interface CheckOptions {
  /** Poisons freed memory, guards each allocation, and reports stray writes. */
  checked?: boolean;
  /** Names call sites in checked mode. */
  tracker?: CallSiteTracker;
}

export type ArenaOptions = CheckOptions & {
  name?: string;
  /** @internal The owner of `buffer`, which has left room for checked mode. */
  memory?: FrameMemory;
} & (
    | { bytes: number; buffer?: undefined; byteOffset?: undefined }
    | {
        /** Memory to use instead of the arena's own. */
        buffer: ArrayBuffer;
        /** A multiple of 16. */
        byteOffset?: number;
        /** How much of it the arena may touch: by default, all that fits. Checked mode's guards take half. */
        bytes?: number;
      }
  );

export const MAX_ARENA_BYTES = SMALL_INTEGER_LIMIT;

/** One address range of a checked arena. */
export const checkedRangeBytes = (bytes: number): number => alignUp(2 * bytes, MAX_ALIGN);

/** The address space that an arena wants. A checked one alternates between two ranges, if 31-bit offsets reach both. */
export const spanBytes = (bytes: number, checked: boolean | undefined): number =>
  checked ? checkedRangeBytes(bytes) * (bytes < MAX_ARENA_BYTES / 2 ? 2 : 1) : bytes;

/** @internal Checks the options and finds the memory that they describe. */
export function resolveRegion(
  label: string,
  { bytes, buffer, byteOffset = 0, checked, memory }: ArenaOptions,
): [region: Uint8Array<ArrayBuffer>, capacity: number] {
  if (buffer) {
    requireCount(label, 'byteOffset', byteOffset, buffer.byteLength);
    if (byteOffset % DEFAULT_ALIGN || (buffer as { resizable?: boolean }).resizable || ArrayBuffer.isView(buffer)) {
      throw new RangeError(`${label} needs a fixed-length ArrayBuffer and a byteOffset aligned to 16.`);
    }
  }
  const most = Math.min(buffer ? buffer.byteLength - byteOffset : MAX_ARENA_BYTES, MAX_ARENA_BYTES);
  const size = bytes ?? (buffer ? most : Number.NaN);
  requireCount(label, 'bytes', size, most);
  // The rest of a caller's buffer may hold anything, so guards must not spread into it.
  const confined = buffer && !memory;
  const span = confined ? size : spanBytes(size, checked);
  return [new Uint8Array(buffer ?? new ArrayBuffer(span), byteOffset, span), confined && checked ? size >> 1 : size];
}
