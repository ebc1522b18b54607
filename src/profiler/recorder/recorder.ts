import type { Gauge } from '../../core/gauge.js';
import { requireKnownOptions } from '../../core/options.js';
import { MARKER_FILE_BYTES, nameFileBytes } from '../file/size.js';
import { writeRecording } from '../file/write.js';
import { MAX_MARKERS_PER_FRAME, MAX_NAME_LENGTH } from '../limits.js';
import type { Recording } from '../recording.js';
import { RECORDERS_KEY, type RecorderLink, sharedList } from '../registry.js';
import { withinFrames } from '../search.js';
import { AllocatorSampler, type LiveAllocator, type WatchedMemory } from './allocator-sampler.js';
import { Capture } from './capture.js';
import { FrameClock } from './frame-clock.js';
import { FrameLog, sliceRecording } from './frame-log.js';
import { HeapWatcher } from './heap-watcher.js';
import { addNotice, NOTICES } from './notices.js';
import { RefreshTracker } from './refresh-tracker.js';
import { SectionTimer } from './section-timer.js';

export interface RecorderOptions {
  /** A `FrameMemory`, whose ticks, arenas and pools are then recorded. */
  memory?: WatchedMemory;
  /** The display's refresh rate. By default it is measured from the frames. */
  refreshHz?: number;
}

/** `full` is a recording that reached a limit, and waits for `stopRecording()`. */
export type RecordingState = 'idle' | 'recording' | 'full';

/** Keeps the latest frames of a game in fixed memory, and on request a recording of up to 270,000. It draws nothing. */
export class Recorder {
  private readonly log = new FrameLog();
  private readonly clock = new FrameClock(this.log.recording, (stampMs) => this.closeFrame(stampMs));
  private readonly sections = new SectionTimer(this.log.recording);
  private readonly sampler = new AllocatorSampler(this.log);
  private readonly heap = new HeapWatcher(this.log);
  private readonly refresh: RefreshTracker;
  private capture: Capture | undefined = undefined;
  private frameMarkers = 0;
  private markerFileBytes = 0;
  /** The number of the first frame that an outside tool asked for. */
  private linkFrom = 0;
  /** Keeps that tool's frames from sliding out, unless the game's own recording does. */
  private linkCapture: Capture | undefined = undefined;
  private readonly link: RecorderLink = {
    start: () => {
      this.endLinkCapture();
      this.linkFrom = this.log.dropped + this.live.frames.count + (this.clock.started ? 1 : 0);
      if (this.state !== 'recording') this.linkCapture = new Capture(this.log, this.clock.started);
    },
    stop: () => {
      const recording = this.copyFrom(Math.max(0, this.linkFrom - this.log.dropped));
      this.linkFrom = 0;
      this.endLinkCapture();
      return writeRecording(recording);
    },
  };

  /** Allocates about 3 MB. Throws if an option makes no sense. */
  constructor(options: RecorderOptions = {}) {
    if ('gauges' in Object(options)) throw new TypeError('A Recorder takes options. Call new Recorder({ memory }).');
    requireKnownOptions('Recorder', options, ['memory', 'refreshHz']);
    const { memory, refreshHz } = options;
    this.refresh = new RefreshTracker(this.log.recording, refreshHz);
    this.memory = memory;
    this.clock.tabHidden = globalThis.document?.hidden === true;
    globalThis.document?.addEventListener('visibilitychange', this.noteVisibility);
    sharedList<RecorderLink>(RECORDERS_KEY).push(this.link);
  }

  get memory(): WatchedMemory | undefined {
    return this.sampler.memory;
  }

  set memory(memory: WatchedMemory | undefined) {
    this.sampler.setMemory(memory);
  }

  /** The latest frames, in place. Its rows shift as old frames go, so keep a `snapshot()` and not this. */
  get live(): Recording {
    return this.log.recording;
  }

  /** How many frames came before row 0 of `live`. */
  get droppedFrames(): number {
    return this.log.dropped;
  }

  /** The allocators that exist now. It is a new array whenever one comes or goes. */
  get allocators(): readonly LiveAllocator[] {
    return this.sampler.bindings;
  }

  /** False while the refresh rate is only assumed to be 60 Hz. */
  get refreshIsKnown(): boolean {
    return this.refresh.known;
  }

  get state(): RecordingState {
    return this.capture ? (this.capture.finished ? 'full' : 'recording') : 'idle';
  }

  /** The length of the recording so far. */
  get recordedMs(): number {
    const { frames } = this.capture?.finished ?? this.live;
    const from = this.capture?.finished ? 0 : (this.capture?.from ?? frames.count);
    const last = frames.count - 1;
    return last < from ? 0 : frames.startMs[last] + frames.intervalMs[last] - frames.startMs[from];
  }

