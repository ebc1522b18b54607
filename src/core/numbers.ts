import { pinned } from './pinned.js';

/** What a `try` call or a look-up returns when it has no answer. */
export const NONE = -1;

/** Offsets and handles stay below this, because Chromium boxes larger integers. */
export const SMALL_INTEGER_LIMIT = 2 ** 30;

/** A literal, because unoptimised code would box `SMALL_INTEGER_LIMIT - 1`. */
export const MAX_SMALL_INTEGER = 0x3fffffff;

export const MAX_ARENA_BYTES = SMALL_INTEGER_LIMIT;

export const MAX_ALIGN = 4096;

/** Enough for any element type and for SIMD. */
export const DEFAULT_ALIGN = 16;

export const CACHE_LINE_BYTES = 64;

export const alignUp = (value: number, align: number): number => Math.ceil(value / align) * align;

export const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;

export const isAlignment = /* @__PURE__ */ pinned(
  (align: number): boolean => align > 0 && align <= MAX_ALIGN && (align & -align) === align,
);

/** Spreads 1, 2, 3… evenly and repeatably over the small integers. */
export const scatter = (serial: number): number => Math.imul(serial, 0x9e3779b1) >>> 2;

export const hashOf = (text: string): number => [...text].reduce((hash, char) => scatter(hash + char.charCodeAt(0)), 0);
