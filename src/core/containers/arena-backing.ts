import type { Arena } from '../arena/arena.js';
import type { TypedArray } from '../typed-arrays.js';
import { Backing, type Span } from './backing.js';
import { isWide, read, write } from './elements.js';

/** A list's memory in an arena. A scope empties only the lists that were made inside it. */
export class ArenaBacking extends Backing {
  /** Where the list grows while it is older than an open mark. It is kept, so that this makes no garbage once warm. */
  private spare: TypedArray | undefined = undefined;

  constructor(
    span: Span,
    name: string | undefined,
    readonly arena: Arena,
  ) {
    super(span, name);
    arena.internals.stack.noteBirth(this);
  }

  /** The two-tick arena's memory from the previous tick is. */
  override get expiring(): boolean {
    return this.lender !== undefined && this.lender !== this.arena.internals.stack;
  }

  get isInArena(): boolean {
    return this.span.room > 0 && this.span.elements !== this.spare;
  }

  grow(needed: number, wanted: number): void {
    const { arena, span } = this;
    const elementBytes = span.type.BYTES_PER_ELEMENT;
    if (arena.internals.stack.hasMarkSince(this.bornAt)) {
      const most = Math.floor(arena.capacity / elementBytes);
      if (needed > most) arena.internals.requireRoom('a List', needed * elementBytes, elementBytes);
      this.moveToSpare(Math.min(wanted, most));
      return;
    }
    const at = span.first * elementBytes;
    const oldBytes = span.room * elementBytes;
    const inPlace = this.isInArena && arena.internals.isLast(at, oldBytes);
    // Near the end of the arena, leave half of what remains to others.
    const fairRoom = (inPlace ? span.room : 0) + (arena.remaining >> (32 - Math.clz32(elementBytes)));
    const room = Math.max(needed, Math.min(wanted, fairRoom));
    if (!inPlace && needed * elementBytes > arena.remaining) this.refuse(needed * elementBytes);
    const from = arena.internals.offset;
    const offset = inPlace
      ? arena.resizeUnzeroed(at, oldBytes, room * elementBytes, elementBytes)
      : arena.allocUnzeroed(room * elementBytes, elementBytes);
    arena.internals.claimed.add(from, arena.internals.offset);
    this.moveToArena(offset, room);
  }

  free(): void {
    if (!this.isInArena) this.dropElements();
    this.spare = undefined;
  }

  /** Moves the elements to memory that the list owns at `offset`. */
  moveToArena(offset: number, room: number): void {
    this.moveTo(this.wholeView(), offset / this.span.type.BYTES_PER_ELEMENT, room);
  }

  moveToSpare(room: number): void {
    if (!this.spare || this.spare.length < room) this.spare = new this.span.type(room);
    this.moveTo(this.spare, 0, room);
  }

  /** With a view of the whole arena, a list needs no new one to grow. */
  private wholeView(): TypedArray {
    const { type } = this.span;
    const { u8, internals } = this.arena;
    let view = internals.views.whole.get(type);
    if (!view) {
      view = new type(u8.buffer, u8.byteOffset, Math.floor(u8.length / type.BYTES_PER_ELEMENT));
      internals.views.whole.set(type, view);
    }
    return view;
  }

  private refuse(bytes: number): void {
    const list = this.name === undefined ? 'a List' : `List "${this.name}"`;
    const cause = this.expiring ? `${list}, which keeps its ${this.span.size} elements until clear(),` : list;
    this.arena.internals.requireRoom(cause, bytes, 1);
  }

  private moveTo(target: TypedArray, at: number, room: number): void {
    const { span } = this;
    const { elements, first, size } = span;
    const wide = isWide(target);
    if (elements === target) target.copyWithin(at, first, first + size);
    else
      for (let index = 0; index < size; index++) write(target, wide, at + index, read(elements, wide, first + index));
    span.elements = target;
    span.first = at;
    span.room = room;
    this.borrowFrom(this.arena.internals.stack);
  }
}
