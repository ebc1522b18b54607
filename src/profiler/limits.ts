import { MAX_FILE_BYTES } from './file/format.js';

/** The history kept outside a recording. When it is full, its older half goes. */
export const LIVE_FRAMES = 8192;
export const LIVE_SECTIONS = 131_072;
export const LIVE_MARKERS = 1024;

/** 31 minutes at 144 Hz. */
export const MAX_RECORDED_FRAMES = 270_000;
export const MAX_RECORDED_SECTIONS = 16 * MAX_RECORDED_FRAMES;
export const MAX_RECORDED_MARKERS = 300_000;
/** A recording stops before its file would be too large to read, with room for what `framemem profile` adds. */
export const MAX_RECORDED_BYTES = MAX_FILE_BYTES * 0.98;

export const MAX_ALLOCATORS = 256;
export const MAX_SECTION_NAMES = 4096;
export const MAX_SECTION_DEPTH = 32;
export const MAX_SECTIONS_PER_FRAME = 16_384;
export const MAX_MARKERS_PER_FRAME = 256;
export const MAX_NAME_LENGTH = 200;
