import { computeStatistics, type Recording } from '../../profiler/index.js';
import { within } from '../browser/deadline.js';
import { type Chrome, launchChrome } from '../browser/launch.js';
import { Tab } from '../browser/tab.js';
import { firstLine } from '../errors.js';
import type { Profile } from '../profile-data.js';
import { Resolver } from '../sources/resolver.js';
import { Scripts } from '../sources/scripts.js';
import type { Progress } from '../terminal/progress.js';
import { listFunctions } from './allocating-functions.js';
import { countBuffers } from './buffer-allocations.js';
import { bufferBytesPerFrame, growthPerMs } from './buffer-rate.js';
import { placeHeapBytes, sampleHeap } from './heap-allocations.js';
import { scaled } from './stacks.js';
import { type Timing, timeFrames } from './timing.js';
import { warmUp } from './warm-up.js';

export interface Settings {
  url: URL;
  seconds: number;
  warmupSeconds: number;
  timeoutSeconds: number;
  headed: boolean;
}

const LONGEST_SAMPLING_SECONDS = 6;
const CLOSE_SECONDS = 5;

type Attribution = Pick<Profile, 'bufferBytesPerFrame' | 'functions' | 'owners'>;

/** The passes that slow the page, and so come after the timed one. They say who allocates, and it said how much. */
async function attribute(tab: Tab, timing: Timing, seconds: number, progress: Progress): Promise<Attribution> {
  if (tab.fault) throw tab.fault;
  const { recording, bufferReadings } = timing;
  const { heapGrowthBytesPerFrame, durationMs, frames } = computeStatistics(recording);
  const meanFrameMs = durationMs / frames;
  progress.step('Sampling the heap', 1.5 * seconds);
  const heapPass = await sampleHeap(tab, seconds, (heapGrowthBytesPerFrame * 1000) / meanFrameMs);

  const bufferSeconds = growthPerMs(bufferReadings) > 0 ? Math.max(1, seconds / 2) : 1;
  progress.step('Counting buffers', bufferSeconds);
  const scripts = await Scripts.watch(tab);
  const counted = await countBuffers(tab, scripts, bufferSeconds);
  const timed = { meanFrameMs, collections: recording.gcPauses?.length ?? 0 };
  const buffers = {
    bytesPerFrame: bufferBytesPerFrame(bufferReadings, timed, counted),
    seen: scaled(counted.allocations, 1 / Math.max(1, counted.frames)),
  };

  progress.step('Naming functions');
  const heap = { bytesPerFrame: heapGrowthBytesPerFrame, seen: await placeHeapBytes(tab, heapPass) };
  const resolver = await Resolver.load(scripts, [...heap.seen, ...buffers.seen]);
  recording.notices.push(...scripts.notices);
  if (heapPass.frames === 0 || counted.frames === 0) {
    timing.gaps.push(
      `The page stopped drawing before its allocations were traced.${tab.errorHint} ` +
        'Keep it running until the command ends, or lower --seconds.',
    );
  }
  return { bufferBytesPerFrame: buffers.bytesPerFrame, ...listFunctions(resolver, heap, buffers) };
}

async function measureTab(chrome: Chrome, tab: Tab, settings: Settings, progress: Progress): Promise<Recording> {
  progress.step('Loading the page');
  await tab.open(settings.url);
  await warmUp(tab, settings.warmupSeconds, progress);
  const url = Object.assign(new URL(tab.page.url()), { username: '', password: '' }).href;
  progress.step('Timing frames', settings.seconds);
  const timing = await timeFrames(tab, settings.seconds, chrome.refreshHz);
  const { recording, gaps } = timing;
  const seconds = Math.min(settings.seconds, LONGEST_SAMPLING_SECONDS);
  const attribution = await attribute(tab, timing, seconds, progress).catch((error): Attribution => {
    gaps.push(tab.fault?.message ?? `Tracing allocations failed (${firstLine(error)}). Try a recent Chrome.`);
    return { bufferBytesPerFrame: Number.NaN, functions: [], owners: [] };
  });
  if (tab.page.workers().length > 0)
    recording.notices.push("The page's workers have heaps of their own, which are not measured.");
  recording.profile = {
    url,
    browser: `Chrome ${chrome.browser.version()}${settings.headed ? '' : ', headless'}`,
    graphics: chrome.graphics,
    recordedAt: new Date().toISOString(),
    heapBytesPerFrame: computeStatistics(recording).heapGrowthBytesPerFrame,
    ...attribution,
    pageErrors: [...tab.errors],
    gaps,
  } satisfies Profile;
  return recording;
}

/** Opens the page in a new Chrome and measures it. A run that ends early keeps its frames, and lists why as a gap. */
export async function measure(settings: Settings, progress: Progress, interrupt: AbortSignal): Promise<Recording> {
  progress.step('Starting Chrome');
  const chrome = await launchChrome(settings.headed);
  try {
    return await measureTab(chrome, await Tab.attach(chrome, settings.timeoutSeconds, interrupt), settings, progress);
  } finally {
    await within(chrome.browser.close(), CLOSE_SECONDS, Error).catch(() => undefined);
  }
}
