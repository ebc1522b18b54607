import type { BlockPool } from '../../allocators/block-pool.js';
import type { Saveable, SavedArrays, SavedField } from '../../arena/saveable.js';
import type { AllocatorBacking } from '../../containers/allocator-backing.js';
import { ArenaBacking } from '../../containers/arena-backing.js';
import type { Backing } from '../../containers/backing.js';
import { NONE } from '../../numbers.js';
import { impossibleState, SnapshotError } from '../errors.js';
import type { Reader } from '../reader.js';
import type { Writer } from '../writer.js';

export const ELEMENT = '(element)';
const PLACE = '(place)';

/** Whether `bytes` at `offset` are free for a list to take. It then holds them. */
export type TakeRoom = (offset: number, bytes: number) => boolean;

/** Saves a list's elements, and where it keeps them: its offset, or `NONE` for the heap, and its room. */
export class ListPart implements Saveable {
  readonly fields: readonly SavedField[];

  constructor(
    readonly subject: Backing,
    private readonly label: string,
    /** Whether a level that is built again has a list of this label. */
    private readonly isKnown: boolean,
  ) {
    this.fields = [
      { name: PLACE, type: Int32Array, incidental: true },
      { name: ELEMENT, type: subject.span.type },
    ];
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

  requirePortable(_fields: readonly SavedField[], [, size]: readonly number[]): void {
    if (this.isKnown || size === 0) return;
    throw new SnapshotError(
      'Bytes could not find one of the lists again: it is older than the level, or shares its name. ' +
        'Give each list a name of its own: new List(type, arena, { name }).',
    );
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

  adopt(saved: SavedArrays, takeRoom?: TakeRoom): SavedArrays {
    const { subject, label } = this;
    const size = saved.get(ELEMENT)?.length ?? 0;
    const [offset, room = 0] = saved.get(PLACE)?.subarray(0, 2) ?? [];
    const elementBytes = subject.span.type.BYTES_PER_ELEMENT;
    const placed = (...place: number[]): SavedArrays => new Map([...saved, [PLACE, Int32Array.from(place)]]);
    if (room < size) throw impossibleState(label);
    if (room === 0) return placed();
    if (!(subject instanceof ArenaBacking)) {
      const { blocks, capacity, blockBytes } = this.blocks;
      const index = (offset - blocks.start) / blocks.stride;
      const isBlock = index >>> 0 === index && index < capacity && offset % elementBytes === 0;
      if (!isBlock || room * elementBytes > blockBytes) throw impossibleState(label);
      return placed(offset, room);
    }
    const { arena } = subject;
    const mayStay = offset % elementBytes === 0 && !arena.internals.stack.hasMarkSince(subject.bornAt);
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
