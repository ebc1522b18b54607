import { findSpikes, readRecording } from 'framemem/profiler';
import { expect, it } from 'vitest';
import { runFrames, useGamePage } from './game-page.js';

const open = useGamePage();

/** The page's own spikes, each with the milliseconds of collection that Chromium's trace has in it. */
async function tracedSpikes(play: () => void, frames: number) {
  const page = await open('calls');
  const browser = page.context().browser();
  await runFrames(page, 70);
  await browser.startTracing(page, { categories: ['v8', 'blink.user_timing'] });
  const syncMs = await page.evaluate(() => performance.mark('sync').startTime);
  await page.evaluate(play);
  await runFrames(page, frames);
  const recording = readRecording(await page.evaluate(() => globalThis[Symbol.for('framemem.recorders')][0].stop()));
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString());
  const sync = traceEvents.find(({ name }) => name === 'sync');
  const pauses = traceEvents
    .filter(({ name, pid, tid, dur }) => /^M(in|aj)orGC$/.test(name) && pid === sync.pid && tid === sync.tid && dur)
    .map(({ ts, dur }) => ({ atMs: syncMs + (ts - sync.ts) / 1000, ms: dur / 1000 }));
  return findSpikes(recording).map((spike) => ({
    ...spike,
    workMs: recording.frames.workMs[spike.frame],
    marked: recording.frames.gc[spike.frame] === 1,
    pausedMs: pauses
      .filter(({ atMs }) => atMs >= spike.startMs && atMs < spike.startMs + spike.intervalMs)
      .reduce((total, { ms }) => total + ms, 0),
  }));
}

it('blames a 400 ms section that also makes a few arrays, whose real pauses are short', async () => {
  const spikes = await tracedSpikes(() => {
    game.eachFrame = () => {
      if (game.frames % 30 !== 0) return;
      for (let array = 0; array < 6; array++) game.kept = new Array(200_000).fill(array);
      game.stallMs = 400;
    };
  }, 100);
  const stalls = spikes.filter(({ workMs }) => workMs > 350);
  expect(stalls.some(({ marked, pausedMs }) => marked && pausedMs > 0)).toBe(true);
  for (const { cause, pausedMs } of stalls) expect([cause, pausedMs < 200]).toEqual(['slow-section', true]);
});
