import type { ArrayType, TypedArray } from '../typed-arrays.js';

/** At about 140 heap bytes each. */
const MAX_VIEWS = 65521;
/** A full cache keeps what it has for a while: evicting at once would turn every call of a long frame into a miss. */
const MISSES_PER_CLEAR = 1 << 20;
/** An offset used with ever new lengths would make look-ups slow. */
const MAX_CHAIN = 32;

// An entry's elements. They lie in one array, so that finding views in order reads memory in order.
const VIEW = 0;
const TYPE = 1;
const OFFSET = 2;
const LENGTH = 3;
const NEXT = 4;
const ENTRY_SIZE = 5;
/** Entries start after this. */
const END_OF_CHAIN = 0;

/** Hands out the same view object whenever an offset is used again with the same type and length. */
export class ViewCache {
  /** Views of all the bytes, which lists make and share. */
  readonly whole = new Map<ArrayType, TypedArray>();
  /** That of the view that was asked for last. */
  lastOffset = -1;
  private readonly entries: unknown[] = [undefined];
  /** Where each chain starts. There are 2^`bits` of them, at least twice as many as views. */
  private buckets = new Int32Array(1);
  private bits = 0;
  /** The entry after the last one that was found. A tick usually asks for its views in the order of the last tick. */
  private expected = 1;

  constructor(
    private readonly bytes: Uint8Array<ArrayBuffer>,
    public misses = 0,
  ) {}

  get<View extends TypedArray>(type: ArrayType<View>, offset: number, length: number): View {
    this.lastOffset = offset;
    let at = this.expected;
    if (at >= this.entries.length || !this.isMatch(at, type, offset, length)) {
      let chain = 0;
      at = this.buckets[this.bucketOf(offset)];
      for (; at !== END_OF_CHAIN && !this.isMatch(at, type, offset, length); chain++)
        at = this.entries[at + NEXT] as number;
      if (at === END_OF_CHAIN) return this.make(type, offset, length, chain);
    }
    this.expected = at + ENTRY_SIZE;
    return this.entries[at + VIEW] as View;
  }

  private isMatch(at: number, type: ArrayType, offset: number, length: number): boolean {
    const { entries } = this;
    return entries[at + OFFSET] === offset && entries[at + LENGTH] === length && entries[at + TYPE] === type;
  }

  /** Adding the high bits spreads offsets with a stride of a power of two, and keeps neighbours together. */
  private bucketOf(offset: number): number {
    return ((offset >> 4) + (offset >> (4 + this.bits))) & ((1 << this.bits) - 1);
  }

  private make<View extends TypedArray>(type: ArrayType<View>, offset: number, length: number, chain: number): View {
    const { entries, bytes } = this;
    const view = new type(bytes.buffer, bytes.byteOffset + offset, length);
    if (++this.misses % MISSES_PER_CLEAR === 0) {
      entries.length = 1;
      this.buckets.fill(END_OF_CHAIN);
    }
    if (entries.length > MAX_VIEWS * ENTRY_SIZE) return view;
    if (chain >= MAX_CHAIN) this.buckets[this.bucketOf(offset)] = END_OF_CHAIN;
    let unlinked = entries.length;
    entries.push(view, type, offset, length, END_OF_CHAIN);
    if (2 * entries.length > this.buckets.length * ENTRY_SIZE) {
      this.buckets = new Int32Array(1 << ++this.bits);
      unlinked = 1;
    }
    for (let at = unlinked; at < entries.length; at += ENTRY_SIZE) {
      const bucket = this.bucketOf(entries[at + OFFSET] as number);
      entries[at + NEXT] = this.buckets[bucket];
      this.buckets[bucket] = at;
    }
    return view;
  }
}
