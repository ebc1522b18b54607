import type { ArrayType, TypedArray } from '../typed-arrays.js';

/** At about 160 heap bytes each. */
const MAX_VIEWS = 65521;
/** A full cache keeps what it has for a while: evicting at once would turn every call of a long frame into a miss. */
const MISSES_PER_CLEAR = 1 << 20;
/** An offset used with ever new lengths would make look-ups slow. */
const MAX_CHAIN = 32;

interface Entry {
  readonly view: TypedArray;
  readonly type: ArrayType;
  readonly offset: number;
  readonly length: number;
  next: Entry | undefined;
}

/** Hands out the same view object whenever an offset is used again with the same type and length. */
export class ViewCache {
  /** Their number is odd, so that offsets with a stride of a power of two spread over all of them. */
  private buckets: (Entry | undefined)[] = [undefined];
  private size = 0;
  private readonly wholeViews = new Map<ArrayType, TypedArray>();

  constructor(
    private readonly bytes: Uint8Array<ArrayBuffer>,
    public misses = 0,
  ) {}

  get<View extends TypedArray>(type: ArrayType<View>, offset: number, length: number): View {
    const { buckets } = this;
    let chain = 0;
    for (let entry = buckets[(offset >> 4) % buckets.length]; entry; entry = entry.next, chain++) {
      if (entry.offset === offset && entry.length === length && entry.type === type) return entry.view as View;
    }
    return this.make(type, offset, length, chain);
  }

  whole(type: ArrayType): TypedArray {
    const { wholeViews, bytes } = this;
    if (!wholeViews.has(type)) {
      wholeViews.set(type, new type(bytes.buffer, bytes.byteOffset, Math.floor(bytes.length / type.BYTES_PER_ELEMENT)));
    }
    return wholeViews.get(type) as TypedArray;
  }

  private make<View extends TypedArray>(type: ArrayType<View>, offset: number, length: number, chain: number): View {
    const view = new type(this.bytes.buffer, this.bytes.byteOffset + offset, length);
    if (++this.misses % MISSES_PER_CLEAR === 0) {
      this.buckets = [undefined];
      this.size = 0;
    }
    if (this.size === MAX_VIEWS) return view;
    if (chain >= MAX_CHAIN) {
      this.buckets[(offset >> 4) % this.buckets.length] = undefined;
      this.size = Math.max(0, this.size - chain);
    }
    if (++this.size > this.buckets.length >> 1) this.spread();
    this.insert({ view, type, offset, length, next: undefined });
    return view;
  }

  private spread(): void {
    const old = this.buckets;
    this.buckets = new Array(2 * old.length + 3).fill(undefined);
    for (let entry of old) while (entry) entry = this.insert(entry);
  }

  /** Returns the entry that followed it before. */
  private insert(entry: Entry): Entry | undefined {
    const bucket = (entry.offset >> 4) % this.buckets.length;
    const { next } = entry;
    entry.next = this.buckets[bucket];
    this.buckets[bucket] = entry;
    return next;
  }
}
