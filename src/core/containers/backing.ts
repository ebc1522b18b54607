import { type Borrower, nextMoment, type UnwindStack } from '../arena/unwind-stack.js';
import type { ArrayType, TypedArray } from '../typed-arrays.js';

const FIRST_ROOM = 8;

/** Where a list's elements are: `elements[first]` to `elements[first + size - 1]`, with room for `room`, or 0 if it is expiring. */
export interface Span {
  readonly type: ArrayType;
  elements: TypedArray;
  first: number;
  size: number;
  room: number;
}

/** Gets memory for a list, and empties the list when that memory is freed. */
export abstract class Backing implements Borrower {
  readonly bornAt = nextMoment();
  /** Changes whenever the list's memory is taken from it. */
  losses = 0;
  /** The stack that will call `release`. The two-tick arena has one for each side. */
  lender: UnwindStack | undefined = undefined;
  /** Taken at once in the next life, so that a warm list does not grow in steps. It fades while it is mostly unused. */
  private usualRoom = FIRST_ROOM;
  private readonly nothing: TypedArray;

  constructor(
    readonly span: Span,
    /** What saved bytes know the list by. */
    readonly name: string | undefined,
  ) {
    this.nothing = span.elements;
  }

  /** Whether its memory ends too soon for new content. */
  get expiring(): boolean {
    return false;
  }

  /** The room to ask for when the list is full. */
  get nextRoom(): number {
    return this.span.room > 0 ? 2 * this.span.room : this.usualRoom;
  }

  /** Gives the list room for `needed` elements, and up to `wanted`. Throws `OutOfMemoryError`, and changes nothing. */
  abstract grow(needed: number, wanted: number): void;

  /** Gives back what can be given back. The list is empty. */
  abstract free(): void;

  release(lender: UnwindStack | undefined): void {
    if (lender !== this.lender) return;
    this.expire(lender);
    this.forget();
  }

  /** Takes its room and leaves its elements, so that the next addition moves them all to newer memory. */
  expire(lender: UnwindStack | undefined): void {
    const { size, room } = this.span;
    if (lender !== this.lender || room === 0) return;
    this.usualRoom = Math.max(FIRST_ROOM, 4 * size > room ? room : room - (room >> 4));
    this.span.room = 0;
  }

  /** Leaves the list empty and without memory. */
  forget(): void {
    this.lender = undefined;
    this.losses = (this.losses + 1) & 0xffffff;
    this.dropElements();
  }

  protected dropElements(): void {
    const { span } = this;
    span.elements = this.nothing;
    span.first = span.size = span.room = 0;
  }

  protected borrowFrom(lender: UnwindStack): void {
    if (lender === this.lender) return;
    this.lender = lender;
    lender.lend(this);
  }
}
