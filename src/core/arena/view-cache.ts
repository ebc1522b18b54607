import type { ArrayType, TypedArray } from '../typed-arrays.js';

/** At about 160 heap bytes each. A prime, so that offsets with any stride spread over as many buckets. */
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
  readonly next: Entry | undefined;
}

/** Hands out the same view object whenever an offset is used again with the same type and length. */
export class ViewCache {
  misses = 0;
  private buckets: (Entry | undefined)[] = [];

  constructor(private readonly bytes: Uint8Array<ArrayBuffer>) {}

  get<View extends TypedArray>(type: ArrayType<View>, offset: number, length: number): View {
    const bucket = (offset >> 4) % MAX_VIEWS;
    let chain = 0;
    for (let entry = this.buckets[bucket]; entry; entry = entry.next, chain++) {
      if (entry.offset === offset && entry.length === length && entry.type === type) return entry.view as View;
    }

    const view = new type(this.bytes.buffer, this.bytes.byteOffset + offset, length);
    const missesSinceClear = this.misses++ % MISSES_PER_CLEAR;
    if (missesSinceClear === 0) this.buckets = new Array(Math.min(MAX_VIEWS, this.bytes.length >> 4));
    if (missesSinceClear < MAX_VIEWS) {
      this.buckets[bucket] = { view, type, offset, length, next: chain < MAX_CHAIN ? this.buckets[bucket] : undefined };
    }
    return view;
  }
}
