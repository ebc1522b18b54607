import { ROW_ALIVE, type TypedArray } from '../core/index.js';
import type { DrawnTable } from './drawn-table.js';
import type { Lineup } from './lineup.js';
import { type FrameArray, fallbackOf, type Role } from './roles.js';

/** A shader draws no row whose `x` is this far out. A dead row is hidden by giving it such an `x`. */
export const HIDDEN_FROM_X = 1e30;
const HIDDEN_X = 1e38;
const OPAQUE_WHITE = -1;
const NO_WORDS = new Uint32Array(0);

const wordsOf = ({ buffer, byteOffset, length }: TypedArray): Uint32Array =>
  new Uint32Array(buffer, byteOffset, length);

/** One role of every row in a draw, as 32-bit words: the bits of a colour, or else of a float. */
export class Plane {
  /** Starts at the first row to draw. It is a view of the column itself whenever that can be drawn as it lies. */
  words: Uint32Array = NO_WORDS;
  /** This plane's part of the batch's staging array, twice. */
  private staged: Uint32Array = NO_WORDS;
  private stagedFloats: Float32Array = new Float32Array(0);
  /** For each table, the words of its column, or else the one word that all of its rows read. Unused for integer frames. */
  private readonly sources: (Uint32Array | number)[];
  /** The first table's column from `windowStart` on, no longer than `staged`. Kept, because making a view allocates. */
  private window: Uint32Array = NO_WORDS;
  private windowStart = -1;

  constructor(
    readonly role: Role,
    private readonly tables: readonly DrawnTable[],
  ) {
    const fallback = fallbackOf(role);
    this.sources = tables.map(({ arrays }) => {
      const column = arrays[role] ?? (typeof fallback === 'string' ? arrays[fallback] : undefined);
      if (column?.BYTES_PER_ELEMENT === 4) return wordsOf(column);
      return role === 'color' ? OPAQUE_WHITE : wordsOf(Float32Array.of(fallback as number))[0];
    });
  }

  stageIn(staged: Uint32Array): void {
    this.staged = staged;
    this.stagedFloats = new Float32Array(staged.buffer, staged.byteOffset, staged.length);
    this.windowStart = -1;
  }

  /** Takes the whole range of rows of the only table, in which the dead ones are hidden. */
  takeRange(): void {
    const { table, arrays } = this.tables[0];
    const { firstRow, endRow } = table;
    if (this.role === 'frame' && !(arrays.frame instanceof Float32Array)) {
      this.widenFrames(arrays.frame as FrameArray, firstRow, endRow);
      return;
    }
    if (this.windowStart !== firstRow) {
      this.window = (this.sources[0] as Uint32Array).subarray(firstRow, firstRow + this.staged.length);
      this.windowStart = firstRow;
    }
    this.words = this.window;
    if (this.role === 'x' && table.liveCount < endRow - firstRow) this.hideDead(table.rowStates, firstRow, endRow);
  }

  /** Copies each row of the line-up to its place. */
  gather(lineup: Lineup): void {
    const { starts } = lineup;
    for (let index = 0; index < this.tables.length; index++) {
      const source = this.sources[index];
      if (this.role === 'frame') this.gatherFrames(this.tables[index], lineup, starts[index], starts[index + 1]);
      else if (typeof source === 'number') this.repeatWord(source, lineup, starts[index], starts[index + 1]);
      else this.gatherWords(source, lineup, starts[index], starts[index + 1]);
    }
    this.words = this.staged;
  }

  /** Makes sure that the words are in the staging array. */
  stage(): void {
    if (this.words !== this.staged) this.staged.set(this.words);
    this.words = this.staged;
  }

  private widenFrames(frames: FrameArray, from: number, to: number): void {
    const { stagedFloats } = this;
    for (let row = from; row < to; row++) stagedFloats[row - from] = frames[row];
    this.words = this.staged;
  }

  private hideDead(rowStates: Uint8Array, from: number, to: number): void {
    const { stagedFloats } = this;
    this.stage();
    for (let row = from; row < to; row++) if (rowStates[row] !== ROW_ALIVE) stagedFloats[row - from] = HIDDEN_X;
  }

  private gatherWords(column: Uint32Array, { rows, places }: Lineup, from: number, to: number): void {
    const { staged } = this;
    for (let entry = from; entry < to; entry++) staged[places[entry]] = column[rows[entry]];
  }

  private repeatWord(word: number, { places }: Lineup, from: number, to: number): void {
    const { staged } = this;
    for (let entry = from; entry < to; entry++) staged[places[entry]] = word;
  }

  /** Renumbers the frames, so that one which its own table lacks does not become another table's. */
  private gatherFrames(drawn: DrawnTable, { rows, places }: Lineup, from: number, to: number): void {
    const { stagedFloats } = this;
    const { firstFrame, frameCount } = drawn;
    const frames = drawn.arrays.frame;
    for (let entry = from; entry < to; entry++) {
      const frame = frames ? frames[rows[entry]] : 0;
      stagedFloats[places[entry]] = frame >= 0 && frame < frameCount ? firstFrame + (frame | 0) : -1;
    }
  }
}
