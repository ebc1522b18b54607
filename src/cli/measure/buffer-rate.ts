/** The size of all backing stores at one moment. */
export interface BufferReading {
  atMs: number;
  bytes: number;
}

/** How fast backing stores grew, judged by the stretches in which no collection shrank them. */
export function growthPerMs(readings: BufferReading[]): number {
  let bytes = 0;
  let ms = 0;
  for (let index = 1; index < readings.length; index++) {
    const [before, after] = [readings[index - 1], readings[index]];
    if (after.bytes < before.bytes) continue;
    bytes += after.bytes - before.bytes;
    ms += after.atMs - before.atMs;
  }
  return ms > 0 ? bytes / ms : 0;
}

/**
 * Bytes of backing stores per timed frame, from two measures that can each fall short. The readings miss what is
 * freed between two of them, and the count misses what the browser makes, so the larger one stands.
 */
export function bufferBytesPerFrame(
  readings: BufferReading[],
  timed: { meanFrameMs: number; collections: number },
  counted: { bytes: number; frames: number; durationMs: number },
): number {
  const { bytes } = counted;
  const perFrame = bytes / Math.max(1, counted.frames);
  // Counting slows frames, and a fixed-timestep game then does more in each. Where the readings are good enough to
  // settle it, the count is only trusted as far as it holds for such a game too.
  const readingsAreGood = timed.collections < readings.length / 4;
  const atLeast = readingsAreGood
    ? Math.min(perFrame, (bytes / Math.max(1, counted.durationMs)) * timed.meanFrameMs)
    : perFrame;
  return Math.max(growthPerMs(readings) * timed.meanFrameMs, atLeast);
}
