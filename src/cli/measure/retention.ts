import type { Growth } from '../attribution/evidence.js';
import type { Tab } from '../browser/tab.js';
import type { Thread } from '../browser/thread.js';
import { tally, type Weighted } from '../stacks.js';
import { bytesOf, startSampling, stopSampling } from './heap-samples.js';

const WANTED_SAMPLES = 5000;
const SMALLEST_INTERVAL_BYTES = 64;

/** How fast what survives a full collection grows, with nothing slowing the thread. */
export async function measureGrowth(tab: Tab, thread: Thread, seconds: number): Promise<Growth> {
  const survivors = async (): Promise<{ usedSize: number; backingStorageSize?: number }> => {
    await thread.send('HeapProfiler.collectGarbage');
    return thread.send('Runtime.getHeapUsage');
  };
  const before = await survivors();
  const startMs = performance.now();
  await tab.wait(seconds);
  const ranSeconds = (performance.now() - startMs) / 1000;
  const after = await survivors();
  return {
    heap: Math.max(0, after.usedSize - before.usedSize) / ranSeconds,
    buffers: Math.max(0, (after.backingStorageSize ?? 0) - (before.backingStorageSize ?? 0)) / ranSeconds,
  };
}

/**
 * Bytes per second by which each stack's survivors grow. The first half of the time only fills the sample with the
 * objects that are alive in any game, so that replacing them does not look like growth.
 */
export async function sampleSurvivors(tab: Tab, thread: Thread, seconds: number, growth: Growth): Promise<Weighted[]> {
  const byStack = (items: Weighted[]): Map<string, Weighted> =>
    tally(items.map(({ stack, weight }) => ({ stack, weight })));
  await startSampling(
    thread,
    Math.max(SMALLEST_INTERVAL_BYTES, Math.round((growth.heap * seconds) / WANTED_SAMPLES)),
    false,
  );
  await tab.wait(seconds / 2);
  await thread.send('HeapProfiler.collectGarbage');
  const before = byStack(bytesOf((await thread.send('HeapProfiler.getSamplingProfile')).profile));
  await tab.wait(seconds / 2);
  await thread.send('HeapProfiler.collectGarbage');
  return [...byStack(await stopSampling(thread))].flatMap(([key, { stack, weight }]) => {
    const grown = weight - (before.get(key)?.weight ?? 0);
    // What leaks doubles in the second half. What comes and goes only wavers.
    return stack.length > 0 && grown > weight / 4 ? { stack, weight: grown / (seconds / 2) } : [];
  });
}
