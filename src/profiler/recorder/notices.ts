import {
  MAX_ALLOCATORS,
  MAX_MARKERS_PER_FRAME,
  MAX_SECTION_DEPTH,
  MAX_SECTION_NAMES,
  MAX_SECTIONS_PER_FRAME,
} from '../limits.js';

export const NOTICES = {
  coarseClock: "The browser's clock is too coarse to tell frames apart, so their times are rough.",
  unbalanced: 'Calls of begin() and end() did not pair up within a frame. Open sections were cut at its end.',
  tooManySections: `Sections past ${MAX_SECTIONS_PER_FRAME} in a frame, or ${MAX_SECTION_DEPTH} deep, were left out. Time larger pieces.`,
  tooManyNames: `There are over ${MAX_SECTION_NAMES - 1} section names, and the rest show as "other". Use constant names.`,
  tooManyMarkers: `Markers past ${MAX_MARKERS_PER_FRAME} in a frame were left out.`,
  tooManyAllocators: `Allocators past ${MAX_ALLOCATORS} were left out.`,
  assumedRefresh: 'The frames showed no steady refresh rate, so 60 Hz is assumed. The refreshHz option sets it.',
} as const;

export function addNotice(notices: string[], notice: string): void {
  if (!notices.includes(notice)) notices.push(notice);
}
