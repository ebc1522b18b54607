import { computeStatistics, formatCount, type Recording, type Statistics } from '../../profiler/index.js';
import { isSoftware } from '../browser/launch.js';
import { CommandError } from '../errors.js';
import { maxOf, sumOf } from '../lists.js';
import type { Profile } from '../profile-data.js';
import { readProfile } from '../read-profile.js';
import { type ExplainedSpike, explainSpikes } from './spikes.js';
import { explainUntraced } from './untraced.js';

/** All that the terminal and the reports say about one recording. A figure that was not measured is NaN. */
export interface Findings {
  /** The path that the user gave. */
  source: string;
  recording: Recording;
  /** Missing from a recording that was made inside the page. */
  profile?: Profile;
  statistics: Statistics;
  spikes: ExplainedSpike[];
  bytesPerFrame: number;
  bytesPerSecond: number;
  retainedBytesPerSecond: number;
  /** A page can only estimate its bytes, and a trace from DevTools or a run that ended early has no buffers. */
  bytesAre: 'counted' | 'heap only' | 'estimated';
  pauses: { count: number; major: number; totalMs: number; longestMs: number };
  notices: string[];
}

const FROM_INSIDE =
  'This was recorded inside the page, where bytes are estimates, and pauses and functions cannot be seen. ' +
  '"framemem profile URL" measures them.';
const NO_GPU = 'Chrome had no GPU and drew in software, so a page that draws much is slower here than for a player.';

export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export const formatShare = (share: number): string =>
  share > 0 && share < 0.001 ? '<0.1%' : `${(share * 100).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;

function summarizePauses({ gcPauses }: Recording): Findings['pauses'] {
  if (!gcPauses) return { count: Number.NaN, major: Number.NaN, totalMs: Number.NaN, longestMs: Number.NaN };
  return {
    count: gcPauses.length,
    major: gcPauses.filter(({ kind }) => kind === 'major').length,
    totalMs: sumOf(gcPauses, ({ durationMs }) => durationMs),
    longestMs: maxOf(gcPauses, ({ durationMs }) => durationMs),
  };
}

function noticesOf(recording: Recording, { missedFrames, frames }: Statistics, profile?: Profile): string[] {
  if (!profile) return [...recording.notices, FROM_INSIDE];
  const timer =
    `The page asked for no animation frames, so each run of ${profile.loop} counts as a frame. If that is a menu or ` +
    'a loading screen, start the game with --click or --script, or raise --warmup.';
  return [
    ...profile.gaps,
    ...profile.pageErrors.map((error) => `Page error: ${error}`),
    ...recording.notices,
    explainUntraced(recording, profile),
    profile.loop.includes('timer') ? timer : '',
    missedFrames > frames / 10 && isSoftware(profile.graphics) ? NO_GPU : '',
  ].filter(Boolean);
}

export function analyse(recording: Recording, source: string): Findings {
  const profile = recording.profile === undefined ? undefined : readProfile(recording.profile);
  const statistics = computeStatistics(recording);
  if (statistics.frames === 0) {
    throw new CommandError(`${source} holds no frames. Record again, with the tab visible and the game running.`);
  }
  const bytesPerFrame = profile
    ? profile.heapBytesPerFrame + (profile.bufferBytesPerFrame || 0)
    : statistics.heapGrowthBytesPerFrame;
  return {
    source,
    recording,
    profile,
    statistics,
    spikes: explainSpikes(recording, profile?.delays ?? []),
    bytesPerFrame,
    bytesPerSecond: (bytesPerFrame * statistics.frames * 1000) / statistics.durationMs,
    retainedBytesPerSecond: profile?.retainedBytesPerSecond ?? Number.NaN,
    bytesAre: !profile ? 'estimated' : Number.isNaN(profile.bufferBytesPerFrame) ? 'heap only' : 'counted',
    pauses: summarizePauses(recording),
    notices: noticesOf(recording, statistics, profile),
  };
}
