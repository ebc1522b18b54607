import { formatBytes, formatMoment, type Recording } from '../../profiler/index.js';
import { largestFirst, sumOf } from '../lists.js';
import { type Profile, totalBytes, UNTRACED } from '../profile-data.js';

const NOTABLE_SHARE = 0.1;
/** Counting frames and compiling account for about this much on any page. */
const NOTABLE_BYTES = 200;
/** The share of the frames that counts as a few. */
const BURST_SHARE = 0.02;
const BUFFERS =
  'it is in buffers that the browser made, or that the page no longer makes. Look at fetch, messages and sound.';
const DECLINE =
  'the page allocated that much less after the timed frames, when functions were sampled. V8 optimises code as it ' +
  'runs, so try --warmup 30. If the game had changed, as at a game over, keep it going with --script.';
const BURSTS = 'If that was loading, raise --warmup past it. If it is rare, make it recur with --script.';
const DEADLINE = 'A loop that runs until a deadline also makes less while sampling slows it.';

/** Why the later passes saw fewer bytes than the timed frames did, with the remedy. Nothing if they saw nearly all. */
export function explainUntraced({ frames }: Recording, profile: Profile): string {
  const untraced = profile.functions.find(({ name, worker }) => name === UNTRACED && !worker);
  if (!untraced || totalBytes(untraced) < Math.max(NOTABLE_BYTES, NOTABLE_SHARE * totalBytes(profile))) return '';
  const head = `${formatBytes(totalBytes(untraced))} a frame is not traced to a function`;
  if (untraced.bufferBytesPerFrame > untraced.heapBytesPerFrame) return `${head}: ${BUFFERS}`;
  const excessIn = (frame: number): number => frames.heapGrowthBytes[frame] - profile.heapBytesPerFrame;
  const bursts = largestFirst(frames.startMs.keys(), excessIn).slice(0, Math.ceil(BURST_SHARE * frames.count));
  if (sumOf(bursts, excessIn) < (untraced.heapBytesPerFrame * frames.count) / 2)
    return `${head}: ${DECLINE} ${DEADLINE}`;
  const when = `a few frames made most of it, the largest at ${formatMoment(frames.startMs[bursts[0]])}`;
  return `${head}: ${when}, and sampling saw less of that later. ${BURSTS} ${DEADLINE}`;
}
