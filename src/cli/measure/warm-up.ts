import type { Tab } from '../browser/tab.js';
import { startTrace, TIMELINE, type Trace } from '../browser/trace.js';
import { CommandError } from '../errors.js';
import type { Progress } from '../terminal/progress.js';
import { startPageRecorder } from './page-recorder.js';
import { tracedFrames } from './timeline.js';

const LOOK_SECONDS = 0.3;
/** A page that has thrown and has not drawn for this long is not going to. */
const PATIENCE_AFTER_ERROR_MS = 5000;
const MAX_RESTARTS = 5;

/** Says so if a worker or another site's iframe draws frames. Their heaps are not the page's. */
export async function drawingElsewhere(tab: Tab, { events, pid }: Trace): Promise<string | undefined> {
  const drawn = events.filter(({ name }) => name === 'FireAnimationFrame');
  const { targetInfos } = await tab.answer(tab.browserSession.send('Target.getTargets'));
  const iframe = targetInfos.find(
    ({ type, targetId }) => type === 'iframe' && drawn.some((it) => it.pid !== pid && it.args.data.frame === targetId),
  );
  if (iframe) return `An iframe from another site draws frames, and is not measured. Profile ${iframe.url} itself.`;
  if (!drawn.some(({ args }) => args.data.worker)) return undefined;
  return 'A worker draws frames, and is not measured. Profile a build that runs its loop on the main thread.';
}

async function waitForFrames(tab: Tab): Promise<void> {
  const startMs = performance.now();
  for (;;) {
    const endTrace = await startTrace(tab, TIMELINE);
    await tab.wait(LOOK_SECONDS);
    const trace = await endTrace();
    if (tracedFrames(trace).length > 0) return;
    const waitedMs = performance.now() - startMs;
    if (waitedMs < tab.timeoutSeconds * 1000 && (tab.errors.size === 0 || waitedMs < PATIENCE_AFTER_ERROR_MS)) continue;
    const remedy = tab.errorHint
      ? 'Fix that first.'
      : 'Use an address that starts the game, or start it yourself with --headed. If it loads slowly, raise --timeout.';
    throw new CommandError(
      `The page drew no frames: it ran no requestAnimationFrame callback in ${Math.round(waitedMs / 1000)} s.` +
        `${tab.errorHint} ${(await drawingElsewhere(tab, trace)) ?? remedy}`,
    );
  }
}

/** Lets the page draw for `seconds`. It starts again after a navigation, such as a dev server's first reload. */
export async function warmUp(tab: Tab, seconds: number, progress: Progress): Promise<void> {
  for (let restarts = 0; restarts <= MAX_RESTARTS; restarts++) {
    const { navigations } = tab;
    try {
      progress.step('Waiting for the first frame');
      await waitForFrames(tab);
      // A recorder's first start reserves its memory, and the collection that follows must not be timed.
      await startPageRecorder(tab);
      progress.step('Warming up', seconds);
      await tab.wait(seconds);
    } catch (error) {
      if (tab.fault || tab.navigations === navigations) throw error;
    }
    tab.pinned = tab.navigations === navigations;
    if (tab.pinned) return;
  }
  throw new CommandError(`The page keeps navigating, last to ${tab.page.url()}. Profile an address that stays put.`);
}
