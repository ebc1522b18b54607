import type { Recording } from '../../profiler/index.js';
import { tabulate } from '../attribution/function-table.js';
import { largestLeaks } from '../attribution/leaks.js';
import { keepPlaying, type Player, startGame } from '../browser/player.js';
import type { Tab } from '../browser/tab.js';
import { firstLine } from '../errors.js';
import { groupBy, maxOf, sumOf } from '../lists.js';
import { LEAK_FROM_BYTES_PER_SECOND, labelOf, type Profile, type WorkerTotal } from '../profile-data.js';
import { Owners } from '../sources/owners.js';
import type { Scripts } from '../sources/scripts.js';
import { builtName, type Namer } from '../trace/delays.js';
import { describeLoop } from '../trace/loop.js';
import { type Attribution, attribute } from './attribute.js';
import { type Timing, timeFrames } from './timing.js';
import { type Announce, warmUp } from './warm-up.js';

export interface Settings {
  seconds: number;
  warmupSeconds: number;
  /** Watch what survives for all of `seconds`, and not only briefly. */
  judgesLeaks: boolean;
  libraries: string[];
  player: Player;
}

const LONGEST_PASS_SECONDS = 4;
/** A screenshot holds up a frame or two, which must not be timed. */
const AFTER_SCREENSHOT_SECONDS = 0.2;

/** A JPEG in base64, or nothing if the browser cannot take one. */
const screenshot = (tab: Tab): Promise<string[]> =>
  tab.inTime(tab.main.channel.send('Page.captureScreenshot', { format: 'jpeg', quality: 50 }), Error).then(
    ({ data }) => [data],
    () => [],
  );

async function describeBrowser({ browserSession }: Tab): Promise<Pick<Profile, 'browser' | 'graphics'>> {
  const [version, system] = await Promise.all([
    browserSession.send('Browser.getVersion').catch(() => undefined),
    browserSession.send('SystemInfo.getInfo').catch(() => undefined),
  ]);
  const product = version?.product.replace('Headless', '').replace('/', ' ') ?? 'Chrome';
  return {
    browser: `${product}${version?.userAgent.includes('Headless') ? ', headless' : ''}`,
    graphics: system?.gpu.auxAttributes?.glRenderer ?? '',
  };
}

/** Workers with the same name, as in a pool, are added up. */
function workerTotals(attributions: Attribution[]): WorkerTotal[] {
  const workers = attributions.filter(({ timed }) => timed.thread.id);
  return [...groupBy(workers, ({ timed }) => timed.thread.name)].map(([name, group]) => {
    const pauses = group.flatMap(({ timed }) => timed.pauses);
    return {
      name,
      bytesPerFrame: sumOf(group, (it) => it.heapBytesPerFrame + it.bufferBytesPerFrame),
      pauses: group.some(({ timed }) => timed.isBlocked) ? Number.NaN : pauses.length,
      longestPauseMs: maxOf(pauses, ({ durationMs }) => durationMs),
    };
  });
}

/** Names callbacks through their source maps, or as the build has them if the run ended before those were read. */
async function callbackNamer({ delays }: Timing, owners: Owners, scripts?: Scripts): Promise<Namer> {
  await scripts?.load(delays.callbacks).catch(() => undefined);
  return (it) => (scripts?.scriptOf(it) ? labelOf(scripts.sourcesOf([it])[0]) : builtName(it, owners));
}

type Pictured = Timing & Pick<Profile, 'screenshots'>;

async function warmUpAndTime(tab: Tab, settings: Settings, announce: Announce, startedAt: string): Promise<Pictured> {
  // A dev server's first reload brings the menu back. A move to another address is the game going on.
  const restart = async (): Promise<void> => (tab.url === startedAt ? startGame(tab, settings.player) : undefined);
  for (let attempt = 1; ; attempt++) {
    tab.pinned = false;
    const kind = await warmUp(tab, settings.warmupSeconds, announce, restart);
    tab.pinned = true;
    const first = await screenshot(tab);
    await tab.wait(AFTER_SCREENSHOT_SECONDS);
    announce('Timing frames', settings.seconds);
    const timing = await timeFrames(tab, settings.seconds);
    // The timer was a loading screen's, and the game's own loop has only just begun.
    if (attempt === 1 && kind === 'timer' && timing.loop.kind === 'animation' && !tab.fault) continue;
    return { ...timing, screenshots: [...first, ...(await screenshot(tab))] };
  }
}

async function measurePlayed(tab: Tab, settings: Settings, announce: Announce, startedAt: string): Promise<Recording> {
  const browser = await describeBrowser(tab);
  const timing = await warmUpAndTime(tab, settings, announce, startedAt);
  const { recording, loop, threads, delays, gaps, screenshots } = timing;
  const owners = new Owners(tab.url, settings.libraries);
  const seconds = Math.min(settings.seconds, LONGEST_PASS_SECONDS);
  const { judgesLeaks } = settings;
  const growthSeconds = judgesLeaks ? Math.max(seconds, settings.seconds / 2) : seconds;
  const plan = { seconds, growthSeconds, judgesLeaks, owners, announce };
  const attributions = await attribute(tab, timing, plan).catch((error): Attribution[] => {
    gaps.unshift(tab.fault?.message ?? `Tracing allocations failed (${firstLine(error)}). Try a recent Chrome.`);
    return [];
  });
  const isLoops = ({ thread }: (typeof threads)[number]): boolean => thread.id === loop.thread.workerId;
  const nameOf = await callbackNamer(timing, owners, attributions.find(({ timed }) => isLoops(timed))?.scripts);
  recording.notices.push(...new Set(attributions.flatMap(({ notices }) => notices)));
  const total = (figure: 'heapBytesPerFrame' | 'bufferBytesPerFrame' | 'retainedBytesPerSecond'): number =>
    attributions.length > 0 ? sumOf(attributions, (it) => it[figure]) : Number.NaN;
  const leaking = attributions.filter((it) => it.retainedBytesPerSecond >= LEAK_FROM_BYTES_PER_SECOND);
  recording.profile = {
    url: tab.url,
    ...browser,
    recordedAt: new Date().toISOString(),
    loop: describeLoop(loop, threads.find(isLoops)?.thread.name),
    heapBytesPerFrame: total('heapBytesPerFrame') || sumOf(threads, (it) => it.heapBytesPerFrame),
    bufferBytesPerFrame: total('bufferBytesPerFrame'),
    retainedBytesPerSecond: total('retainedBytesPerSecond'),
    ...tabulate(attributions.flatMap(({ shares }) => shares)),
    workers: workerTotals(attributions),
    leaks: largestLeaks(leaking.flatMap(({ leaks }) => leaks)),
    delays: delays.explain(nameOf),
    work: delays.work(nameOf),
    pageErrors: [...tab.errors],
    gaps,
    screenshots,
  } satisfies Profile;
  return recording;
}

/** Starts the game in a loaded page and measures it. A run that ends early keeps its frames, and lists why as a gap. */
export async function measure(tab: Tab, settings: Settings, announce: Announce): Promise<Recording> {
  const { player } = settings;
  const startedAt = tab.url;
  if (player.start || player.clicks.length > 0) announce('Starting the game');
  await startGame(tab, player);
  const over = new AbortController();
  void keepPlaying(tab, player, over.signal);
  return measurePlayed(tab, settings, announce, startedAt).finally(() => over.abort());
}
