import type { Allocator } from '../allocators/allocator.js';
import { Arena } from '../arena/arena.js';
import type { UnwindStack } from '../arena/unwind-stack.js';
import { OutOfMemoryError, requireCount } from '../errors.js';
import { type ArrayType, isArrayType, type TypedArray } from '../typed-arrays.js';

const FIRST_ROOM = 8;

/** The memory behind a `List`: how it grows, and what happens when its allocator frees it. */
export abstract class ListStorage<View extends TypedArray> {
  /** @internal */
  readonly type: ArrayType<View>;
  /** The elements are `elements[first]` to `elements[first + size - 1]`. */
  protected elements: View;
  protected first = 0;
  protected size = 0;
  protected room = 0;
  /** Stands in while the list has no memory. For an arena it spans the arena, so that growing needs no new view. */
  private readonly home: View;
  private readonly arena: Arena | undefined;
  /** The destructors that wait in the allocator. The oldest one empties the list. */
  private pendingResets = 0;
  /** Where that one stands in the arena's stack of destructors. */
  private oldestDestructor = 0;
  /** That stack. The two-tick arena has one for each side. */
  private stack: UnwindStack | undefined = undefined;
  /** Taken at once in the next life, so that a warm list does not grow in steps. It fades while it is mostly unused. */
  private usualRoom = FIRST_ROOM;

  constructor(
    type: ArrayType<View>,
    readonly allocator: Allocator,
  ) {
    if (!isArrayType(type)) throw new TypeError('A List needs a class such as Float32Array as its first argument.');
    if (!allocator?.supports) {
      throw new TypeError('A List or a TextBuilder needs an allocator, such as memory.frame, or none for the heap.');
    }
    if (allocator.supports('freeAll') && !allocator.onReset) {
      throw new TypeError(`Allocator "${allocator.name}" supports freeAll, so a List needs its onReset(). Add that.`);
    }
    this.type = type;
    this.arena = allocator instanceof Arena ? allocator : undefined;
    this.home = this.arena
      ? new type(this.arena.buffer, this.arena.byteOffset, Math.floor(this.arena.u8.length / type.BYTES_PER_ELEMENT))
      : new type(0);
    this.elements = this.home;
  }

  get length(): number {
    return this.size;
  }

  /** How many elements fit before the list must grow. */
  get capacity(): number {
    return this.room;
  }

  /** Makes room for `count` elements in all. */
  reserve(count: number): void {
    requireCount('List', 'count', count);
    if (count > this.room) this.grow(count);
  }

  /** Empties the list, and gives its memory back if the allocator frees single arrays. It stays usable. */
  free(): void {
    this.empty();
    if (this.room === 0 || !this.allocator.supports('free')) return;
    this.allocator.freeArray(this.elements);
    this.elements = this.home;
    this.room = 0;
  }

  /** Whether its memory is the two-tick arena's from the previous tick, which ends too soon for new content. */
  protected get expiring(): boolean {
    return this.stack !== this.arena?.stack && this.room > 0;
  }

  protected empty(): void {
    this.size = 0;
    if (!this.expiring) return;
    this.usualRoom = this.room;
    this.elements = this.home;
    this.first = this.room = 0;
  }

  protected grow(needed: number, wanted = Math.max(needed, this.room > 0 ? 2 * this.room : this.usualRoom)): void {
    if (this.arena) this.growInArena(this.arena, needed, wanted);
    else this.growAnywhere(needed, wanted);
    if (this.stack !== this.arena?.stack) {
      this.stack = this.arena?.stack;
      this.pendingResets = 0;
    }
    // An arena may rewind to a point between two growths, so each one needs a destructor.
    if (this.allocator.onReset && (this.arena || this.pendingResets === 0)) {
      if (this.pendingResets++ === 0) this.oldestDestructor = this.stack?.destructorCount ?? 0;
      this.allocator.onReset(this.onFreed);
    }
  }

  private growInArena(arena: Arena, needed: number, wanted: number): void {
    const elementBytes = this.type.BYTES_PER_ELEMENT;
    const wasInArena = this.room > 0 && this.elements === this.home;
    const oldBytes = this.room * elementBytes;
    const inPlace = wasInArena && !this.expiring && arena.isLast(this.first * elementBytes, oldBytes);
    // Near the end of the arena, leave half of what remains to others.
    const fairRoom = (inPlace ? this.room : 0) + Math.floor(arena.remaining / elementBytes / 2);
    const room = Math.max(needed, Math.min(wanted, fairRoom));
    const offset = inPlace
      ? arena.resizeUnzeroed(this.first * elementBytes, oldBytes, room * elementBytes, elementBytes)
      : arena.allocUnzeroed(room * elementBytes, elementBytes);
    const first = offset / elementBytes;
    if (wasInArena) this.home.copyWithin(first, this.first, this.first + this.size);
    else for (let index = 0; index < this.size; index++) this.home[first + index] = this.elements[index];
    this.elements = this.home;
    this.first = first;
    this.room = room;
  }

  private growAnywhere(needed: number, wanted: number): void {
    const { allocator, elements } = this;
    try {
      if (this.room > 0 && allocator.supports('resize')) this.elements = allocator.resizeArray(elements, wanted);
      else {
        this.elements = allocator.array(this.type, wanted);
        this.elements.set(elements);
        if (this.room > 0 && allocator.supports('free')) allocator.freeArray(elements);
      }
      this.room = wanted;
    } catch (error) {
      if (!(error instanceof OutOfMemoryError) || wanted === needed) throw error;
      this.growAnywhere(needed, needed + Math.floor((wanted - needed) / 2));
    }
  }

  private readonly onFreed = (): void => {
    if (this.stack !== this.arena?.stack) return;
    if (--this.pendingResets === 0) {
      this.usualRoom = Math.max(FIRST_ROOM, 4 * this.size > this.room ? this.room : this.room - (this.room >> 4));
      this.elements = this.home;
      this.first = this.size = this.room = 0;
    } else if (
      this.elements === this.home &&
      this.arena &&
      this.arena.stack.markedDestructors > this.oldestDestructor
    ) {
      // The list is older than the scope that it grew in. It moves to the heap rather than lose its elements.
      this.elements = this.home.slice(this.first, this.first + this.room) as View;
      this.first = 0;
    }
  };
}
