import type { BlockPool } from '../../allocators/block-pool.js';
import type { AllocatorBacking } from '../../containers/allocator-backing.js';
import { ArenaBacking } from '../../containers/arena-backing.js';
import type { Backing } from '../../containers/backing.js';
import { NONE } from '../../numbers.js';
import { convert } from '../bytes/columns.js';
import { impossibleState, SnapshotError } from '../errors.js';
import type { Reader } from '../reader.js';
import type { Load, Saveable, SavedArrays, SavedField } from '../saveable.js';
import type { Writer } from '../writer.js';

export const ELEMENT = '(element)';
export const PLACE = '(place)';

/** Saves a list's elements, and where it keeps them: its offset, or `NONE` for the heap, and its room. */
export class ListPart implements Saveable {
  readonly fields: readonly SavedField[];

  constructor(
    readonly subject: Backing,
    private readonly label: string,
    /** Why a level that is built again would not find this list, if so. */
    private readonly obstacle?: string,
  ) {
    this.fields = [
      { name: PLACE, type: Int32Array, incidental: true },
      { name: ELEMENT, type: subject.span.type },
    ];
  }

  /** Undefined for a list in the arena itself. */
  get blockPool(): BlockPool | undefined {
    return this.subject instanceof ArenaBacking ? undefined : this.blocks;
  }

  /** Whether it holds elements, in memory that it took while the level was built. */
  get wasFilledAtBuild(): boolean {
    const { subject } = this;
    if (!(subject instanceof ArenaBacking) || !subject.isInArena || subject.span.size === 0) return false;
    const { internals } = subject.arena;
    return internals.positionOf(this.offset()) < (internals.buildEnd?.offset ?? 0);
  }

  save(writer: Writer): void {
    const { elements, first, size, room } = this.subject.span;
    const at = writer.open(2);
    if (room > 0) {
      writer.words[at] = this.offset();
      writer.words[at + 1] = room;
    }
    writer.close(room > 0 ? at + 2 : at);
    writer.copy(elements, size, first);
  }

  /** The list has no memory by now. */
  restore(reader: Reader): void {
    if (reader.next() === 0) return;
    const { subject } = this;
    const { span } = subject;
    const offset = reader.words[reader.at];
    const room = reader.words[reader.at + 1];
    if (!(subject instanceof ArenaBacking))
      (subject as AllocatorBacking).use(this.blocks.viewAt(span.type, offset, room));
    else if (offset === NONE) subject.moveToSpare(room);
    else subject.moveToArena(offset, room);
    span.size = reader.next();
    reader.copyTo(span.elements, span.first);
  }

  requirePortable(_fields: readonly SavedField[], lengths: readonly number[]): void {
    if (this.obstacle && lengths[1] > 0)
      throw new SnapshotError(`Bytes could not find a list again: ${this.obstacle}.`);
  }

  /** Only if it has no memory, or the memory that it has now. */
  accepts(reader: Reader): boolean {
    const { room } = this.subject.span;
    const placeLength = reader.next();
    if (placeLength === 0) return reader.next() === 0;
    const { words, at } = reader;
    const staysPut = placeLength === 2 && room > 0 && words[at] === this.offset() && words[at + 1] === room;
    return staysPut && reader.next() <= room;
  }

  adopt(saved: SavedArrays, { table, takeRoom }: Load): SavedArrays {
    const { subject, label } = this;
    const { type } = subject.span;
    const savedElements = saved.get(ELEMENT) ?? new type(0);
    const elements = convert(savedElements, type, table);
    const size = elements.length;
    this.requirePortable(this.fields, [0, size]);
    const elementBytes = type.BYTES_PER_ELEMENT;
    const [offset, savedRoom = 0] = saved.get(PLACE)?.subarray(0, 2) ?? [];
    const isResized = savedElements.BYTES_PER_ELEMENT !== elementBytes;
    const room = isResized ? Math.min(savedRoom, Math.max(size, 1)) : savedRoom;
    const placed = (...place: number[]): SavedArrays =>
      new Map([...saved, [ELEMENT, elements], [PLACE, Int32Array.from(place)]]);
    if (room < size) throw impossibleState(label);
    if (room === 0) return placed();
    if (!(subject instanceof ArenaBacking)) {
      const { blocks, capacity, blockBytes } = this.blocks;
      const index = (offset - blocks.start) / blocks.stride;
      const isBlock = index >>> 0 === index && index < capacity && offset % elementBytes === 0;
      if (isBlock && room * elementBytes <= blockBytes) return placed(offset, room);
      throw new SnapshotError(
        `${label} has ${size} elements in the bytes, which are not in a block of ${this.blocks.label}.`,
      );
    }
    const { arena } = subject;
    const mayStay = !isResized && offset % elementBytes === 0 && !arena.internals.stack.hasMarkSince(subject.bornAt);
    if (mayStay && takeRoom?.(offset, room * elementBytes)) return placed(offset, room);
    if (size * elementBytes > arena.capacity) {
      throw new SnapshotError(
        `${label} has ${size} elements in the bytes, too many for ${arena.label}. Raise its size.`,
      );
    }
    // It moves into the arena when it next grows.
    return size > 0 ? placed(NONE, room * elementBytes <= arena.capacity ? room : size) : placed();
  }

  private get blocks(): BlockPool {
    return (this.subject as AllocatorBacking).allocator as BlockPool;
  }

  private offset(): number {
    const { subject } = this;
    const { elements, first } = subject.span;
    if (subject instanceof ArenaBacking) return subject.isInArena ? first * elements.BYTES_PER_ELEMENT : NONE;
    return this.blocks.arena.internals.offsetOf(elements);
  }
}
