import { type Frames, RECORDERS_KEY, type Recording, readRecording, UNMEASURED } from '../../profiler/index.js';
import { copyRows } from '../../profiler/recorder/frame-log.js';
import { createSections, createTrack } from '../../profiler/recording.js';
import { firstIndex } from '../../profiler/search.js';
import type { Tab } from '../browser/tab.js';
import { firstLine } from '../errors.js';

const LINK = `globalThis[Symbol.for('${RECORDERS_KEY}')]?.at(-1)`;

/** Starts the page's own recorder, and says whether it has one. */
export const startPageRecorder = (tab: Tab): Promise<boolean> =>
  tab.main.evaluate(`{ const link = ${LINK}; link?.start(); link !== undefined }`);

/** When a frame's code began. A late frame's code runs within the next one's interval, so frames are matched by this. */
const runMs = (frames: Frames, frame: number): number => frames.startMs[frame] + frames.delayMs[frame];

/** Copies sections, markers, ticks and allocators onto the traced frames. Both recordings are on the page's clock. */
function mergeRecordings(traced: Recording, own: Recording): void {
  const { frames } = traced;
  const fromMs = runMs(frames, 0);
  const toMs = frames.startMs[frames.count - 1] + frames.intervalMs[frames.count - 1];
  const [first, end] = [fromMs, toMs].map((ms) =>
    firstIndex(own.sections.count, (row) => own.sections.startMs[row] >= ms),
  );
  traced.sections = copyRows(own.sections, first, end, createSections(end - first));
  traced.sectionNames = own.sectionNames;
  traced.markers = own.markers.filter(({ atMs }) => atMs >= fromMs && atMs < toMs);
  traced.allocators = own.allocators.map((track) => createTrack(track, frames.count));
  for (let ownFrame = 0; ownFrame < own.frames.count; ownFrame++) {
    const atMs = runMs(own.frames, ownFrame);
    if (atMs < fromMs || atMs >= toMs) continue;
    const frame = firstIndex(frames.count, (index) => runMs(frames, index) > atMs) - 1;
    frames.ticks[frame] = Math.max(frames.ticks[frame], own.frames.ticks[ownFrame]);
    for (const [index, { used, refusals }] of own.allocators.entries()) {
      if (used[ownFrame] === UNMEASURED) continue;
      const track = traced.allocators[index];
      track.used[frame] = Math.max(track.used[frame], used[ownFrame]);
      track.refusals[frame] += refusals[ownFrame];
    }
  }
}

/** Stops the page's recorder and adds what it saw. A recorder that fails costs only its own part. */
export async function addPageRecording(tab: Tab, recording: Recording): Promise<void> {
  try {
    mergeRecordings(recording, readRecording(await tab.main.evaluate<string>(`${LINK}.stop()`)));
  } catch (error) {
    if (tab.fault) throw error;
    recording.notices.push(`The page's sections and allocators are left out. ${firstLine(error)}`);
  }
}
