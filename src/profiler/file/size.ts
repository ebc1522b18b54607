/** Upper bounds on what the writer spends on each thing, beside its name, so that a recording can stop in time. */
export const FRAME_FILE_BYTES = 350;
export const SECTION_FILE_BYTES = 78;
export const MARKER_FILE_BYTES = 80;
/** An allocator's figure in a frame, with its share of the counters. */
export const amountFileBytes = (key: string, capacity: number): number =>
  Math.ceil((nameFileBytes(key) + Math.min(10, String(capacity).length) + 2) * 1.09);

export const nameFileBytes = (name: string): number => new TextEncoder().encode(JSON.stringify(name)).length;
