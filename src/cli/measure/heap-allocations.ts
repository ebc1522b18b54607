import type { Tab } from '../browser/tab.js';
import { CPU_SAMPLES, startTrace, TIMELINE } from '../browser/trace.js';
import { type CpuSamples, countTicks, slowedSites } from './cpu-samples.js';
import { type HeapSamples, startHeapSampling } from './heap-samples.js';
import { undoInlining } from './inlining.js';
import { scaled, totalWeight, type Weighted } from './stacks.js';
import { tracedFrames } from './timeline.js';

/** Enough to place a hundredth of the bytes, and few enough to fetch in a second. */
const WANTED_SAMPLES = 200_000;
const SMALLEST_INTERVAL_BYTES = 32;
const UNOPTIMISED_SECONDS = 1;
/** Large objects are worth a pass of their own from this share of the bytes. */
const LARGE_SHARE = 0.02;

export interface HeapPass {
  samples: HeapSamples;
  sites: Weighted[];
  intervalBytes: number;
  frames: number;
}

async function sampleCpu<Result>(
  tab: Tab,
  during: () => Promise<() => Promise<Result>>,
): Promise<[CpuSamples, Result]> {
  const endTrace = await startTrace(tab, [...TIMELINE, CPU_SAMPLES]);
  const end = await during();
  const [result, trace] = await Promise.all([end(), endTrace()]);
  return [countTicks(trace, tracedFrames(trace).length), result];
}

/** Samples the CPU alone for half of `seconds`, and then the CPU and the heap for all of them. */
export async function sampleHeap(tab: Tab, seconds: number, bytesPerSecond: number): Promise<HeapPass> {
  const intervalBytes = Math.max(SMALLEST_INTERVAL_BYTES, Math.round((bytesPerSecond * seconds) / WANTED_SAMPLES));
  const [plain] = await sampleCpu(tab, async () => {
    await tab.wait(seconds / 2);
    return async () => undefined;
  });
  const [slowed, samples] = await sampleCpu(tab, async () => {
    const endSampling = await startHeapSampling(tab, intervalBytes);
    await tab.wait(seconds);
    return endSampling;
  });
  return { samples, sites: slowedSites(plain, slowed), intervalBytes, frames: slowed.frames };
}

/**
 * Large objects are too few to slow their sites down, but no optimisation removes them either. So they are sampled
 * again with nothing inlined, as happens under precise coverage. That slows the page for good, so it comes last.
 */
async function sampleUnoptimised(tab: Tab, intervalBytes: number): Promise<Weighted[]> {
  await tab.send('Profiler.enable');
  await tab.send('Profiler.startPreciseCoverage', { callCount: true });
  const endSampling = await startHeapSampling(tab, intervalBytes);
  await tab.wait(UNOPTIMISED_SECONDS);
  return (await endSampling()).large;
}

/** Heap bytes per frame by their true stacks. */
export async function placeHeapBytes(
  tab: Tab,
  { samples, sites, intervalBytes, frames }: HeapPass,
): Promise<Weighted[]> {
  const { small, large } = samples;
  const matters = totalWeight(large) > LARGE_SHARE * totalWeight([...small, ...large]);
  const largeEvidence = matters ? await sampleUnoptimised(tab, intervalBytes) : [];
  const placed = [...undoInlining(small, sites), ...undoInlining(large, largeEvidence)];
  return scaled(placed, 1 / Math.max(1, frames));
}
