import type { Runtime, Session } from 'node:inspector';
import { ask } from './ask.js';
import { callRepeatedly } from './count-bytes.js';
import { callWithin } from './time-limit.js';

/** The sampled allocations under one chain of calls. */
export interface Site {
  /** From our own calling loop inwards, without built-ins. */
  stack: Runtime.CallFrame[];
  /** Whether these are boxed numbers. */
  boxed: boolean;
  /** For each call of the measured function. */
  bytes: number;
}

export const keyOf = ({ scriptId, lineNumber, columnNumber }: Runtime.CallFrame): string =>
  `${scriptId}:${lineNumber}:${columnNumber}`;

export const totalBytes = (parts: { bytes: number }[]): number => parts.reduce((sum, { bytes }) => sum + bytes, 0);

const MOST_CALLS = 1000;
const LIMIT_MS = 100;
const MOST_SAMPLES_PER_CALL = 2000;
/** At each of these, a boxed number's sample is scaled by 1 or by a prime, which no object of another size matches. */
const INTERVALS_BYTES = [8, ...[17, 257, 4099].map((prime) => 16 * prime - 2)];

/** The finest sampling interval that keeps the sampler quick. */
export const intervalFor = (bytesPerCall: number): number =>
  INTERVALS_BYTES.find((bytes) => bytesPerCall / bytes <= MOST_SAMPLES_PER_CALL) ?? Math.max(...INTERVALS_BYTES);

/** A boxed number takes 16 bytes, and V8 scales each sample up by how seldom one of its size is caught. */
const boxedSampleBytes = (intervalBytes: number): number => 16 * Math.round(1 / -Math.expm1(-16 / intervalBytes));

/** Node's own types for the protocol lack the samples. */
interface ProfileNode {
  id: number;
  callFrame: Runtime.CallFrame;
  children: ProfileNode[];
}

interface Profile {
  head: ProfileNode;
  samples: { nodeId: number; size: number }[];
}

/** Calls `body` for a moment under V8's heap sampler. */
export function sampleHeap(session: Session, body: () => unknown, intervalBytes: number): Site[] {
  ask(session, 'HeapProfiler.startSampling', {
    samplingInterval: intervalBytes,
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  });
  const calls = callWithin(body, MOST_CALLS, LIMIT_MS);
  const { head, samples } = ask<{ profile: Profile }>(session, 'HeapProfiler.stopSampling').profile;

  const stacks = new Map<number, Runtime.CallFrame[]>();
  function visit({ id, callFrame, children }: ProfileNode, outer: Runtime.CallFrame[]): void {
    const isMeasured = outer.length > 0 || callFrame.functionName === callRepeatedly.name;
    const isBuiltIn = callFrame.lineNumber < 0;
    const stack = isMeasured && !isBuiltIn ? [...outer, callFrame] : outer;
    if (isMeasured) stacks.set(id, stack);
    for (const child of children) visit(child, stack);
  }
  visit(head, []);

  const sites = new Map<string, Site>();
  for (const { nodeId, size } of samples) {
    const stack = stacks.get(nodeId);
    if (!stack) continue;
    const boxed = size === boxedSampleBytes(intervalBytes);
    const site = sites.get(`${nodeId} ${boxed}`) ?? { stack, boxed, bytes: 0 };
    site.bytes += size / calls;
    sites.set(`${nodeId} ${boxed}`, site);
  }
  return [...sites.values()];
}
