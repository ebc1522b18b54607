import { spikeFrames } from '../profiler/analysis/spikes.js';
import { firstIndex } from '../profiler/search.js';
import { endOf, type Source, startOf } from './source.js';

/** A frame's GC mark and heap growth are in within a seventh of a second. */
const SETTLES_PER_SECOND = 7;

/** Which frames of the history are spikes. It keeps only their numbers, and explains none. */
export class SpikeLog {
  /** In time order. */
  frames: number[] = [];
  private scannedTo = 0;
  private refreshHz = 0;

  /** Judges every frame from number `earliest` anew. */
  rescan(source: Source, earliest: number, isFinal: boolean): void {
    this.frames = [];
    this.scannedTo = startOf(source, earliest);
    this.refreshHz = source.live.refreshHz;
    this.scanTo(source, isFinal ? endOf(source) : this.settledEnd(source));
  }

  /** Takes in the new frames, and returns how many entries it added to the end of `frames`. */
  advance(source: Source, earliest: number): number {
    if (source.live.refreshHz !== this.refreshHz) {
      this.rescan(source, earliest, false);
      return this.frames.length;
    }
    const first = startOf(source, earliest);
    while (this.frames.length > 0 && this.frames[0] < first) this.frames.shift();
    this.scannedTo = Math.max(this.scannedTo, first);
    return this.scanTo(source, this.settledEnd(source));
  }

  /** The spikes after a frame. */
  after(frame: number): number[] {
    const { frames } = this;
    return frames.slice(firstIndex(frames.length, (index) => frames[index] > frame));
  }

  private settledEnd(source: Source): number {
    return endOf(source) - Math.ceil(source.live.refreshHz / SETTLES_PER_SECOND);
  }

  private scanTo({ live, droppedFrames }: Source, to: number): number {
    if (to <= this.scannedTo) return 0;
    const rows = spikeFrames(live, this.scannedTo - droppedFrames, to - droppedFrames);
    this.scannedTo = to;
    for (let index = 0; index < rows.length; index++) this.frames.push(rows[index] + droppedFrames);
    return rows.length;
  }
}
