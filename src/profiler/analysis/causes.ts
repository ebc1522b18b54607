import { formatBytes, formatMs } from '../format.js';
import { budgetMs, type GcPause, type Recording } from '../recording.js';
import { firstIndex } from '../search.js';
import type { Neighbourhood } from './neighbourhood.js';
import { sectionTotals } from './sections.js';

/** `gc` needs pauses measured from outside the page. From inside, a collection is only ever `probable-gc`. */
export type SpikeCause = 'gc' | 'probable-gc' | 'allocation-burst' | 'slow-section' | 'unknown';

interface Explanation {
  cause: SpikeCause;
  title: string;
  evidence: string;
}

const TITLES: Record<SpikeCause, string> = {
  gc: 'GC pause',
  'probable-gc': 'Probable GC',
  'allocation-burst': 'Allocation burst',
  'slow-section': 'Slow section',
  unknown: 'Unknown',
};

/** A cause must account for this share of the delay. Intervals are whole refreshes, so the delay is overstated. */
const SHARE_OF_DELAY = 1 / 3;
/** With marks on more ordinary frames than this, a mark on a spike may well be chance. */
const COMMON_GC_SHARE = 0.25;
const BURST_FACTOR = 4;
const BURST_MIN_BYTES = 1_000_000;

/** The measured pauses that overlap a frame. */
export function pausesIn({ frames, gcPauses = [] }: Recording, frame: number): GcPause[] {
  const startMs = frames.startMs[frame];
  const endMs = startMs + frames.intervalMs[frame];
  return gcPauses.slice(
    firstIndex(gcPauses.length, (index) => gcPauses[index].startMs + gcPauses[index].durationMs > startMs),
    firstIndex(gcPauses.length, (index) => gcPauses[index].startMs >= endMs),
  );
}

function measuredGc(recording: Recording, frame: number, enoughMs: number): string | undefined {
  const pauses = pausesIn(recording, frame);
  const totalMs = pauses.reduce((total, pause) => total + pause.durationMs, 0);
  if (totalMs < enoughMs) return undefined;
  const freedBytes = pauses.reduce((total, pause) => total + pause.heapBeforeBytes - pause.heapAfterBytes, 0);
  const what = pauses.length > 1 ? `${pauses.length} collections` : `A ${pauses[0].kind} collection`;
  return `${what} took ${formatMs(totalMs)} and freed ${formatBytes(Math.max(0, freedBytes))}.`;
}

/** The page samples when its callback runs, so what came before a late callback is filed under the frame before. */
const firstSampleOf = (recording: Recording, frame: number): number =>
  frame > 0 && recording.frames.delayMs[frame] > budgetMs(recording) ? frame - 1 : frame;

function markedGc(recording: Recording, frame: number, around: Neighbourhood): string | undefined {
  const { gc, heapBytes, count } = recording.frames;
  const first = firstSampleOf(recording, frame);
  if (recording.gcPauses || !(gc[frame] || gc[first])) return undefined;
  const fallBytes = heapBytes[Math.max(0, first - 1)] - heapBytes[Math.min(count - 1, frame + 1)];
  const fall = fallBytes > 0 ? ` and the heap fell by ${formatBytes(fallBytes)}` : '';
  return `A collection ran in this frame${fall}. ${Math.round(around.gcShare * 100)}% of the ordinary frames around it had one.`;
}

function burst(recording: Recording, frame: number, around: Neighbourhood): string | undefined {
  const growth = recording.frames.heapGrowthBytes;
  const bytes = Math.max(growth[frame] || 0, growth[firstSampleOf(recording, frame)] || 0);
  if (bytes < BURST_MIN_BYTES) return undefined;
  const { typicalGrowthBytes } = around;
  if (bytes < BURST_FACTOR * typicalGrowthBytes) return undefined;
  const usual = Number.isNaN(typicalGrowthBytes) ? '' : `, against ${formatBytes(typicalGrowthBytes)} usually`;
  return `The heap grew by ${formatBytes(bytes)}${usual}.`;
}

function slowSection(recording: Recording, frame: number, around: Neighbourhood, enoughMs: number): string | undefined {
  let evidence: string | undefined;
  let mostMs = enoughMs;
  for (let sample = firstSampleOf(recording, frame); sample <= frame; sample++) {
    for (const { path, selfMs } of sectionTotals(recording, sample, sample + 1)) {
      if (selfMs < mostMs) continue;
      const usualMs = around.typicalSelfMs(path);
      if (selfMs - usualMs < mostMs) continue;
      mostMs = selfMs - usualMs;
      evidence = `"${path}" took ${formatMs(selfMs)}, against ${formatMs(usualMs)} usually.`;
    }
  }
  return evidence;
}

function ruledOut(recording: Recording, frame: number): string {
  const workMs = recording.frames.workMs[frame];
  const work = Number.isNaN(workMs)
    ? 'Frame and section calls would show where the time went.'
    : `The frame's own code took ${formatMs(workMs)}.`;
  if (recording.gcPauses) return `No collection was long enough to explain it. ${work}`;
  return `${recording.gcObservable ? 'No collection was seen.' : 'Collections cannot be seen here.'} ${work}`;
}

/** Names the likeliest cause. Its evidence comes first, and that of the other candidates follows. */
export function explainSpike(recording: Recording, frame: number, around: Neighbourhood): Explanation {
  const enoughMs = SHARE_OF_DELAY * (recording.frames.intervalMs[frame] - around.typicalMs);
  const mark = markedGc(recording, frame, around);
  const marksAreCommon = mark !== undefined && around.gcShare > COMMON_GC_SHARE;
  const candidates: [SpikeCause, string | undefined][] = [
    ['gc', measuredGc(recording, frame, enoughMs)],
    ['probable-gc', marksAreCommon ? undefined : mark],
    ['allocation-burst', burst(recording, frame, around)],
    ['slow-section', slowSection(recording, frame, around, enoughMs)],
    ['probable-gc', marksAreCommon ? mark : undefined],
  ];
  const found = candidates.filter(([, evidence]) => evidence);
  const cause = found[0]?.[0] ?? 'unknown';
  const evidence = found.map(([, sentence]) => sentence).join(' ') || ruledOut(recording, frame);
  return { cause, title: TITLES[cause], evidence };
}
