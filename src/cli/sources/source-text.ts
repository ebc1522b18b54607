import { firstIndex } from '../../profiler/search.js';
import type { Position } from '../stacks.js';
import { Outline } from './outline.js';

const MAX_CODE_LENGTH = 160;

/** A script or an original source. It is parsed when its outline is first asked for. */
export class SourceText {
  private readonly lineStarts: number[];
  private parsed?: Outline;

  constructor(
    private readonly text: string,
    private readonly file: string,
  ) {
    const breaks = text.matchAll(/\r\n|[\n\r\u2028\u2029]/g);
    this.lineStarts = [0, ...Array.from(breaks, (found) => found.index + found[0].length)];
  }

  get outline(): Outline {
    this.parsed ??= new Outline(this.text, this.file);
    return this.parsed;
  }

  get longestLine(): number {
    return this.lineStarts.reduce((most, start, line) => Math.max(most, this.endOf(line) - start), 0);
  }

  offsetOf({ line, column }: Position): number {
    return (this.lineStarts[line] ?? this.text.length) + column;
  }

  positionOf(offset: number): Position {
    const line = Math.max(0, firstIndex(this.lineStarts.length, (index) => this.lineStarts[index] > offset) - 1);
    return { line, column: offset - this.lineStarts[line] };
  }

  /** The line that an offset is on. A minified line is shown from the offset on. */
  codeAt(offset: number): string {
    const { line } = this.positionOf(offset);
    const whole = this.text.slice(this.lineStarts[line], this.endOf(line)).trim();
    const shown = whole.length > MAX_CODE_LENGTH ? this.text.slice(offset, this.endOf(line)).trim() : whole;
    return shown.slice(0, MAX_CODE_LENGTH);
  }

  private endOf(line: number): number {
    return this.lineStarts[line + 1] ?? this.text.length;
  }
}
