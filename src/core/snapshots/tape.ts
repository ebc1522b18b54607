const PAGE_SHIFT = 13;
const PAGE_BYTES = 1 << PAGE_SHIFT;

/** The first page of a tape is a stage that copies pass through. This is the word after it, where saves start. */
export const START = PAGE_BYTES / 4;

/** Another buffer, with views of those pages that were ever copied from. */
interface Pages {
  readonly bytes: Uint8Array;
  readonly views: Map<number, Uint8Array>;
}

const pagesByBuffer = /* @__PURE__ */ new WeakMap<ArrayBufferLike, Pages>();

/**
 * The memory that holds saves. The only fast copy between two buffers is `set`, which takes a whole view, and a new view
 * is garbage. So whole pages are copied through views that are kept, and parts of pages through the stage.
 */
export class Tape {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly words: Int32Array<ArrayBuffer>;
  /** The stage's first 1, 2, 4… bytes. */
  private readonly stages: Uint8Array[];

  /** `capacity` is a multiple of 4. */
  constructor(readonly capacity: number) {
    this.bytes = new Uint8Array(PAGE_BYTES + capacity);
    this.words = new Int32Array(this.bytes.buffer);
    this.stages = Array.from({ length: PAGE_SHIFT + 1 }, (_, shift) => this.bytes.subarray(0, 1 << shift));
  }

  /** Copies `length` bytes from `source`, starting at `from`, to `at`. */
  copyIn(at: number, source: ArrayBufferLike, from: number, length: number): void {
    if (length === 0) return;
    const { bytes } = this;
    const pages = this.pagesOf(source);
    for (let done = 0; done < length; ) {
      const skipped = (from + done) % PAGE_BYTES;
      const page = this.pageOf(pages, (from + done - skipped) / PAGE_BYTES);
      const part = Math.min(PAGE_BYTES - skipped, length - done);
      if (part === page.length) bytes.set(page, at + done);
      else {
        bytes.set(page);
        bytes.copyWithin(at + done, skipped, skipped + part);
      }
      done += part;
    }
  }

  /** Copies `length` bytes from `at` to `target`, starting at `to`. */
  copyOut(at: number, target: ArrayBufferLike, to: number, length: number): void {
    if (length === 0) return;
    const { bytes } = this.pagesOf(target);
    const stage = this.stages[Math.min(31 - Math.clz32(length), PAGE_SHIFT)];
    for (let next = 0; next < length; next += stage.length) {
      // The last step overlaps the one before, so that it can be as long.
      const done = Math.min(next, length - stage.length);
      this.bytes.copyWithin(0, at + done, at + done + stage.length);
      bytes.set(stage, to + done);
    }
  }

  private pagesOf(buffer: ArrayBufferLike): Pages {
    let pages = pagesByBuffer.get(buffer);
    if (!pages) {
      pages = { bytes: new Uint8Array(buffer), views: new Map() };
      pagesByBuffer.set(buffer, pages);
    }
    return pages;
  }

  private pageOf({ bytes, views }: Pages, page: number): Uint8Array {
    let view = views.get(page);
    if (!view) {
      view = bytes.subarray(page * PAGE_BYTES, (page + 1) * PAGE_BYTES);
      views.set(page, view);
    }
    return view;
  }
}

/** Where the word after `bytes` bytes begins. */
export const wordsFor = (bytes: number): number => (bytes + 3) >>> 2;
