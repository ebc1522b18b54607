const FEWEST_BUCKET_BITS = 6;
const GOLDEN_SECTION = (Math.sqrt(5) - 1) / 2;
const STRIDES_TRIED = 16;

/** A power of two, from 1.25 to 2.5 for each row. */
export const bucketCountFor = (rows: number): number =>
  1 << Math.max(FEWEST_BUCKET_BITS, 32 - Math.clz32(rows + (rows >> 2)));

/**
 * Folds an endless plane of cells into a ring of buckets. A cell's bucket is `x + y * stride`, modulo their count, so
 * cells that lie side by side stay so. A stride near the golden section of the ring spreads lines, strips and blobs
 * evenly wherever they lie, and so nothing needs to know the world's bounds.
 */
export class Ring {
  count = 0;
  stride = 0;
  /** No two cells share a bucket in a square of this many cells a side. A search of more would meet rows twice. */
  span = 0;

  /** `count` is a power of two. */
  resize(count: number): this {
    if (count === this.count) return this;
    this.count = count;
    this.span = 0;
    const firstStride = ((count * GOLDEN_SECTION) | 1) - STRIDES_TRIED;
    for (let stride = firstStride; stride < firstStride + 2 * STRIDES_TRIED; stride += 2) {
      const span = this.spanOf(stride);
      if (span <= this.span) continue;
      this.span = span;
      this.stride = stride;
    }
    return this;
  }

  /** The bucket of the cell that is `right` and `down` from one in `bucket`. */
  beside(bucket: number, right: number, down: number): number {
    return (bucket + right + Math.imul(down, this.stride)) & (this.count - 1);
  }

  /** How wide a box of `height` lines can be before two of its cells share a bucket. */
  widestBox(height: number): number {
    let widest = this.count;
    for (let down = 1; down < height; down++) widest = Math.min(widest, this.gap(down, this.stride));
    return widest;
  }

  /** Grows a square until two of its lines of cells would overlap in the ring. */
  private spanOf(stride: number): number {
    let leastGap = this.count;
    for (let side = 1; ; side++) {
      leastGap = Math.min(leastGap, this.gap(side, stride));
      if (leastGap <= side) return side;
    }
  }

  /** The buckets between a cell and the one `down` lines below it, the short way round. */
  private gap(down: number, stride: number): number {
    const offset = Math.imul(down, stride) & (this.count - 1);
    return Math.min(offset, this.count - offset);
  }
}
