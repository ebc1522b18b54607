import type { ArrayType, TypedArray } from '../typed-arrays.js';

/** At about 170 heap bytes each. */
const MAX_VIEWS = 1 << 16;

interface Entry {
  readonly view: TypedArray;
  readonly type: ArrayType;
  readonly length: number;
  /** Another shape at the same offset. */
  readonly next: Entry | undefined;
}

/** An offset used with ever new lengths would make look-ups slow. */
const MAX_SHAPES_PER_OFFSET = 32;

/** Hands out the same view object whenever an offset is used again with the same type and length. */
export class ViewCache {
  misses = 0;
  #missesSinceClear = 0;
  private readonly byOffset = new Map<number, Entry>();

  constructor(private readonly bytes: Uint8Array<ArrayBuffer>) {}

  get<View extends TypedArray>(type: ArrayType<View>, offset: number, length: number): View {
    let shapes = 0;
    for (let entry = this.byOffset.get(offset); entry; entry = entry.next, shapes++) {
      if (entry.length === length && entry.type === type) return entry.view as View;
    }
    return this.#create(type, offset, length, shapes < MAX_SHAPES_PER_OFFSET);
  }

  #create<View extends TypedArray>(type: ArrayType<View>, offset: number, length: number, chain: boolean): View {
    const view = new type(this.bytes.buffer, this.bytes.byteOffset + offset, length);
    this.misses++;
    // A full cache keeps what it has for a while: evicting at once would turn every call of a long frame into a miss.
    if (++this.#missesSinceClear <= MAX_VIEWS) {
      this.byOffset.set(offset, { view, type, length, next: chain ? this.byOffset.get(offset) : undefined });
    } else if (this.#missesSinceClear > 16 * MAX_VIEWS) {
      this.byOffset.clear();
      this.#missesSinceClear = 0;
    }
    return view;
  }
}
