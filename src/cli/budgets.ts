export const LIMITS = [
  'maxBytesPerFrame',
  'maxBytesPerSecond',
  'maxRetainedPerSecond',
  'maxP99Ms',
  'maxFrameMs',
] as const;

/** The limits that a page must keep to. Sizes are in bytes. */
export interface Budgets extends Partial<Record<(typeof LIMITS)[number], number>> {
  /** Judges the limits even if the page threw, or a script did not load. */
  allowPageErrors?: boolean;
}
