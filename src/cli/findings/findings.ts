import {
  computeStatistics,
  findSpikes,
  formatBytes,
  formatCount,
  formatMs,
  type Recording,
  type Spike,
  type Statistics,
} from '../../profiler/index.js';
import { CommandError } from '../errors.js';
import { type Profile, readProfile, totalBytes, UNTRACED } from '../profile-data.js';

/** All that the terminal and the reports say about one recording. A figure that was not measured is NaN. */
export interface Findings {
  /** The path that the user gave. */
  source: string;
  recording: Recording;
  /** Missing from a recording that was made inside the page. */
  profile?: Profile;
  statistics: Statistics;
  spikes: Spike[];
  /** The spikes that a collection caused, or probably caused. */
  gcSpikes: number;
  /** Only an estimate without a profile. */
  bytesPerFrame: number;
  pauses: { count: number; major: number; totalMs: number; longestMs: number };
  notices: string[];
}

export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export const formatShare = (share: number): string =>
  share > 0 && share < 0.001 ? '<0.1%' : `${(share * 100).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;

function summarizePauses({ gcPauses }: Recording): Findings['pauses'] {
  if (!gcPauses) return { count: Number.NaN, major: Number.NaN, totalMs: Number.NaN, longestMs: Number.NaN };
  return {
    count: gcPauses.length,
    major: gcPauses.filter(({ kind }) => kind === 'major').length,
    totalMs: gcPauses.reduce((total, { durationMs }) => total + durationMs, 0),
    longestMs: gcPauses.reduce((longest, { durationMs }) => Math.max(longest, durationMs), 0),
  };
}

function noticesOf(recording: Recording, { missedFrames, frames }: Statistics, profile?: Profile): string[] {
  if (!profile) {
    const how =
      'This was recorded inside the page, where bytes are estimates, and pauses and functions cannot be seen.';
    return [...recording.notices, `${how} "framemem profile URL" measures them.`];
  }
  const notices = [...profile.gaps, ...profile.pageErrors.map((error) => `Page error: ${error}`), ...recording.notices];
  const untraced = profile.functions.find(({ name }) => name === UNTRACED);
  if (untraced && totalBytes(untraced) > Math.max(1000, totalBytes(profile) / 4)) {
    notices.push(
      `${formatBytes(totalBytes(untraced))} per frame did not recur when allocations were traced. That is work done ` +
        'once, such as loading, or code that V8 has optimised since. A longer --warmup leaves it out.',
    );
  }
  if (missedFrames > frames / 10 && /llvmpipe|swiftshader|software/i.test(profile.graphics)) {
    notices.push(
      "Chrome had no GPU and drew in software, so a page that draws much is slower here than on a player's machine.",
    );
  }
  return notices;
}

export function analyse(recording: Recording, source: string): Findings {
  const profile = recording.profile === undefined ? undefined : readProfile(recording.profile);
  const statistics = computeStatistics(recording);
  if (statistics.frames === 0) {
    throw new CommandError(`${source} holds no frames. Record again, with the tab visible and the game running.`);
  }
  const spikes = findSpikes(recording);
  return {
    source,
    recording,
    profile,
    statistics,
    spikes,
    gcSpikes: spikes.filter(({ cause }) => cause === 'gc' || cause === 'probable-gc').length,
    bytesPerFrame: profile ? totalBytes(profile) : statistics.heapGrowthBytesPerFrame,
    pauses: summarizePauses(recording),
    notices: noticesOf(recording, statistics, profile),
  };
}

/** Answers the first question: is garbage collection why the game stutters? */
export function verdict({ recording, statistics, spikes, gcSpikes, pauses }: Findings): string {
  const { missedFrames, frames, durationMs, p50Ms, medianWorkMs } = statistics;
  const script = Number.isNaN(medianWorkMs) ? '' : ` with ${formatMs(medianWorkMs)} of script`;
  if (missedFrames === 0) return 'No frame was missed.';
  const ofSpikes = `${formatCount(gcSpikes)} of ${plural(spikes.length, 'spike')}`;
  const cause = recording.gcPauses
    ? `Garbage collection caused ${gcSpikes > 0 ? ofSpikes : 'no spike'}`
    : recording.gcObservable
      ? `Garbage collection probably caused ${gcSpikes > 0 ? ofSpikes : 'no spike'}`
      : 'This browser does not show whether garbage collection was the cause';
  const share = recording.gcPauses ? `, and took ${formatShare(pauses.totalMs / durationMs)} of the time` : '';
  const missed =
    missedFrames > frames / 2
      ? `The page is slow throughout, at ${formatMs(p50Ms)} a frame${script}.`
      : `${formatCount(missedFrames)} of ${plural(frames, 'frame')} ${missedFrames === 1 ? 'was' : 'were'} late.`;
  return `${missed} ${cause}${share}.`;
}
