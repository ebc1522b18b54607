import { formatBytes, formatCount, formatMs } from '../../profiler/index.js';
import { groupBy, largestFirst, sumOf } from '../lists.js';
import { type AllocatingFunction, labelOf, totalBytes } from '../profile-data.js';
import { isGarbageHarmless, mostlyLeaks, NOTABLE_BYTES_PER_FRAME } from './advice.js';
import { locationOf } from './figures.js';
import { type Findings, formatShare, plural } from './findings.js';

const FEW_LINES = 3;
const HARMLESS = 'The garbage is not worth fixing: collections were few or short, and cost no frame.';

const causeOf = ({ title, callback }: { title: string; callback: string }): string =>
  callback ? `${title} in ${callback}` : title;

function lateness({ statistics }: Findings): string {
  const { missedFrames, frames, p50Ms, medianWorkMs } = statistics;
  if (missedFrames <= frames / 2) {
    return `${formatCount(missedFrames)} of ${plural(frames, 'frame')} ${missedFrames === 1 ? 'was' : 'were'} late.`;
  }
  const script = Number.isNaN(medianWorkMs) ? '' : ` with ${formatMs(medianWorkMs)} of script`;
  return `The page is slow throughout, at ${formatMs(p50Ms)} a frame${script}.`;
}

function collections({ recording, statistics, spikes, pauses }: Findings): string {
  if (!recording.gcPauses && !recording.gcObservable) {
    return 'This browser does not show whether garbage collection was the cause.';
  }
  if (pauses.count === 0) return 'No garbage collection ran.';
  const { length } = spikes.filter(({ isCollection }) => isCollection);
  const caused = length > 0 ? `${formatCount(length)} of ${plural(spikes.length, 'spike')}` : 'no spike';
  return recording.gcPauses
    ? `Garbage collection caused ${caused}, and took ${formatShare(pauses.totalMs / statistics.durationMs)} of the time.`
    : `Garbage collection probably caused ${caused}.`;
}

/** The cause whose spikes cost most time, unless that is the collector or is not known. */
function mainCause({ spikes, statistics }: Findings): string {
  const groups = groupBy(spikes, causeOf);
  const [[cause, group] = []] = largestFirst(groups, ([, its]) => sumOf(its, (it) => it.intervalMs - statistics.p50Ms));
  if (!group || group[0].isCollection || group[0].title === 'Unknown') return '';
  return `The main cause, in ${formatCount(group.length)} of ${plural(spikes.length, 'spike')}: ${cause}.`;
}

/** Answers the first question: why does the game stutter? */
export function verdict(findings: Findings): string {
  const { missedFrames, frames } = findings.statistics;
  if (missedFrames === 0) return 'No frame was missed.';
  return [lateness(findings), missedFrames <= frames / 2 && mainCause(findings), collections(findings)]
    .filter(Boolean)
    .join(' ');
}

function slowness({ profile, statistics }: Findings): string {
  const [most] = profile?.work ?? [];
  if (!profile || !most || statistics.missedFrames <= statistics.frames / 2) return '';
  const meanMs = statistics.durationMs / statistics.frames;
  const idleShare = 1 - sumOf(profile.work, ({ msPerFrame }) => msPerFrame) / meanMs;
  return idleShare > 0.5
    ? `The page is idle for ${formatShare(idleShare)} of each frame, so the time goes on drawing or on other programs.`
    : `The largest part of the time, at ${formatShare(most.msPerFrame / meanMs)}: ${causeOf(most)}.`;
}

function placeOf(it: AllocatingFunction): string {
  // With many lines that each make a part, the function as a whole is the place to look.
  const line = it.lines.length <= FEW_LINES && it.lines.find((one) => one.line === it.allocationLine && one.measured);
  const within = `${it.origin === 'package' ? ` in ${it.packageName}` : ''}${it.worker && ` in the worker ${it.worker}`}`;
  const inlined = it.suspects.length > 0 ? ', or from what V8 inlined into it' : '';
  const caller = it.origin === 'package' && it.calledFrom ? `, called from ${it.calledFrom}` : '';
  return `${it.name} (${locationOf(line || it)})${within}${inlined}${caller}`;
}

function garbage(findings: Findings): string {
  const { profile, bytesPerFrame } = findings;
  const most = profile?.functions.find((it) => it.origin !== 'browser' && !mostlyLeaks(it, findings));
  if (!most || totalBytes(most) < Math.max(NOTABLE_BYTES_PER_FRAME, bytesPerFrame / 10)) return '';
  return `${formatShare(totalBytes(most) / bytesPerFrame)} of the garbage comes from ${placeOf(most)}.`;
}

const worth = (findings: Findings): string => (isGarbageHarmless(findings) ? HARMLESS : '');

function leak({ profile }: Findings): string {
  const [most] = profile?.leaks ?? [];
  if (!profile || !most?.file) return '';
  return `Memory grows by ${formatBytes(profile.retainedBytesPerSecond)} a second. The largest part is made by ${labelOf(most)}.`;
}

/** Where to look first: for the time, the garbage and a leak. */
export const leads = (findings: Findings): string[] =>
  [slowness, garbage, worth, leak].map((it) => it(findings)).filter(Boolean);
