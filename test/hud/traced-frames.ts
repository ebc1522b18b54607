import { computeStatistics, frameAt, readRecording } from 'framemem/profiler';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { expectText, runFrames } from './game-page.js';

/** Records some frames, and finds those in which Chromium's own trace has a collection. */
export async function traceFrames(page: Page, count: number) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['v8', 'blink.user_timing'] });
  const syncMs = await page.evaluate(() => performance.mark('sync').startTime);
  await runFrames(page, count + 10);
  const text = await page.evaluate(() => globalThis[Symbol.for('framemem.recorders')][0].stop());
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString());
  const recording = readRecording(text);
  const sync = traceEvents.find(({ name }) => name === 'sync');
  const from = frameAt(recording, syncMs) + 1;
  const to = recording.frames.count - 5;
  const { gc, startMs, delayMs } = recording.frames;
  const collected = new Map<number, boolean>();
  for (const { name, pid, tid, ts } of traceEvents) {
    if (!/^M(in|aj)orGC$/.test(name) || pid !== sync.pid || tid !== sync.tid) continue;
    const atMs = syncMs + (ts - sync.ts) / 1000;
    const frame = frameAt(recording, atMs);
    if (frame < from || frame >= to) continue;
    // On a busy machine, the time between two callbacks spans two display frames. Then a mark on either one counts.
    const earlier = atMs < startMs[frame] + delayMs[frame] ? frame - 1 : frame;
    const busy = delayMs[earlier + 1] > 2;
    collected.set(frame, Boolean(gc[frame] || (busy && (gc[earlier] || gc[earlier + 1]))));
  }
  const found = [...collected.values()].filter(Boolean).length;
  return { collected: collected.size, found, statistics: computeStatistics(recording, from, to) };
}

/** Holds the HUD's marks, on a page that makes much garbage, to the collections in Chromium's trace. */
export async function expectCollectionsFlagged(page: Page, frames: number) {
  await page.evaluate(() => {
    const verdict = document.querySelector('framemem-hud').shadowRoot.querySelector('.verdict');
    window.verdicts = [];
    new MutationObserver(() => verdicts.push(verdict.dataset.level)).observe(verdict, { attributes: true });
  });
  const { collected, found, statistics } = await traceFrames(page, frames);
  expect(collected).toBeGreaterThanOrEqual(5);
  expect(found / collected).toBeGreaterThanOrEqual(0.9);
  // Flagging every frame would pass the check above.
  expect(statistics.gcFrames).toBeLessThanOrEqual(collected * 1.1 + 2);
  await expectText(page, '.verdict', /High garbage|Frequent GC/);
  expect(await page.evaluate(() => verdicts)).not.toContain('low');
}
