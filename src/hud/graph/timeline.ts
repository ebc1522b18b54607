import type { Marker } from '../../profiler/recording.js';
import { frameAt } from '../../profiler/search.js';
import { NO_FRAME, type Source } from '../source.js';

export const MAX_COLUMNS = 256;
export const COLUMN_MASK = MAX_COLUMNS - 1;
export const GC = 1;
export const SPIKE = 2;
export const HIDDEN = 4;

const COLUMN_US = 33_333;
/** Time in a hidden tab takes this much of the axis, however long it was. */
const HIDDEN_US = 6 * COLUMN_US;
const MAX_FRAMES = 4096;
const FRAME_MASK = MAX_FRAMES - 1;
/** A collection's mark may arrive this many frames late. */
const LATE_MARK_FRAMES = 40;

const shorten = (name: string): string => (name.length > 20 ? `${name.slice(0, 19)}…` : name);

/** The latest frames, binned into a ring of equal slices of time. It holds only small integers, which are never boxed. */
export class Timeline {
  /** The number of the column that is filling. */
  head = 0;
  /** Each column's longest frame: its interval, work and number. */
  readonly intervalUs = new Int32Array(MAX_COLUMNS);
  readonly workUs = new Int32Array(MAX_COLUMNS);
  readonly frame = new Int32Array(MAX_COLUMNS);
  /** In units of 1,024 bytes, or 0 if unavailable. */
  readonly heapKb = new Int32Array(MAX_COLUMNS);
  readonly flags = new Uint8Array(MAX_COLUMNS);
  markers: { column: number; name: string }[] = [];
  /** The frame numbers binned so far. */
  from = 0;
  to = 0;
  private filledUs = 0;
  private lastMarker: Marker | undefined = undefined;
  private readonly columnByFrame = new Int32Array(MAX_FRAMES);

  /** Starts again with the frames before number `to`, but none before number `earliest`. */
  rebuild(source: Source, earliest: number, to: number): void {
    this.from = Math.max(earliest, source.droppedFrames, to - MAX_FRAMES);
    this.to = this.from;
    this.head = MAX_COLUMNS;
    this.filledUs = 0;
    this.markers = [];
    this.lastMarker = undefined;
    for (let column = 0; column < MAX_COLUMNS; column++) this.clear(column);
    this.advance(source, to);
  }

  advance(source: Source, to: number): void {
    const { live, droppedFrames } = source;
    const { intervalMs, workMs, heapBytes, hidden, gc } = live.frames;
    const earliest = Math.max(this.from, droppedFrames);
    const from = Math.max(this.to, earliest);
    for (let frame = from; frame < to; frame++) {
      const row = frame - droppedFrames;
      const ms = intervalMs[row];
      const us = hidden[row] ? -1 : ms > 1e6 ? 1e9 : (ms * 1000) | 0;
      this.add(frame, us, (workMs[row] * 1000) | 0, heapBytes[row] >>> 10);
    }
    this.to = to;
    for (let frame = Math.max(earliest, from - LATE_MARK_FRAMES); frame < to; frame++) {
      if (gc[frame - droppedFrames]) this.flag(frame, GC);
    }
    if (live.markers.at(-1) !== this.lastMarker) this.addMarkers(source);
  }

  /** The column in which a frame starts, or -1 if it is not in the ring. */
  columnOf(frame: number): number {
    if (frame < this.from || frame >= this.to || frame < this.to - MAX_FRAMES) return -1;
    const column = this.columnByFrame[frame & FRAME_MASK];
    return column > this.head - MAX_COLUMNS ? column : -1;
  }

  flag(frame: number, flag: number): void {
    const column = this.columnOf(frame);
    if (column >= 0) this.flags[column & COLUMN_MASK] |= flag;
  }

  private add(frame: number, us: number, workUs: number, heapKb: number): void {
    this.columnByFrame[frame & FRAME_MASK] = this.head;
    this.filledUs += us < 0 ? HIDDEN_US : Math.min(us, MAX_COLUMNS * COLUMN_US);
    // A frame that only grazes a column is left out of it, so that a bar is as wide as its frame was long.
    for (let first = true; first || this.filledUs > COLUMN_US >> 1; first = false) {
      const slot = this.head & COLUMN_MASK;
      if (us < 0) this.flags[slot] |= HIDDEN;
      this.heapKb[slot] = heapKb;
      if (us > this.intervalUs[slot] || this.frame[slot] === NO_FRAME) {
        this.intervalUs[slot] = Math.max(0, us);
        this.workUs[slot] = workUs;
        this.frame[slot] = frame;
      }
      if (this.filledUs < COLUMN_US) return;
      this.filledUs -= COLUMN_US;
      this.clear(++this.head & COLUMN_MASK);
    }
  }

  private clear(slot: number): void {
    this.intervalUs[slot] = 0;
    this.workUs[slot] = 0;
    this.heapKb[slot] = 0;
    this.flags[slot] = 0;
    this.frame[slot] = NO_FRAME;
  }

  private addMarkers({ live, droppedFrames }: Source): void {
    const { markers, frames } = live;
    for (let at = this.lastMarker ? markers.lastIndexOf(this.lastMarker) + 1 : 0; at < markers.length; at++) {
      const row = frameAt(live, markers[at].atMs);
      // A marker in the frame that is still open waits for the next call.
      if (row < 0 ? markers[at].atMs >= frames.startMs[0] : row + droppedFrames >= this.to) break;
      this.lastMarker = markers[at];
      const column = row < 0 ? -1 : this.columnOf(row + droppedFrames);
      if (column < 0) continue;
      if (this.markers.at(-1)?.column === column) this.markers.pop();
      if (this.markers.push({ column, name: shorten(markers[at].name) }) > MAX_COLUMNS) this.markers.shift();
    }
  }
}
