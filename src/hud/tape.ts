import { recordingChunks } from '../profiler/file/write.js';
import type { Recorder } from '../profiler/recorder/recorder.js';
import type { Recording } from '../profiler/recording.js';
import { element, formatClock } from './dom.js';

/** Long enough for the browser to have started on a large file. */
const REVOKE_AFTER_MS = 60_000;

function save(recording: Recording): void {
  // Each piece goes into a blob of its own, so that a long recording is never on the heap as text all at once.
  const pieces = Array.from(recordingChunks(recording), (chunk) => new Blob([chunk]));
  const href = URL.createObjectURL(new Blob(pieces, { type: 'application/json' }));
  const stamp = new Date().toISOString().slice(0, 19).replaceAll(':', '-');
  element('a', { href, download: `framemem-${stamp}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

/** The Record and Download buttons' state. A stopped recording is kept until the next one, or a reset once saved. */
export class Tape {
  kept: Recording | undefined = undefined;
  private keptMs = 0;
  private saved = false;

  constructor(private readonly recorder: Recorder) {}

  get running(): boolean {
    return this.recorder.state !== 'idle';
  }

  get status(): string {
    const { state, recordedMs } = this.recorder;
    if (state !== 'idle') return `${state === 'full' ? 'Full at' : '● Recording'} ${formatClock(recordedMs)}`;
    return this.kept ? `${this.saved ? 'Saved' : 'Recorded'} ${formatClock(this.keptMs)}` : '';
  }

  toggle(): void {
    if (this.running) {
      this.keptMs = this.recorder.recordedMs;
      this.kept = this.recorder.stopRecording();
      this.saved = false;
    } else {
      this.kept = undefined;
      this.recorder.startRecording();
    }
  }

  /** Saves the recording, after stopping it. With none, it saves `paused`, or else the latest frames. */
  download(paused: Recording | undefined): void {
    if (this.running) this.toggle();
    const recording = this.kept ?? paused ?? this.recorder.snapshot();
    // Writing a long recording stalls the page, and the marker explains that spike.
    this.recorder.mark('HUD download');
    save(recording);
    this.saved = true;
  }

  reset(): void {
    if (this.saved) this.kept = undefined;
  }
}
