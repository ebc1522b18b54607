import { NONE } from '../numbers.js';

// Signalling NaNs: arithmetic turns them into quiet ones, so even `x += 1` changes the bits and is noticed.
/** What freed memory holds in checked mode. It reads as NaN in a `Float32Array`. */
export const POISON = 0x7fa5dead;
/** The same for memory that was allocated as a `Float64Array`. */
export const POISON_F64 = 0x7ff5dead;

export interface Views {
  readonly u8: Uint8Array;
  readonly i32: Int32Array;
}

const byteOf = (pattern: number, at: number): number => (pattern >> (at << 3)) & 0xff;

export function poison({ u8, i32 }: Views, from: number, to: number, pattern = POISON): void {
  for (; from < to && from & 3; from++) u8[from] = byteOf(pattern, from);
  for (; from < to && to & 3; to--) u8[to - 1] = byteOf(pattern, to - 1);
  i32.fill(pattern, from >>> 2, to >>> 2);
}

/** The first byte of the range that is not poison, or `NONE`. Mends the range, so that damage is found once. */
export function findDamage(views: Views, from: number, to: number): number {
  const { u8, i32 } = views;
  for (let at = from; at < to; at++) {
    if (!(at & 3)) while (at + 4 < to && i32[at >>> 2] === POISON) at += 4;
    if (u8[at] !== byteOf(POISON, at) && u8[at] !== byteOf(POISON_F64, at)) {
      poison(views, at, to);
      return at;
    }
  }
  return NONE;
}

export function describeDamage(label: string, at: number, live: boolean, site: string | undefined): string {
  const cause = live
    ? 'past the end of an allocation. Raise its size'
    : 'while free. Keep no offset, view or column past a reset or a free';
  return `${label}: byte ${at} was written ${cause}.${site ? ` Allocated at ${site}` : ''}`;
}
