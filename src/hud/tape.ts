import { recordingChunks } from '../profiler/file/write.js';
import type { Recorder } from '../profiler/recorder/recorder.js';
import type { Recording } from '../profiler/recording.js';
import { sharedList } from '../profiler/registry.js';
import { element, formatClock } from './dom.js';

/** Long enough for the browser to have started on a large file. */
const REVOKE_AFTER_MS = 60_000;

/** A finished recording. */
export interface Take {
  readonly recording: Recording;
  saved: boolean;
}

/** Oldest first. The list belongs to the page, so it outlives any HUD. */
const pageTakes = (): Take[] => sharedList<Take>('framemem.takes');

/** Recorders whose Record button is down. A recording that the game's own code began is the game's to keep. */
const startedByUser = new WeakSet<Recorder>();

/** It listens for as long as the page lives, since a take does too. */
function guardTakes(event: Event): void {
  if (pageTakes().some(({ saved }) => !saved)) event.preventDefault();
}

/** The recording under way and the finished ones. One that was not saved goes only when the user discards it. */
export class Tape {
  readonly takes = pageTakes();

  constructor(private readonly recorder: Recorder) {
    if (this.running) addEventListener('beforeunload', this.guardRunning);
  }

  get running(): boolean {
    return this.recorder.state !== 'idle';
  }

  /** The latest recording that has not been saved. */
  get unsaved(): Take | undefined {
    return this.takes.findLast(({ saved }) => !saved);
  }

  get status(): string {
    const { state } = this.recorder;
    if (state === 'idle') return '';
    return `${state === 'full' ? 'Full at' : '● Recording'} ${formatClock(this.recorder.recordedMs)}`;
  }

  toggle(): void {
    if (this.running) {
      startedByUser.delete(this.recorder);
      this.keep(this.recorder.stopRecording());
      return;
    }
    this.forgetSaved();
    this.recorder.startRecording();
    startedByUser.add(this.recorder);
    addEventListener('beforeunload', this.guardRunning);
  }

  download(recording: Recording): void {
    // Writing a long recording stalls the page, and the marker explains that spike.
    this.recorder.mark('HUD download');
    // Each piece goes into a blob of its own, so that a long recording is never on the heap as text all at once.
    const pieces = Array.from(recordingChunks(recording), (chunk) => new Blob([chunk]));
    const href = URL.createObjectURL(new Blob(pieces, { type: 'application/json' }));
    const stamp = new Date().toISOString().slice(0, 19).replaceAll(':', '-');
    element('a', { href, download: `framemem-${stamp}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
  }

  /** The take stays for now, because the user may yet cancel the browser's dialog. */
  save(take: Take): void {
    this.download(take.recording);
    take.saved = true;
  }

  discard(take: Take): void {
    this.takes.splice(this.takes.indexOf(take), 1);
  }

  forgetSaved(): void {
    for (const take of this.takes.filter(({ saved }) => saved)) this.discard(take);
  }

  /** A recording under way is kept as far as it got, unless the next HUD carries on with this recorder. */
  dispose(nextRecorder: Recorder | undefined): void {
    removeEventListener('beforeunload', this.guardRunning);
    if (nextRecorder !== this.recorder) this.keep(this.recorder.copyRecording());
  }

  private keep(recording: Recording | undefined): void {
    if (!recording?.frames.count) return;
    this.takes.push({ recording, saved: false });
    addEventListener('beforeunload', guardTakes);
  }

  private readonly guardRunning = (event: Event): void => {
    if (this.running && startedByUser.has(this.recorder)) event.preventDefault();
  };
}
