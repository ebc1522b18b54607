import { NONE } from '../numbers.js';

const MIN_BUCKET_BITS = 5;

/**
 * Finds a handle's row: a hash table on the heap, which is made from the handles at the first search. Entries are only ever
 * added. One whose row has since died or moved no longer matches, and a full table is left until a search misses.
 */
export class HandleIndex {
  /** How many more entries fit. At 0 the table is outdated, and must be built again. */
  room = 0;
  private bucketBits = 0;
  /** By bucket, its newest entry, or 0. Then the entries, each a row and the bucket's next older entry. */
  private words = new Int32Array(1);

  /** Notes that a row has a new handle, or that a handle has moved to it. There must be room. */
  add(handle: number, row: number): void {
    const { words } = this;
    const bucket = this.bucketOf(handle);
    const entry = (1 << this.bucketBits) + 2 * --this.room;
    words[entry] = row;
    words[entry + 1] = words[bucket];
    words[bucket] = entry;
  }

  /** Where in `handles` the handle is, or last was, or `NONE`. */
  find(handles: Int32Array, handle: number): number {
    const { words } = this;
    for (let entry = words[this.bucketOf(handle)]; entry !== 0; entry = words[entry + 1]) {
      if (handles[words[entry]] === handle) return words[entry];
    }
    return NONE;
  }

  /** Keeps neighbours together, for the cache's sake, and spreads those with a stride of a power of two. */
  private bucketOf(handle: number): number {
    const { bucketBits } = this;
    return (handle + (handle >> bucketBits)) & ((1 << bucketBits) - 1);
  }

  /** Indexes the first `count` handles, with room for as many entries again, so that the builds cost a constant time for each entry. */
  build(handles: Int32Array, count: number): void {
    this.bucketBits = Math.max(MIN_BUCKET_BITS, 32 - Math.clz32(count));
    const buckets = 1 << this.bucketBits;
    this.room = 2 * buckets;
    if (this.words.length < 5 * buckets) this.words = new Int32Array(5 * buckets);
    this.words.fill(0, 0, buckets);
    for (let row = 0; row < count; row++) this.add(handles[row], row);
  }
}