  /** Starts the game's work on a frame. Throws a `RangeError` for a timestamp that is not on the page's clock. */
  beginFrame(timestampMs?: number): void {
    this.clock.beginWork(timestampMs);
  }

  /** Ends the game's work on a frame, and any section that was left open. */
  endFrame(): void {
    this.sections.endAll();
    this.clock.endWork();
  }

  /** Reports a `requestAnimationFrame` callback that does none of the game's work. The HUD calls it. */
  displayFrame(timestampMs: number): void {
    this.clock.displayFrame(timestampMs);
  }

  /** Starts a section, inside any that is open. Allocates for a new name; otherwise only the clock's boxed number. */
  begin(name: string): void {
    this.sections.begin(name);
  }

  /** Ends the innermost section. With none open it adds a notice, and does not throw. */
  end(): void {
    this.sections.end();
  }

  /** Notes a moment, such as a level load. Allocates a few small objects. */
  mark(name: string): void {
    if (typeof name !== 'string') throw new TypeError(`A marker's name must be a string, not ${typeof name}.`);
    if (++this.frameMarkers > MAX_MARKERS_PER_FRAME) {
      addNotice(this.live.notices, NOTICES.tooManyMarkers);
      return;
    }
    const marker = { name: name.slice(0, MAX_NAME_LENGTH), atMs: performance.now() };
    this.live.markers.push(marker);
    if (this.capture ?? this.linkCapture) this.markerFileBytes += MARKER_FILE_BYTES + nameFileBytes(marker.name);
  }

  /** Records an arena or a pool that is in no `FrameMemory`, until the returned function is called. */
  watch(allocator: Gauge): () => void {
    if (typeof allocator?.takeRecentPeak !== 'function') throw new TypeError('watch() takes an arena or a pool.');
    this.sampler.setWatched(allocator, true);
    return () => this.sampler.setWatched(allocator, false);
  }

  /** Copies the latest frames: at most `frameCount`, and by default all that are kept. */
  snapshot(frameCount = Number.POSITIVE_INFINITY): Recording {
    return this.copyFrom(this.live.frames.count - withinFrames(this.live, frameCount));
  }

  /** Keeps every frame from the next one on. The first call reserves about 100 MB. Throws if one is under way. */
  startRecording(): void {
    if (this.capture) throw new Error('A recording is under way. Call stopRecording() first.');
    this.endLinkCapture();
    this.capture = new Capture(this.log, this.clock.started);
  }

  /** Ends the recording and returns a copy of its finished frames. Throws if there is none. */
  stopRecording(): Recording {
    const recording = this.copyRecording();
    if (!recording) throw new Error('There is no recording to stop. Call startRecording() first.');
    this.capture = undefined;
    if (!this.linkCapture) this.log.trim(this.sections.pending);
    return recording;
  }

  /** @internal The recording so far, if there is one. It carries on. */
  copyRecording(): Recording | undefined {
    return this.capture && (this.capture.finished ?? this.copyFrom(this.capture.from));
  }

  /** Lets go of the page, so that the recorder can be collected. Calling it twice is harmless. */
  dispose(): void {
    globalThis.document?.removeEventListener('visibilitychange', this.noteVisibility);
    const links = sharedList<RecorderLink>(RECORDERS_KEY);
    if (links.includes(this.link)) links.splice(links.indexOf(this.link), 1);
  }

  private readonly noteVisibility = (): void => {
    this.clock.tabHidden = document.hidden;
    this.live.frames.hidden[this.live.frames.count] = 1;
  };

  private endLinkCapture(): void {
    if (!this.linkCapture) return;
    this.linkCapture = undefined;
    this.log.trim(this.sections.pending);
  }

  private copyFrom(frame: number): Recording {
    const recording = sliceRecording(this.live, frame, this.live.frames.count);
    if (!this.refresh.known) recording.notices.push(NOTICES.assumedRefresh);
    return recording;
  }

  private closeFrame(stampMs: number): void {
    const { capture } = this;
    const { frames } = this.log.recording;
    this.sections.endAll();
    const fileBytes = this.sections.commit() + this.sampler.sample(frames.count) + this.markerFileBytes;
    this.heap.closeFrame(frames.count);
    frames.count++;
    this.frameMarkers = 0;
    this.markerFileBytes = 0;
    this.refresh.noteFrame(stampMs);
    if (this.linkCapture && !this.linkCapture.addFrame(fileBytes)) return;
    this.linkCapture = undefined;
    if (capture && !capture.finished) {
      const limit = capture.addFrame(fileBytes);
      if (!limit) return;
      const notice = `The recording stopped at its limit of ${limit}. Later frames are not in it.`;
      capture.finished = this.copyFrom(capture.from);
      capture.finished.notices.push(notice);
      console.warn(`framemem: ${notice}`);
    }
    this.log.trim(0);
  }
}
