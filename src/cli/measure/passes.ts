import type { Pass, Passes, Window } from '../attribution/evidence.js';
import { Sizes } from '../attribution/sizes.js';
import type { Tab } from '../browser/tab.js';
import type { Thread } from '../browser/thread.js';
import type { Owners } from '../sources/owners.js';
import { Scripts } from '../sources/scripts.js';
import { totalWeight } from '../stacks.js';
import { countBuffers } from './buffer-allocations.js';
import { growthPerMs } from './buffer-rate.js';
import { startSampling, stopSampling } from './heap-samples.js';
import { isLeak, measureGrowth, sampleSurvivors } from './retention.js';
import type { TimedThread } from './timing.js';
import type { Announce } from './warm-up.js';

/** Enough to place a hundredth of the bytes, and few enough to fetch in a second. */
const WANTED_SAMPLES = 100_000;
const MOST_SAMPLES = 300_000;
const ROUGH_INTERVAL_BYTES = 32_000;
/** Makes a line that allocates several times slower than unoptimised code that does not. */
const LINE_INTERVAL_BYTES = 64;
/** Unoptimised code can be a hundred times slower, so a thread with a longer call than this stays optimised. */
const LONGEST_UNOPTIMISED_CALL_MS = 80;

export interface Plan {
  /** The length of the longest passes. */
  seconds: number;
  growthSeconds: number;
  judgesLeaks: boolean;
  owners: Owners;
  announce: Announce;
}

/**
 * Switches V8 by way of its code coverage, which works in a page that is already running. Each switch throws away the
 * optimised code. While V8 waits to report whether functions ran it inlines none, and while it counts their calls it
 * optimises none.
 */
async function setOptimiser(thread: Thread, mode: 'no inlining' | 'off' | 'on'): Promise<void> {
  await thread.send('Profiler.enable');
  if (mode === 'on') await thread.send('Profiler.stopPreciseCoverage');
  else await thread.send('Profiler.startPreciseCoverage', { callCount: mode === 'off', detailed: false });
}

/** Runs the passes that say who allocates. They slow the thread, so they come after the timed frames. */
export async function runPasses(tab: Tab, timed: TimedThread, plan: Plan): Promise<Passes> {
  const { seconds, announce } = plan;
  // A blocked worker can be sampled, but runs neither a full collection nor any of the command's code.
  const { thread, isBlocked } = timed;
  const wait = async (length: number): Promise<Window> => {
    const fromMs = performance.now();
    await tab.wait(length);
    return { fromMs, toMs: performance.now() };
  };
  const sample = async (length: number, intervalBytes: number, keepsGarbage = true): Promise<Pass> => {
    await startSampling(thread, intervalBytes, keepsGarbage);
    return { ...(await wait(length)), bytes: await stopSampling(thread) };
  };
  const brief = Math.max(0.4, seconds / 4);
  const roughBytesPerSecond = async (): Promise<number> =>
    totalWeight((await sample(brief, ROUGH_INTERVAL_BYTES)).bytes) / brief;
  const bytesPerSecond = isBlocked ? await roughBytesPerSecond() : timed.heapBytesPerSecond;
  const sizes = Sizes.near((bytesPerSecond * seconds) / WANTED_SAMPLES);
  const { intervalBytes } = sizes;

  announce('Sampling the heap', brief + seconds);
  const real = { plain: await wait(brief), ...(await sample(seconds, intervalBytes)) };

  // A full collection can throw optimised code away, so this comes after the real page has been sampled.
  announce('Looking for leaks', plan.growthSeconds * (plan.judgesLeaks ? 2 : 1));
  const growth = isBlocked
    ? { heap: Number.NaN, buffers: Number.NaN }
    : await measureGrowth(tab, thread, plan.growthSeconds, plan.judgesLeaks);

  announce('Finding inlined functions', brief + seconds);
  await setOptimiser(thread, 'no inlining');
  // While the code is optimised again, a coarse sample tells how much more it allocates now.
  const samplesPerSecond = (await roughBytesPerSecond()) / intervalBytes;
  const uninlined = await sample(Math.min(seconds, Math.max(brief, MOST_SAMPLES / samplesPerSecond)), intervalBytes);

  const leaks = isLeak(growth);
  if (leaks) announce('Finding what survives', seconds);
  const survivors = leaks ? await sampleSurvivors(tab, thread, seconds, growth) : [];

  announce('Finding lines', 3 * brief);
  if (timed.longestCallMs <= LONGEST_UNOPTIMISED_CALL_MS) await setOptimiser(thread, 'off');
  tab.slowedThreads++;
  const unoptimised = { plain: await wait(brief), ...(await sample(2 * brief, LINE_INTERVAL_BYTES, false)) };
  await setOptimiser(thread, 'on');
  tab.slowedThreads--;

  const bufferSeconds = growthPerMs(timed.bufferReadings) > 0 ? 2 * brief : brief;
  announce('Counting buffers', bufferSeconds);
  const scripts = await Scripts.watch(tab, thread, plan.owners);
  const buffers = isBlocked
    ? { ...(await wait(0)), bytes: [] }
    : await countBuffers(thread, scripts, () => wait(bufferSeconds));
  return { sizes, real, uninlined, unoptimised, buffers, growth, survivors, scripts };
}
