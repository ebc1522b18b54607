import type { Allocator } from '../allocators/allocator.js';
import { BlockPool } from '../allocators/block-pool.js';
import { OutOfMemoryError } from '../errors.js';
import type { TypedArray } from '../typed-arrays.js';
import { Backing, type Span } from './backing.js';

/** A list's memory in any allocator but an arena: one array, which is resized or replaced. */
export class AllocatorBacking extends Backing {
  private awaitsReset = false;

  constructor(
    span: Span,
    name: string | undefined,
    readonly allocator: Allocator,
  ) {
    super(span, name);
  }

  grow(needed: number, wanted: number): void {
    const { allocator } = this;
    const { type, elements, room } = this.span;
    let grown: TypedArray;
    try {
      if (room > 0 && allocator.supports('resize')) grown = allocator.resizeArray(elements, wanted);
      else {
        grown = allocator.array(type, wanted);
        grown.set(elements);
        if (room > 0 && allocator.supports('free')) allocator.freeArray(elements);
      }
    } catch (error) {
      if (!(error instanceof OutOfMemoryError) || wanted === needed) throw error;
      this.grow(needed, needed + Math.floor((wanted - needed) / 2));
      return;
    }
    this.use(grown);
  }

  free(): void {
    if (this.span.room === 0 || !this.allocator.supports('free')) return;
    this.allocator.freeArray(this.span.elements);
    this.dropElements();
  }

  /** Makes an array of the allocator's the list's memory. */
  use(elements: TypedArray): void {
    const { allocator, span } = this;
    span.elements = elements;
    span.room = elements.length;
    if (allocator instanceof BlockPool) this.borrowFrom(allocator.stack);
    else if (allocator.onReset && !this.awaitsReset) {
      this.awaitsReset = true;
      allocator.onReset(this.onReset);
    }
  }

  private readonly onReset = (): void => {
    this.awaitsReset = false;
    this.release(undefined);
  };
}
