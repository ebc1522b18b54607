import { pathToFileURL } from 'node:url';
import type { Browser, CDPSession } from 'playwright-core';
import { launchChromium } from '../test/support/chromium.js';
import { serveSite } from '../test/support/site.js';
import type { Setup } from './hud-cost/page.js';

export const HUD_LIMITS = { msPerFrame: 0.2, bytesPerFrame: 1000 };

/** What the HUD adds to a frame, over the same page without it. */
export interface HudCost {
  setup: Exclude<Setup, 'none'>;
  /** `first` starts with the page, while code that runs once a frame is unoptimised. `later` follows it. */
  phase: 'first' | 'later';
  /** The main thread's CPU time: script, style, layout and paint. */
  msPerFrame: number;
  /** The script's part of that. */
  scriptMsPerFrame: number;
  /** All that was allocated on the JavaScript heap, compiled code included. */
  bytesPerFrame: number;
}

export interface HudCostOptions {
  /** Frames in each phase: 600 by default, which is 10 s. */
  frames?: number;
  /** Runs that are averaged: 2 by default. */
  rounds?: number;
  phases?: HudCost['phase'][];
  setups?: HudCost['setup'][];
}

type Totals = Pick<HudCost, 'msPerFrame' | 'scriptMsPerFrame' | 'bytesPerFrame'>;

/** With so large a young generation nothing is collected, so the heap's growth is all that was allocated. */
const NO_COLLECTIONS = '--js-flags=--min-semi-space-size=64 --max-semi-space-size=64 --no-memory-reducer';

async function readCounters(session: CDPSession): Promise<Map<string, number>> {
  const { metrics } = await session.send('Performance.getMetrics');
  return new Map(metrics.map(({ name, value }) => [name, value]));
}

async function measurePage(browser: Browser, url: string, frames: number, phases: number): Promise<Totals[]> {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.goto(url);
  await session.send('HeapProfiler.collectGarbage');
  const totals: Totals[] = [];
  while (totals.length < phases) {
    const before = await readCounters(session);
    const { result } = await session.send('Runtime.evaluate', {
      expression: `runFrames(${frames})`,
      awaitPromise: true,
    });
    if (result.value !== false) throw new Error('The page failed or collected, so its bytes are unknown.');
    const after = await readCounters(session);
    const perFrame = (name: string): number => (Number(after.get(name)) - Number(before.get(name))) / frames;
    const bytesPerFrame = perFrame('JSHeapUsedSize');
    const msPerFrame = 1000 * perFrame('TaskDuration');
    totals.push({ msPerFrame, scriptMsPerFrame: 1000 * perFrame('ScriptDuration'), bytesPerFrame });
  }
  await page.close();
  return totals;
}

/** Measures the open HUD in Chromium, in a minified build. It takes about 90 s by default. */
export async function measureHudCost({
  frames = 600,
  rounds = 2,
  phases = ['first', 'later'],
  setups = ['attached', 'detailed'],
}: HudCostOptions = {}): Promise<HudCost[]> {
  const site = await serveSite('bench/hud-cost', { build: { minify: true } });
  const browser = await launchChromium(undefined, [NO_COLLECTIONS]);
  try {
    const measure = (setup: Setup): Promise<Totals[]> =>
      measurePage(browser, `${site.url}?setup=${setup}`, frames, phases.includes('later') ? 2 : 1);
    const costs: HudCost[] = [];
    for (const setup of setups) {
      // Both pages run at once, so that the machine's drift cancels out. The one that wakes first at each refresh
      // finds colder caches, so they take turns.
      const pairs: Totals[][][] = [];
      for (let round = 0; round < rounds; round++) {
        const order: Setup[] = round % 2 === 0 ? ['none', setup] : [setup, 'none'];
        const pair = await Promise.all(order.map(measure));
        pairs.push(round % 2 === 0 ? pair : pair.reverse());
      }
      for (const phase of phases) {
        const at = phase === 'first' ? 0 : 1;
        const added = (figure: keyof Totals): number =>
          pairs.reduce((sum, [without, withHud]) => sum + withHud[at][figure] - without[at][figure], 0) / rounds;
        costs.push({
          setup,
          phase,
          msPerFrame: added('msPerFrame'),
          scriptMsPerFrame: added('scriptMsPerFrame'),
          bytesPerFrame: added('bytesPerFrame'),
        });
      }
    }
    return costs;
  } finally {
    await browser.close();
    await site.close();
  }
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) console.table(await measureHudCost());
