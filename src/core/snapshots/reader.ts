import type { TypedArray } from '../typed-arrays.js';
import type { FieldReader, SavedField } from './saveable.js';
import { type Tape, wordsFor } from './tape.js';

/** Reads the fields that a `Writer` wrote. */
export class Reader implements FieldReader {
  fields: readonly SavedField[] = [];
  /** The first word of the current field's elements. */
  at = 0;
  /** The first word after them. */
  end = 0;
  private byteLength = 0;
  private nextField = 0;

  constructor(public tape: Tape) {}

  get words(): Int32Array {
    return this.tape.words;
  }

  /** Moves on to a part that has these fields, and starts at the word `at`. */
  start(fields: readonly SavedField[], at = this.end): void {
    this.fields = fields;
    this.end = at;
    this.nextField = 0;
  }

  next(): number {
    const count = this.words[this.end];
    this.byteLength = count * this.fields[this.nextField++].type.BYTES_PER_ELEMENT;
    this.at = this.end + 1;
    this.end = this.at + wordsFor(this.byteLength);
    return count;
  }

  /** Passes the fields that the part has left unread. */
  finish(): void {
    while (this.nextField < this.fields.length) this.next();
  }

  /** Like `finish`, for lengths that may be anything. False if a field would not end by the word `limit`. */
  finishesBy(limit: number): boolean {
    while (this.nextField < this.fields.length) {
      if (!(this.next() >= 0 && this.byteLength <= 4 * (limit - this.at))) return false;
    }
    return true;
  }

  /** Whether the next field is the first `count` of `values`. */
  nextEquals(values: readonly number[], count: number): boolean {
    if (this.next() !== count) return false;
    for (let index = 0; index < count; index++) if (this.words[this.at + index] !== values[index]) return false;
    return true;
  }

  copyTo(target: TypedArray, first = 0): void {
    const to = target.byteOffset + first * target.BYTES_PER_ELEMENT;
    this.tape.copyOut(4 * this.at, target.buffer, to, this.byteLength);
  }

  /** Copies a piece of the current field. */
  copyBytes(fromByte: number, target: Uint8Array, to: number, bytes: number): void {
    this.tape.copyOut(4 * this.at + fromByte, target.buffer, target.byteOffset + to, bytes);
  }

  /** The next field, as a new array. */
  nextArray(): TypedArray {
    const { type } = this.fields[this.nextField];
    const count = this.next();
    return new type(this.tape.bytes.buffer.slice(4 * this.at, 4 * this.at + this.byteLength), 0, count);
  }
}
