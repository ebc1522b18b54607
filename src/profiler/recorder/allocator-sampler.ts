import type { Gauge } from '../../core/gauge.js';
import { amountFileBytes } from '../file/size.js';
import { MAX_ALLOCATORS } from '../limits.js';
import { type AllocatorTrack, createTrack, UNMEASURED } from '../recording.js';
import type { FrameLog } from './frame-log.js';
import { addNotice, NOTICES } from './notices.js';

/** What the recorder reads from a `FrameMemory`. */
export interface WatchedMemory {
  readonly gauges: readonly Gauge[];
  readonly ticks: number;
}

/** An allocator that exists now, and the track that it writes to. */
export interface LiveAllocator {
  readonly gauge: Gauge;
  readonly track: AllocatorTrack;
}

interface Binding extends LiveAllocator {
  refusalsSeen: number;
  readonly fileBytes: number;
}

const NO_GAUGES: readonly Gauge[] = [];

/** Writes each frame's ticks and allocator figures. It allocates only when allocators come or go. */
export class AllocatorSampler {
  /** A new array whenever an allocator comes or goes. */
  bindings: readonly Binding[] = [];
  memory: WatchedMemory | undefined = undefined;
  private standalone = NO_GAUGES;
  private bound = NO_GAUGES;
  private ticksSeen = 0;

  constructor(private readonly log: FrameLog) {}

  setMemory(memory: WatchedMemory | undefined): void {
    if (memory !== undefined && !Array.isArray(memory?.gauges)) {
      throw new TypeError('memory must be a FrameMemory. For an arena or a pool on its own, call recorder.watch().');
    }
    if (memory === this.memory) return;
    this.memory = memory;
    this.ticksSeen = memory?.ticks ?? 0;
    this.bind(false);
  }

  setWatched(gauge: Gauge, watched: boolean): void {
    this.standalone = [...this.standalone.filter((other) => other !== gauge), ...(watched ? [gauge] : [])];
    this.bind(false);
  }

  /** Returns the most that the frame's figures take in a file. */
  sample(frame: number): number {
    const { memory } = this;
    if (memory && memory.gauges !== this.bound) {
      // Those that left still owe their last figures.
      this.read(frame);
      this.bind(true);
    }
    this.log.recording.frames.ticks[frame] = memory ? memory.ticks - this.ticksSeen : UNMEASURED;
    this.ticksSeen = memory ? memory.ticks : 0;
    return this.read(frame);
  }

  private read(frame: number): number {
    const { bindings } = this;
    let fileBytes = 0;
    for (let index = 0; index < bindings.length; index++) {
      const binding = bindings[index];
      const { gauge, track } = binding;
      const used = gauge.takeRecentPeak();
      if (used > track.used[frame]) track.used[frame] = used;
      fileBytes += binding.fileBytes;
      if (gauge.refusals === binding.refusalsSeen) continue;
      track.refusals[frame] += gauge.refusals - binding.refusalsSeen;
      binding.refusalsSeen = gauge.refusals;
      fileBytes += binding.fileBytes + 10;
    }
    return fileBytes;
  }

  /** What an allocator did before it was watched counts only if it was made within the frame. */
  private bind(madeThisFrame: boolean): void {
    this.bound = this.memory?.gauges ?? NO_GAUGES;
    const gauges = [...new Set([...this.bound, ...this.standalone])];
    const kept = new Map(this.bindings.filter(({ gauge }) => gauges.includes(gauge)).map((it) => [it.gauge, it]));
    const taken = new Set([...kept.values()].map(({ track }) => track));
    this.bindings = gauges.flatMap((gauge) => {
      const binding = kept.get(gauge);
      if (binding) return [binding];
      const track = this.trackFor(gauge, taken);
      if (!track) return [];
      taken.add(track);
      if (!madeThisFrame) gauge.takeRecentPeak();
      const fileBytes = amountFileBytes(`${gauge.kind} ${gauge.name} #2`, gauge.capacity);
      return [{ gauge, track, refusalsSeen: madeThisFrame ? 0 : gauge.refusals, fileBytes }];
    });
  }

  /** A pool that each level makes anew carries on in the same track. */
  private trackFor(gauge: Gauge, taken: Set<AllocatorTrack>): AllocatorTrack | undefined {
    const { allocators, frames, notices } = this.log.recording;
    const free = allocators.filter((track) => !taken.has(track));
    const same = free.find((it) => it.kind === gauge.kind && it.name === gauge.name && it.capacity === gauge.capacity);
    if (same) return same;
    const unused = free.find(({ used }) => used.subarray(0, frames.count + 1).every((it) => it === UNMEASURED));
    if (unused) allocators.splice(allocators.indexOf(unused), 1);
    if (allocators.length === MAX_ALLOCATORS) {
      addNotice(notices, NOTICES.tooManyAllocators);
      return undefined;
    }
    const track = createTrack(gauge, frames.startMs.length);
    allocators.push(track);
    this.log.countBytes();
    return track;
  }
}
