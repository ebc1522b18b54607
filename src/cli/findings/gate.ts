import { formatCount } from '../../profiler/index.js';
import type { Budgets } from '../budgets.js';
import { FEWEST_FRAMES } from '../trace/loop.js';
import type { Findings } from './findings.js';

export interface Check {
  label: string;
  measured: string;
  limit: string;
  outcome: 'within' | 'over' | 'not judged';
}

/** More digits than elsewhere, so that a figure just over its limit does not look equal to it. */
const exactBytes = (bytes: number): string => `${formatCount(Math.ceil(bytes))} B`;
const exactMs = (ms: number): string => `${ms.toFixed(2)} ms`;

/** Why no budget may pass on this recording, with the remedy. */
function obstacleTo(findings: Findings, budgets: Budgets): string | undefined {
  const { profile, statistics, bytesAre, retainedBytesPerSecond } = findings;
  if (statistics.frames < FEWEST_FRAMES) return 'The recording has too few frames to judge. Record for longer.';
  if ((budgets.maxBytesPerFrame ?? budgets.maxBytesPerSecond) !== undefined && bytesAre !== 'counted') {
    return 'This recording has no exact count of bytes to judge. Make one with "framemem profile".';
  }
  if (budgets.maxRetainedPerSecond !== undefined && Number.isNaN(retainedBytesPerSecond)) {
    return 'This recording does not show what survives in every heap. Make one with "framemem profile".';
  }
  if (!profile?.pageErrors.length || budgets.allowPageErrors) return undefined;
  const remedy = 'Fix it, or pass --allow-page-errors if it is harmless.';
  return `The page had an error, so the game may not have run: "${profile.pageErrors[0]}". ${remedy}`;
}

/** Checks each budget that is set. With an `obstacle`, none is judged and the command has failed to measure. */
export function judge(findings: Findings, budgets: Budgets): { checks: Check[]; obstacle?: string } {
  const { bytesPerFrame, bytesPerSecond, retainedBytesPerSecond, statistics, profile } = findings;
  const all = [
    ['Bytes per frame', bytesPerFrame, budgets.maxBytesPerFrame, exactBytes],
    ['Bytes per second', bytesPerSecond, budgets.maxBytesPerSecond, exactBytes],
    ['Retained per second', retainedBytesPerSecond, budgets.maxRetainedPerSecond, exactBytes],
    ['Frame time, p99', statistics.p99Ms, budgets.maxP99Ms, exactMs],
    ['Worst frame', statistics.worstMs, budgets.maxFrameMs, exactMs],
  ] as const;
  const isGate = all.some(([, , limit]) => limit !== undefined);
  const obstacle = profile?.gaps[0] ?? (isGate ? obstacleTo(findings, budgets) : undefined);
  const checks = all.flatMap(([label, value, limit, format]): Check[] => {
    if (limit === undefined) return [];
    const outcome = obstacle ? 'not judged' : value <= limit ? 'within' : 'over';
    return [{ label, measured: Number.isNaN(value) ? 'unavailable' : format(value), limit: format(limit), outcome }];
  });
  return { checks, obstacle };
}
