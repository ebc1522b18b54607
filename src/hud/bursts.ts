import { BYTES_PER_COLLECTION, LOW_GARBAGE_BYTES } from '../profiler/analysis/growth.js';
import type { Recording } from '../profiler/recording.js';
import { firstIndex } from '../profiler/search.js';

const LOOK_BACK_MS = 60_000;
/** Fewer may be a level load, and the collections with which Chromium tidies a quiet page. */
const BURSTS_TO_BEGIN = 4;
/** One may leave the look-back before the next comes, which must not flip the verdict. */
const BURSTS_TO_GO_ON = 3;
/** Signs that follow each other within this time belong to one burst. */
const SAME_BURST_MS = 1500;
/** What lasts longer than this is steady garbage, which the figures show. */
const LONGEST_BURST_MS = 4000;
/** Bursts have ended after a pause this many times their longest so far. Some leave no sign. */
const PAUSES_TO_END = 3;
/** As much as low garbage comes to in the figures' window. */
const LARGE_RISE_BYTES = 4_000_000;
/** V8 may collect its smallest young generation before it is full, and the frames around that have no figure. */
const LEAST_YOUNG_BYTES = 0.7 * BYTES_PER_COLLECTION;
/** After this many frames, the heap's size has been read again. */
const READING_FRAMES = 8;
const MOST_FRAMES = 8192;

// As integers, unknown figures are 0, and code that runs this seldom boxes nothing.
const growth = new Int32Array(MOST_FRAMES);
const heap = new Int32Array(MOST_FRAMES);

/**
 * Whether a collection came for garbage that was never seen. One that steady garbage sets off follows the growth of
 * a whole young generation, and frees about as much.
 */
function isUnexplained(grownBytes: number, fallBytes: number): boolean {
  if (grownBytes < LEAST_YOUNG_BYTES) return true;
  // A leak frees nothing, so after ample growth only a rise of the heap is a sign.
  return fallBytes < (grownBytes < BYTES_PER_COLLECTION ? LEAST_YOUNG_BYTES : -LEAST_YOUNG_BYTES);
}

const riseBetween = (from: number, to: number): number => (heap[from] && heap[to] ? (heap[to] - heap[from]) | 0 : 0);

/**
 * Whether the game keeps allocating in bursts, judged from `earliest` to before `to`. The figures' window takes each
 * for a lone event. A burst shows as a jump of the heap or, if it is collected at once, only as that collection.
 */
export function burstsRecur(
  { frames, refreshHz }: Recording,
  earliest: number,
  to: number,
  didBefore: boolean,
): boolean {
  const { startMs, gc, hidden } = frames;
  const nowMs = startMs[to - 1];
  const inLookBack = firstIndex(to, (row) => startMs[row] >= nowMs - LOOK_BACK_MS);
  const firstJudged = Math.max(earliest, inLookBack);
  // Earlier frames tell how much had grown by the first collection that is judged.
  const from = Math.max(0, to - MOST_FRAMES);
  growth.set(frames.heapGrowthBytes.subarray(from, to));
  heap.set(frames.heapBytes.subarray(from, to));

  let bursts = 0;
  let beganMs = 0;
  let latestMs = Number.NEGATIVE_INFINITY;
  let longestPauseMs = 0;
  // What grew before the first frame is unknown, and may explain the first collection.
  let grownBytes = BYTES_PER_COLLECTION;
  let heavyFrames = 0;
  for (let at = 1; at < to - from - READING_FRAMES; at++) {
    grownBytes += growth[at];
    if (growth[at] > 0) heavyFrames = growth[at] < LOW_GARBAGE_BYTES ? 0 : heavyFrames + 1;
    if (heavyFrames > refreshHz) bursts = 0;
    const isSign = gc[from + at]
      ? isUnexplained(grownBytes, -riseBetween(at - 1, at + READING_FRAMES))
      : riseBetween(at - 1, at) >= LARGE_RISE_BYTES;
    if (gc[from + at]) grownBytes = 0;
    if (!isSign || from + at < firstJudged || hidden[from + at]) continue;

    const pauseMs = startMs[from + at] - latestMs;
    latestMs = startMs[from + at];
    if (pauseMs > SAME_BURST_MS) {
      const hadEnded = bursts >= BURSTS_TO_GO_ON && pauseMs > PAUSES_TO_END * longestPauseMs;
      bursts = hadEnded ? 1 : bursts + 1;
      longestPauseMs = bursts === 1 ? 0 : Math.max(longestPauseMs, pauseMs);
      beganMs = latestMs;
    } else if (latestMs - beganMs > LONGEST_BURST_MS) bursts = 0;
  }
  return (
    bursts >= (didBefore ? BURSTS_TO_GO_ON : BURSTS_TO_BEGIN) && nowMs - latestMs <= PAUSES_TO_END * longestPauseMs
  );
}
