import type { Allocator } from '../allocators/allocator.js';
import { defaultAllocator } from '../allocators/default-allocator.js';
import { requireCount } from '../errors.js';
import { type ListOptions, ListStorage } from './list-storage.js';

const ZERO = 48;
const MINUS = 45;
const POINT = 46;
const MAX_DECIMALS = 15;
const MAX_MIN_DIGITS = 100;
/** Few enough to pass as arguments. */
const CHUNK_UNITS = 4096;
const POWERS_OF_TEN = /* @__PURE__ */ Float64Array.from({ length: MAX_DECIMALS + 1 }, (_, n) => Number(`1e${n}`));
/** Multiplying by this splits a double into halves whose products are exact. */
const SPLITTER = 2 ** 27 + 1;

/** The number to append. A float passed to a call that is not inlined would be boxed. */
const pending = /* @__PURE__ */ new Float64Array(1);

/** Scales `pending` by 10^decimals and rounds as `toFixed` does: by the exact product, and not by the rounded one. */
function scalePending(decimals: number): void {
  const value = Math.abs(pending[0]);
  const scale = POWERS_OF_TEN[decimals];
  const product = value * scale;
  const whole = Math.floor(product);
  const valueHigh = SPLITTER * value - (SPLITTER * value - value);
  const scaleHigh = SPLITTER * scale - (SPLITTER * scale - scale);
  const valueLow = value - valueHigh;
  const scaleLow = scale - scaleHigh;
  const error = valueHigh * scaleHigh - product + valueHigh * scaleLow + valueLow * scaleHigh + valueLow * scaleLow;
  pending[0] = product - whole - 0.5 + error >= 0 ? whole + 1 : whole;
}

/**
 * Builds per-frame text without making strings. Make it once: like a `List`, it becomes empty when its allocator frees
 * its memory, and a call that finds no room throws `OutOfMemoryError` and appends nothing.
 */
export class TextBuilder extends ListStorage<Uint16Array> {
  private lastString = '';
  /** Reused, so that a changed text allocates its string and nothing else. */
  private readonly chunk: number[] = [];

  constructor(allocator: Allocator = defaultAllocator(), options: ListOptions = {}) {
    super('TextBuilder', Uint16Array, allocator, options);
  }

  clear(): this {
    this.empty();
    return this;
  }

  text(text: string): this {
    if (typeof text !== 'string') {
      throw new TypeError(`TextBuilder: text() takes a string, not ${typeof text}. Use int() or fixed() for a number.`);
    }
    const at = this.extend(text.length);
    for (let index = 0; index < text.length; index++) this.elements[at + index] = text.charCodeAt(index);
    return this;
  }

  /** Appends the whole part of a number, padded with zeros to `minDigits`. */
  int(value: number, minDigits = 1): this {
    if ((value | 0) === value) return this.appendInt32(value | 0, minDigits);
    pending[0] = Math.trunc(value);
    return this.appendPending(0, minDigits);
  }

  /** Appends what `value.toFixed(decimals)` gives. Beyond 15 significant digits it calls that, which makes a string. */
  fixed(value: number, decimals: number): this {
    pending[0] = value;
    return this.appendPending(decimals, 1);
  }

  /** The text. It is the same string as last time, with no garbage, unless the content has changed. */
  override toString(): string {
    const { elements, first, size, lastString, chunk } = this;
    let same = size === lastString.length;
    for (let index = size - 1; same && index >= 0; index--)
      same = elements[first + index] === lastString.charCodeAt(index);
    if (same) return lastString;
    this.lastString = '';
    for (let from = 0; from < size; from += CHUNK_UNITS) {
      chunk.length = Math.min(CHUNK_UNITS, size - from);
      for (let index = 0; index < chunk.length; index++) chunk[index] = elements[first + from + index];
      this.lastString += String.fromCharCode.apply(undefined, chunk);
    }
    return this.lastString;
  }

  protected override summarize(): object {
    return { text: this.toString() };
  }

  /** Lengthens the text, and returns where in `elements` the new part starts. */
  private extend(units: number): number {
    if (this.size + units > this.room) this.grow(this.size + units);
    this.size += units;
    return this.first + this.size - units;
  }

  /** Uses no floats, which would be boxed while a once-a-frame caller is still unoptimised. */
  private appendInt32(value: number, minDigits: number): this {
    requireCount('TextBuilder', 'minDigits', minDigits, MAX_MIN_DIGITS);
    let digits = 1;
    for (let rest = Math.abs(value); rest >= 10; rest = (rest - (rest % 10)) / 10) digits++;
    const units = Math.max(digits, minDigits) + (value < 0 ? 1 : 0);
    const start = this.extend(units);
    for (let at = start + units, rest = Math.abs(value); at > start; rest = (rest - (rest % 10)) / 10) {
      this.elements[--at] = ZERO + (rest % 10);
    }
    if (value < 0) this.elements[start] = MINUS;
    return this;
  }

  private appendPending(decimals: number, minWholeDigits: number): this {
    requireCount('TextBuilder', 'decimals', decimals, MAX_DECIMALS);
    requireCount('TextBuilder', 'minDigits', minWholeDigits, MAX_MIN_DIGITS);
    if (!(Math.abs(pending[0]) * POWERS_OF_TEN[decimals] < 2 ** 52))
      return this.appendUnusual(decimals, minWholeDigits);
    const signUnits = pending[0] < 0 ? 1 : 0;
    scalePending(decimals);
    let rest = pending[0];
    let digits = 1;
    while (digits <= MAX_DECIMALS && rest >= POWERS_OF_TEN[digits]) digits++;
    digits = Math.max(digits, decimals + Math.max(minWholeDigits, 1));
    const units = signUnits + digits + (decimals > 0 ? 1 : 0);
    const start = this.extend(units);
    const { elements } = this;
    for (let digit = 0, at = start + units; digit < digits; digit++) {
      if (digit === decimals && digit > 0) elements[--at] = POINT;
      const tens = Math.floor(rest / 10);
      elements[--at] = ZERO + (rest - 10 * tens);
      rest = tens;
    }
    if (signUnits) elements[start] = MINUS;
    return this;
  }

  /** NaN, the infinities, and numbers with more digits than a double counts exactly. */
  private appendUnusual(decimals: number, minWholeDigits: number): this {
    return this.text(pending[0].toFixed(decimals).replace(/\d+/, (whole) => whole.padStart(minWholeDigits, '0')));
  }
}
