import type { Tab } from '../browser/tab.js';
import { TIMELINE, traced } from '../browser/trace.js';
import { CommandError } from '../errors.js';
import type { Trace } from '../trace/events.js';
import { type Loop, loopOfKind } from '../trace/loop.js';
import { startPageRecorder } from './page-recorder.js';

const FIRST_LOOK_SECONDS = 0.3;
/** Long enough for the slowest timer that counts as a loop to fire a few times. */
const LATER_LOOK_SECONDS = 1;
const FEWEST_FIRINGS = 3;
/** A page that has thrown and has not drawn for this long is not going to. */
const PATIENCE_AFTER_ERROR_MS = 5000;
const MAX_RESTARTS = 5;

/** Told the name of each step of a run, and how long it should take if that is known. */
export type Announce = (label: string, seconds?: number) => void;

/** Says so if another site's iframe draws frames. Its heap is not the page's. */
export async function drawingElsewhere(tab: Tab, { events, pid }: Trace): Promise<string | undefined> {
  const drawn = events.filter((event) => event.name === 'FireAnimationFrame' && event.pid !== pid);
  const { targetInfos } = await tab.answer(tab.browserSession.send('Target.getTargets'));
  const iframe = targetInfos.find(
    ({ type, targetId }) =>
      type === 'iframe' && tab.frameIds.has(targetId) && drawn.some((it) => it.args.data.frame === targetId),
  );
  return iframe && `An iframe from another site draws frames, and is not measured. Profile ${iframe.url} itself.`;
}

async function waitForLoop(tab: Tab): Promise<Loop['kind']> {
  const startMs = performance.now();
  for (let seconds = FIRST_LOOK_SECONDS; ; seconds = LATER_LOOK_SECONDS) {
    await tab.addSharedWorkers();
    const [trace] = await traced(tab, TIMELINE, () => tab.wait(seconds));
    if (loopOfKind(trace, 'animation', 1)) return 'animation';
    if (seconds === LATER_LOOK_SECONDS && loopOfKind(trace, 'timer', FEWEST_FIRINGS)) return 'timer';
    const waitedMs = performance.now() - startMs;
    if (waitedMs < tab.timeoutSeconds * 1000 && (tab.errors.size === 0 || waitedMs < PATIENCE_AFTER_ERROR_MS)) continue;
    const remedy = tab.errorHint
      ? 'Fix that first.'
      : 'If it waits at a menu, start it with --click SELECTOR, --script FILE or --headed. If it loads slowly, raise --timeout.';
    throw new CommandError(
      `The page drew no frames: it ran no requestAnimationFrame callback and no steady timer in ${Math.round(waitedMs / 1000)} s.` +
        `${tab.errorHint} ${(await drawingElsewhere(tab, trace)) ?? remedy}`,
    );
  }
}

/**
 * Lets the page's loop run for `seconds`, and returns its kind. After a navigation, such as a dev server's first
 * reload, it calls `onNewPage` and starts again.
 */
export async function warmUp(
  tab: Tab,
  seconds: number,
  announce: Announce,
  onNewPage: () => Promise<void>,
): Promise<Loop['kind']> {
  for (let restarts = 0; restarts <= MAX_RESTARTS; restarts++) {
    const { navigations } = tab;
    try {
      if (restarts > 0) await onNewPage();
      announce('Waiting for the first frame');
      const kind = await waitForLoop(tab);
      // A recorder's first start reserves its memory, and the collection that follows must not be timed.
      await startPageRecorder(tab);
      announce('Warming up', seconds);
      await tab.wait(seconds);
      await tab.addSharedWorkers();
      if (tab.navigations === navigations) return kind;
    } catch (error) {
      if (tab.fault || tab.navigations === navigations) throw error;
    }
  }
  throw new CommandError(`The page keeps navigating, last to ${tab.page.url()}. Profile an address that stays put.`);
}
