import { leadInAt } from '../analysis/pace.js';
import { LIVE_FRAMES, LIVE_MARKERS, LIVE_SECTIONS, MAX_SECTIONS_PER_FRAME } from '../limits.js';
import {
  createFrames,
  createRecording,
  createSections,
  createTrack,
  type Recording,
  UNMEASURED,
} from '../recording.js';
import { firstSectionOf } from '../search.js';

type Column = Float64Array | Int32Array | Uint16Array | Uint8Array;

const columnsOf = (table: object): Column[] => Object.values(table).filter(ArrayBuffer.isView) as Column[];

export function copyRows<Table extends object>(source: Table, from: number, to: number, target: Table): Table {
  const targets = columnsOf(target);
  for (const [index, column] of columnsOf(source).entries()) targets[index].set(column.subarray(from, to));
  return target;
}

/** Copies the log's frames from `from` to before `to`, with everything that happened in them. */
export function sliceRecording(source: Recording, from: number, to: number): Recording {
  const { frames, sections } = source;
  const count = to - from;
  if (count <= 0) return { ...createRecording(0, source.refreshHz), notices: [...source.notices] };
  const firstRow = firstSectionOf(source, from);
  const endRow = firstSectionOf(source, to);
  const endMs = frames.startMs[to] + frames.delayMs[to];
  return {
    ...source,
    frames: copyRows(frames, from, to, createFrames(count)),
    leadInMs: leadInAt(source, from),
    sections: copyRows(sections, firstRow, endRow, createSections(endRow - firstRow)),
    sectionNames: [...source.sectionNames],
    allocators: source.allocators
      .map((track) => copyRows(track, from, to, createTrack(track, count)))
      .filter(({ used }) => used.some((amount) => amount !== UNMEASURED)),
    markers: source.markers.filter(({ atMs }) => atMs >= frames.startMs[from] && atMs < endMs),
    notices: [...source.notices],
  };
}

/**
 * The recorder's storage: a `Recording` whose columns have room to spare, so that the same analysis serves a live page
 * and a file. Row `frames.count` is the frame that is still open.
 */
export class FrameLog {
  readonly recording = createRecording(LIVE_FRAMES + 1);
  /** How many frames have slid out. A frame's number is its row plus this. */
  dropped = 0;
  /** The bytes of the columns, which the browser counts as part of the page's heap. */
  bytes = 0;

  constructor() {
    this.recording.frames.count = 0;
    this.recording.sections = { ...createSections(LIVE_SECTIONS + MAX_SECTIONS_PER_FRAME), count: 0 };
    this.countBytes();
  }

  /** Makes room for a recording. The room is kept, because giving it back would look like a collection. */
  reserve(frameCount: number, sectionCount: number): void {
    const { recording } = this;
    const { frames, sections } = recording;
    const rows = frameCount + LIVE_FRAMES + 1;
    if (frames.startMs.length >= rows) return;
    const sectionRows = sectionCount + LIVE_SECTIONS + 2 * MAX_SECTIONS_PER_FRAME;
    Object.assign(frames, copyRows(frames, 0, rows, createFrames(rows)), { count: frames.count });
    Object.assign(sections, copyRows(sections, 0, sectionRows, createSections(sectionRows)), { count: sections.count });
    for (const track of recording.allocators) Object.assign(track, copyRows(track, 0, rows, createTrack(track, rows)));
    this.countBytes();
  }

  /** Drops old frames until the history is within its size. `openSections` rows past the last one move along. */
  trim(openSections: number): void {
    const { frames, sections, markers } = this.recording;
    while (frames.count >= LIVE_FRAMES || sections.count > LIVE_SECTIONS) {
      this.drop(Math.max(frames.count - LIVE_FRAMES / 2, Math.ceil(frames.count / 2)), openSections);
    }
    if (markers.length > LIVE_MARKERS) markers.splice(0, markers.length - LIVE_MARKERS / 2);
  }

  countBytes(): void {
    const { frames, sections, allocators } = this.recording;
    this.bytes = [frames, sections, ...allocators].flatMap(columnsOf).reduce((sum, it) => sum + it.byteLength, 0);
  }

  private drop(count: number, openSections: number): void {
    const { frames, sections, allocators } = this.recording;
    const rows = firstSectionOf(this.recording, count);
    this.recording.leadInMs = leadInAt(this.recording, count);
    for (const column of columnsOf(sections)) column.copyWithin(0, rows, sections.count + openSections);
    for (const column of [frames, ...allocators].flatMap(columnsOf)) column.copyWithin(0, count, frames.count + 1);
    for (const { used, refusals } of allocators) {
      used.fill(UNMEASURED, frames.count - count, frames.count);
      refusals.fill(0, frames.count - count, frames.count);
    }
    sections.count -= rows;
    frames.count -= count;
    this.dropped += count;
  }
}
