import { formatBytes, formatMs } from '../format.js';
import { budgetMs, type GcPause, type Recording } from '../recording.js';
import { firstIndex } from '../search.js';
import type { Neighbourhood } from './neighbourhood.js';
import { longestLikelyPauseMs } from './pause-limit.js';
import { sectionTotals } from './sections.js';

/** `gc` needs pauses measured from outside the page. From inside, a collection is only ever `probable-gc`. */
export type SpikeCause = 'gc' | 'probable-gc' | 'allocation-burst' | 'slow-section' | 'slow-frame' | 'unknown';

interface Explanation {
  cause: SpikeCause;
  title: string;
  evidence: string;
}

/** A possible cause, with how much of the delay it could account for. */
interface Suspect {
  cause: SpikeCause;
  evidence: string;
  ms: number;
}

const TITLES: Record<SpikeCause, string> = {
  gc: 'GC pause',
  'probable-gc': 'Probable GC',
  'allocation-burst': 'Allocation burst',
  'slow-section': 'Slow section',
  'slow-frame': "The frame's own code",
  unknown: 'Unknown',
};

/** A cause must account for this share of the delay. Waiting for the next refresh adds to a delay. */
const SHARE_OF_DELAY = 1 / 3;
/** A cause whose time is only an upper estimate must cover more, and never comes before one that was measured. */
const ESTIMATED_SHARE_OF_DELAY = 1 / 2;
/** With marks on more ordinary frames than this, collections are short, and a mark on a spike is chance. */
const COMMON_GC_SHARE = 0.25;
const BURST_FACTOR = 4;
const BURST_MIN_BYTES = 1_000_000;
/** Making small objects takes up to about this long, on a slow device. */
const BURST_MS_PER_MB = 10;

/** The measured pauses that overlap a frame. */
export function pausesIn({ frames, gcPauses = [] }: Recording, frame: number): GcPause[] {
  const startMs = frames.startMs[frame];
  const endMs = startMs + frames.intervalMs[frame];
  return gcPauses.slice(
    firstIndex(gcPauses.length, (index) => gcPauses[index].startMs + gcPauses[index].durationMs > startMs),
    firstIndex(gcPauses.length, (index) => gcPauses[index].startMs >= endMs),
  );
}

function measuredGc(recording: Recording, frame: number): Suspect | undefined {
  const pauses = pausesIn(recording, frame);
  if (pauses.length === 0) return undefined;
  const ms = pauses.reduce((total, pause) => total + pause.durationMs, 0);
  const freedBytes = pauses.reduce((total, pause) => total + pause.heapBeforeBytes - pause.heapAfterBytes, 0);
  const what = pauses.length > 1 ? `${pauses.length} collections` : `A ${pauses[0].kind} collection`;
  return {
    cause: 'gc',
    ms,
    evidence: `${what} took ${formatMs(ms)} and freed ${formatBytes(Math.max(0, freedBytes))}.`,
  };
}

/** The page samples when its callback runs, so what came before a late callback is filed under the frame before. */
const firstSampleOf = (recording: Recording, frame: number): number =>
  frame > 0 && recording.frames.delayMs[frame] > budgetMs(recording) ? frame - 1 : frame;

function markedGc(recording: Recording, frame: number, around: Neighbourhood): Suspect | undefined {
  const { gc } = recording.frames;
  const marked = gc[frame] ? frame : firstSampleOf(recording, frame);
  if (!gc[marked]) return undefined;
  const ms = around.gcShare > COMMON_GC_SHARE ? 0 : longestLikelyPauseMs(recording, marked);
  return { cause: 'probable-gc', evidence: `A collection ran, for up to an estimated ${Math.round(ms)} ms.`, ms };
}

function burst(recording: Recording, frame: number, around: Neighbourhood): Suspect | undefined {
  const growth = recording.frames.heapGrowthBytes;
  const bytes = Math.max(growth[frame] || 0, growth[firstSampleOf(recording, frame)] || 0);
  if (bytes < BURST_MIN_BYTES) return undefined;
  const { typicalGrowthBytes } = around;
  if (bytes < BURST_FACTOR * typicalGrowthBytes) return undefined;
  const usual = Number.isNaN(typicalGrowthBytes) ? '' : `, against ${formatBytes(typicalGrowthBytes)} usually`;
  const evidence = `The heap grew by ${formatBytes(bytes)}${usual}.`;
  return { cause: 'allocation-burst', evidence, ms: (BURST_MS_PER_MB * bytes) / 1e6 };
}

function slowSection(
  recording: Recording,
  frame: number,
  around: Neighbourhood,
  enoughMs: number,
): Suspect | undefined {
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
  return evidence ? { cause: 'slow-section', evidence, ms: mostMs } : undefined;
}

/** A trace from outside the page names the callback that ran long, which says more. */
function slowFrame({ frames, gcPauses }: Recording, frame: number, around: Neighbourhood): Suspect | undefined {
  const workMs = frames.workMs[frame];
  if (gcPauses || Number.isNaN(workMs)) return undefined;
  const usualMs = around.typicalWorkMs;
  const evidence = `It took ${formatMs(workMs)}, against ${formatMs(usualMs)} usually.`;
  return { cause: 'slow-frame', evidence, ms: workMs - usualMs };
}

function ruledOut(recording: Recording, frame: number, collected: boolean): string {
  const workMs = recording.frames.workMs[frame];
  const work = Number.isNaN(workMs) ? 'beginFrame() would time the code.' : `The code took ${formatMs(workMs)}.`;
  if (recording.gcPauses) return `No collection was long enough. ${work}`;
  if (collected) return `A collection ran, with no sign that it was long. ${work}`;
  return `${recording.gcObservable ? 'No collection was seen.' : 'Collections cannot be seen here.'} ${work}`;
}

/** `whole`'s time includes `part`'s. So the part is the cause if it is at least half, and the whole is otherwise. */
const partOrWhole = (part?: Suspect, whole?: Suspect): (Suspect | undefined)[] =>
  part && whole && part.ms < whole.ms / 2 ? [whole, part] : [part, whole];

/** Names the likeliest cause. Its evidence comes first, and that of the other candidates follows. */
export function explainSpike(recording: Recording, frame: number, around: Neighbourhood): Explanation {
  const delayMs = recording.frames.intervalMs[frame] - around.typicalMs;
  const covering = (share: number, suspects: (Suspect | undefined)[]): Suspect[] =>
    suspects.filter((it) => it !== undefined).filter(({ ms }) => ms >= share * delayMs);
  const section = slowSection(recording, frame, around, SHARE_OF_DELAY * delayMs);
  const [code] = covering(SHARE_OF_DELAY, partOrWhole(section, slowFrame(recording, frame, around)));
  const mark = recording.gcPauses ? undefined : markedGc(recording, frame, around);
  const found = [
    ...covering(SHARE_OF_DELAY, partOrWhole(measuredGc(recording, frame), code)),
    ...covering(ESTIMATED_SHARE_OF_DELAY, [mark, burst(recording, frame, around)]),
  ];
  const cause = found[0]?.cause ?? 'unknown';
  const evidence = found.map((it) => it.evidence).join(' ') || ruledOut(recording, frame, mark !== undefined);
  return { cause, title: TITLES[cause], evidence };
}
