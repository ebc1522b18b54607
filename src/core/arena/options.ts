import type { CallSiteTracker } from '../checked/call-site-tracker.js';
import { spanBytes } from '../checked/checker.js';
import { requireCount } from '../errors.js';
import { DEFAULT_ALIGN, MAX_ARENA_BYTES } from '../numbers.js';
import { requireKnownOptions } from '../options.js';
import type { Region } from './region.js';

export interface CheckOptions {
  /** Poisons freed memory, guards each allocation, and reports stray writes. */
  checked?: boolean;
  /** Names call sites in checked mode. */
  tracker?: CallSiteTracker;
}

export type ArenaOptions = CheckOptions & { name?: string } & (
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

/** Checks the options and finds the memory that they describe. */
export function resolveRegion(
  options: ArenaOptions,
  createRegion: (bytes: number) => Region,
): [region: Region, capacity: number] {
  const label = `Arena "${options?.name ?? 'arena'}"`;
  requireKnownOptions(label, options, ['bytes', 'name', 'buffer', 'byteOffset', 'checked', 'tracker']);
  const { bytes, buffer, byteOffset = 0, checked } = options;
  if (!buffer) {
    requireCount(label, 'bytes', bytes, MAX_ARENA_BYTES);
    return [createRegion(spanBytes(bytes, checked)), bytes];
  }
  requireCount(label, 'byteOffset', byteOffset, buffer.byteLength);
  if (byteOffset % DEFAULT_ALIGN || (buffer as { resizable?: boolean }).resizable || ArrayBuffer.isView(buffer)) {
    throw new RangeError(`${label} needs a fixed-length ArrayBuffer and a byteOffset aligned to 16.`);
  }
  const most = Math.min(buffer.byteLength - byteOffset, MAX_ARENA_BYTES);
  const span = bytes ?? most;
  requireCount(label, 'bytes', span, most);
  // The rest of a caller's buffer may hold anything, so guards must not spread into it.
  return [{ bytes: new Uint8Array(buffer, byteOffset, span) }, checked ? span >> 1 : span];
}
