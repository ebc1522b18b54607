import type { TypedArray } from '../typed-arrays.js';
import type { FieldWriter } from './saveable.js';
import { type Tape, wordsFor } from './tape.js';

/** Writes fields to a tape: each is a word with its length, and then its elements, padded with zeros to a whole word. */
export class Writer implements FieldWriter {
  words: Int32Array = new Int32Array(0);
  /** The next word. */
  at = 0;
  /** How far the fields have reached, counting the room that `open` was asked for. */
  reach = 0;
  /** Undefined while it only measures. */
  private tape: Tape | undefined = undefined;
  /** Takes the words of open fields while it only measures. */
  private discarded = this.words;
  /** The next byte of a field that is written in pieces. */
  private piece = 0;

  get measuring(): boolean {
    return !this.tape;
  }

  start(tape: Tape | undefined, at: number): void {
    this.tape = tape;
    this.words = tape?.words ?? this.discarded;
    this.at = this.reach = at;
  }

  copy(source: TypedArray, count: number, first = 0): void {
    const size = source.BYTES_PER_ELEMENT;
    this.begin(count, size);
    this.append(source, first * size, count * size);
  }

  /** Starts a field, whose bytes `append` then gives. */
  begin(count: number, elementBytes: number): void {
    const { at } = this;
    this.advance(1 + wordsFor(count * elementBytes));
    this.piece = 4 * (at + 1);
    if (!this.tape) return;
    this.words[this.at - 1] = 0;
    this.words[at] = count;
  }

  append(source: TypedArray, fromByte: number, bytes: number): void {
    this.tape?.copyIn(this.piece, source.buffer, source.byteOffset + fromByte, bytes);
    this.piece += bytes;
  }

  /** Writes the first `count` of some integers as a field. */
  integers(values: readonly number[], count: number): void {
    const at = this.open(count);
    for (let index = 0; index < count; index++) this.words[at + index] = values[index];
    this.close(at + count);
  }

  open(most: number): number {
    this.reach = Math.max(this.reach, this.at + 1 + most);
    if (this.tape) return this.at + 1;
    if (most > this.discarded.length) this.words = this.discarded = new Int32Array(2 * most);
    return 0;
  }

  close(end: number): void {
    const count = this.tape ? end - this.at - 1 : end;
    if (this.tape) this.words[this.at] = count;
    this.advance(1 + count);
  }

  private advance(words: number): void {
    this.at += words;
    this.reach = Math.max(this.reach, this.at);
  }
}
