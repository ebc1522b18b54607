import type { Growth } from '../attribution/evidence.js';
import type { Tab } from '../browser/tab.js';
import type { Thread } from '../browser/thread.js';
import { largestFirst } from '../lists.js';
import { LEAK_FROM_BYTES_PER_SECOND } from '../profile-data.js';
import { tally, type Weighted } from '../stacks.js';
import { bytesOf, startSampling, stopSampling } from './heap-samples.js';

const WANTED_SAMPLES = 5000;
const SMALLEST_INTERVAL_BYTES = 64;
/** About one collection in four has no true reading. */
const LEAST_COLLECTIONS = 3;
const MOST_COLLECTIONS = 6;
/** A large heap or a slow page gets fewer collections. */
const COLLECTING_MS = 1000;

type Reading = Growth & { atMs: number };

export const isLeak = ({ heap, buffers }: Growth): boolean => heap + buffers >= LEAK_FROM_BYTES_PER_SECOND;

/**
 * The sizes of a thread's memory around full collections. A frame that runs between a collection and a reading adds
 * its garbage, so a request is always kept waiting behind the collection, and only the lowest reading is true.
 */
async function readAroundCollections(thread: Thread): Promise<Reading[]> {
  const readings: Reading[] = [];
  const read = async (): Promise<void> => {
    const { usedSize, backingStorageSize = 0 } = await thread.send('Runtime.getHeapUsage');
    readings.push({ atMs: performance.now(), heap: usedSize, buffers: backingStorageSize });
  };
  const endMs = performance.now() + COLLECTING_MS;
  for (let count = 0; count < (performance.now() < endMs ? MOST_COLLECTIONS : LEAST_COLLECTIONS); count++) {
    let isCollecting = true;
    const collection = thread.send('HeapProfiler.collectGarbage').finally(() => {
      isCollecting = false;
    });
    const keepReading = async (): Promise<void> => {
      while (isCollecting) await read();
    };
    await Promise.all([collection, keepReading()]);
    await read();
  }
  return readings;
}

/** How fast what survives a full collection grows, with nothing slowing the thread. */
async function growthOver(tab: Tab, thread: Thread, seconds: number): Promise<Growth> {
  const before = await readAroundCollections(thread);
  await tab.wait(seconds);
  const after = await readAroundCollections(thread);
  const rateOf = (part: keyof Growth): number => {
    const [from, to] = [before, after].map((readings) => largestFirst(readings, (it) => -it[part])[0]);
    return (1000 * Math.max(0, to[part] - from[part])) / (to.atMs - from.atMs);
  };
  return { heap: rateOf('heap'), buffers: rateOf('buffers') };
}

/** Growth counts as a leak only if it happens twice running. `isJudged` asks for the second look even if it is slow. */
export async function measureGrowth(tab: Tab, thread: Thread, seconds: number, isJudged: boolean): Promise<Growth> {
  const first = await growthOver(tab, thread, seconds);
  if (!isJudged && !isLeak(first)) return first;
  const second = await growthOver(tab, thread, seconds);
  return { heap: Math.min(first.heap, second.heap), buffers: Math.min(first.buffers, second.buffers) };
}

/**
 * Bytes per second by which each stack's survivors grow. The first half of the time only fills the sample with the
 * objects that are alive in any game, so that replacing them does not look like growth.
 */
export async function sampleSurvivors(tab: Tab, thread: Thread, seconds: number, growth: Growth): Promise<Weighted[]> {
  const byStack = (items: Weighted[]): Map<string, Weighted> =>
    tally(items.map(({ stack, weight }) => ({ stack, weight })));
  const intervalBytes = Math.max(SMALLEST_INTERVAL_BYTES, Math.round((growth.heap * seconds) / WANTED_SAMPLES));
  await startSampling(thread, intervalBytes, false);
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
