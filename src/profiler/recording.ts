import type { GaugeKind } from '../core/gauge.js';

/** Stands in integer columns for a figure that was not measured. Float columns hold NaN. */
export const UNMEASURED = -1;

/** One row per frame, oldest first. A column may be longer than `count`. Times are on `performance.now()`'s clock. */
export interface Frames {
  count: number;
  startMs: Float64Array;
  /** From this frame's start to the next one's. */
  intervalMs: Float64Array;
  /** From the frame's start until its code began to run. */
  delayMs: Float64Array;
  /** Time in the game's own frame code. */
  workMs: Float64Array;
  ticks: Int32Array;
  /** The size of the heap. */
  heapBytes: Float64Array;
  /** Bytes allocated during the frame. */
  heapGrowthBytes: Float64Array;
  /** 1 if a collection was noticed in the frame. */
  gc: Uint8Array;
  /** 1 if the tab was hidden during the frame, which keeps it out of every statistic. */
  hidden: Uint8Array;
}

/** One row per timed section, in the order in which they began. */
export interface Sections {
  count: number;
  /** An index into `Recording.sectionNames`. */
  name: Uint16Array;
  /** How many sections enclose this one. */
  depth: Uint8Array;
  startMs: Float64Array;
  endMs: Float64Array;
}

/** An allocator, with one entry per frame in each column. Arenas and histories count bytes, and the others items. */
export interface AllocatorTrack {
  kind: GaugeKind;
  name: string;
  capacity: number;
  /** The highest use within the frame, or `UNMEASURED` while the allocator did not exist. */
  used: Int32Array;
  refusals: Int32Array;
}

export interface Marker {
  name: string;
  atMs: number;
}

/** A collection as the browser's own trace reports it. */
export interface GcPause {
  kind: 'minor' | 'major';
  startMs: number;
  durationMs: number;
  heapBeforeBytes: number;
  heapAfterBytes: number;
}

export interface Recording {
  /** The display's refresh rate. */
  refreshHz: number;
  /** False if the browser gave no sign of collections, so that a `gc` of 0 says nothing. */
  gcObservable: boolean;
  frames: Frames;
  /** The intervals of the few frames before the first, oldest first, against which early spikes are judged. */
  leadInMs: number[];
  sections: Sections;
  sectionNames: string[];
  allocators: AllocatorTrack[];
  markers: Marker[];
  /** Sentences that a reader of the figures should see, such as that the recording reached its limit. */
  notices: string[];
  /** Real pauses in time order, if they were measured from outside the page. */
  gcPauses?: GcPause[];
  /** What `framemem profile` adds. It is any JSON value, and the file carries it untouched. */
  profile?: unknown;
}

export const budgetMs = (recording: Recording): number => 1000 / recording.refreshHz;

const unmeasured = (length: number): Float64Array => new Float64Array(length).fill(Number.NaN);

export const createFrames = (count: number): Frames => ({
  count,
  startMs: new Float64Array(count),
  intervalMs: new Float64Array(count),
  delayMs: new Float64Array(count),
  workMs: unmeasured(count),
  ticks: new Int32Array(count).fill(UNMEASURED),
  heapBytes: unmeasured(count),
  heapGrowthBytes: unmeasured(count),
  gc: new Uint8Array(count),
  hidden: new Uint8Array(count),
});

export const createSections = (count: number): Sections => ({
  count,
  name: new Uint16Array(count),
  depth: new Uint8Array(count),
  startMs: new Float64Array(count),
  endMs: new Float64Array(count),
});

export const createTrack = (
  { kind, name, capacity }: Pick<AllocatorTrack, 'kind' | 'name' | 'capacity'>,
  frameCount: number,
): AllocatorTrack => ({
  kind,
  name,
  capacity,
  used: new Int32Array(frameCount).fill(UNMEASURED),
  refusals: new Int32Array(frameCount),
});

/** Allocates a recording of `frameCount` frames in which nothing is measured yet, for the caller to fill in. */
export const createRecording = (frameCount: number, refreshHz = 60): Recording => ({
  refreshHz,
  gcObservable: false,
  frames: createFrames(frameCount),
  leadInMs: [],
  sections: createSections(0),
  sectionNames: [],
  allocators: [],
  markers: [],
  notices: [],
});
