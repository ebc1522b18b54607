/** 31 minutes at 144 Hz. */
export const MAX_RECORDED_FRAMES = 270_000;
export const MAX_RECORDED_SECTIONS = 16 * MAX_RECORDED_FRAMES;
export const MAX_MARKERS = 100_000;
export const MAX_ALLOCATORS = 256;
export const MAX_SECTION_NAMES = 4096;
export const MAX_SECTION_DEPTH = 32;
