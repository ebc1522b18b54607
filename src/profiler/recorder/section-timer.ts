import { nameFileBytes, SECTION_FILE_BYTES } from '../file/size.js';
import { MAX_NAME_LENGTH, MAX_SECTION_DEPTH, MAX_SECTION_NAMES, MAX_SECTIONS_PER_FRAME } from '../limits.js';
import type { Recording } from '../recording.js';
import { addNotice, NOTICES } from './notices.js';

const LEFT_OUT = -1;

/** Writes the open frame's sections past the end of the table, and adds them to it when the frame closes. */
export class SectionTimer {
  /** Rows of the open frame. */
  pending = 0;
  private depth = 0;
  private fileBytes = 0;
  private readonly stack = new Int32Array(MAX_SECTION_DEPTH);
  private readonly ids = new Map<string, number>();
  private readonly fileBytesById = new Int32Array(MAX_SECTION_NAMES);

  constructor(private readonly recording: Recording) {}

  begin(name: string): void {
    const id = this.ids.get(name) ?? this.addName(name);
    const depth = this.depth++;
    if (depth >= MAX_SECTION_DEPTH || this.pending === MAX_SECTIONS_PER_FRAME) {
      if (depth < MAX_SECTION_DEPTH) this.stack[depth] = LEFT_OUT;
      addNotice(this.recording.notices, NOTICES.tooManySections);
      return;
    }
    const { sections } = this.recording;
    const row = sections.count + this.pending;
    this.stack[depth] = this.pending++;
    this.fileBytes += this.fileBytesById[id];
    sections.name[row] = id;
    sections.depth[row] = depth;
    sections.startMs[row] = performance.now();
  }

  end(): void {
    if (this.depth === 0) {
      addNotice(this.recording.notices, NOTICES.unbalanced);
      return;
    }
    const depth = --this.depth;
    if (depth >= MAX_SECTION_DEPTH || this.stack[depth] === LEFT_OUT) return;
    const { sections } = this.recording;
    sections.endMs[sections.count + this.stack[depth]] = performance.now();
  }

  /** Ends the sections that an exception or an `await` left open. */
  endAll(): void {
    if (this.depth > 0) addNotice(this.recording.notices, NOTICES.unbalanced);
    while (this.depth > 0) this.end();
  }

  /** Adds the open frame's sections to the table, and returns the most that they take in a file. */
  commit(): number {
    const { fileBytes } = this;
    this.recording.sections.count += this.pending;
    this.pending = 0;
    this.fileBytes = 0;
    return fileBytes;
  }

  private addName(name: string): number {
    if (typeof name !== 'string') throw new TypeError(`A section's name must be a string, not ${typeof name}.`);
    const { sectionNames, notices } = this.recording;
    const id = Math.min(sectionNames.length, MAX_SECTION_NAMES - 1);
    if (id < MAX_SECTION_NAMES - 1) this.ids.set(name, id);
    else addNotice(notices, NOTICES.tooManyNames);
    sectionNames[id] = id < MAX_SECTION_NAMES - 1 ? name.slice(0, MAX_NAME_LENGTH) : 'other';
    this.fileBytesById[id] ||= SECTION_FILE_BYTES + nameFileBytes(sectionNames[id]);
    return id;
  }
}
