import type { Arena } from '../arena/arena.js';

/**
 * Zeroes and moves whole rows. It reaches every column through the arena's `i32` and `u8`, and never through the
 * column's own view, so that these loops stay monomorphic whatever types a game mixes.
 */
export class RowStorage {
  private readonly words: Int32Array;
  private readonly bytes: Uint8Array;
  // All three hold pairs: where row 0 is, and the step to the next row.
  private readonly columns: number[] = [];
  private readonly wordLanes: number[] = [];
  private readonly byteLanes: number[] = [];

  constructor(arena: Arena) {
    this.words = arena.i32;
    this.bytes = arena.u8;
  }

  addColumn(offset: number, elementBytes: number): void {
    this.columns.push(offset, elementBytes);
    if (elementBytes < 4) for (let at = 0; at < elementBytes; at++) this.byteLanes.push(offset + at, elementBytes);
    else for (let at = 0; at < elementBytes; at += 4) this.wordLanes.push((offset + at) >> 2, elementBytes >> 2);
  }

  zeroRow(row: number): void {
    const { words, bytes, wordLanes, byteLanes } = this;
    for (let lane = 0; lane < wordLanes.length; lane += 2) words[wordLanes[lane] + row * wordLanes[lane + 1]] = 0;
    for (let lane = 0; lane < byteLanes.length; lane += 2) bytes[byteLanes[lane] + row * byteLanes[lane + 1]] = 0;
  }

  zeroRows(from: number, to: number): void {
    const { bytes, columns } = this;
    for (let column = 0; column < columns.length; column += 2) {
      const base = columns[column];
      const step = columns[column + 1];
      bytes.fill(0, base + from * step, base + to * step);
    }
  }

  /** Copies the rows `from..to` down to `target`. */
  slideRows(target: number, from: number, to: number): void {
    const { bytes, columns } = this;
    for (let column = 0; column < columns.length; column += 2) {
      const base = columns[column];
      const step = columns[column + 1];
      bytes.copyWithin(base + target * step, base + from * step, base + to * step);
    }
  }

  /** Copies row `sources[i]` to row `targets[i]`. */
  moveRows(targets: Int32Array, sources: Int32Array, count: number): void {
    const { words, bytes, wordLanes, byteLanes } = this;
    for (let lane = 0; lane < wordLanes.length; lane += 2) {
      const base = wordLanes[lane];
      const step = wordLanes[lane + 1];
      for (let move = 0; move < count; move++) words[base + targets[move] * step] = words[base + sources[move] * step];
    }
    for (let lane = 0; lane < byteLanes.length; lane += 2) {
      const base = byteLanes[lane];
      const step = byteLanes[lane + 1];
      for (let move = 0; move < count; move++) bytes[base + targets[move] * step] = bytes[base + sources[move] * step];
    }
  }
}
