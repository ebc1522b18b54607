import type { BlockPool } from '../../allocators/block-pool.js';
import { MemoryCorruptionError } from '../../errors.js';
import { lastResort } from '../changes.js';
import { impossibleState, layoutChanged, SnapshotError } from '../errors.js';
import type { Reader } from '../reader.js';
import type { Load, Saveable, SavedArrays, SavedField } from '../saveable.js';
import type { Writer } from '../writer.js';

const FIELDS: readonly SavedField[] = [
  { name: '(byte)', type: Uint8Array },
  { name: '(free block)', type: Int32Array },
  { name: '(place)', type: Int32Array, incidental: true },
];

/** Saves every block that was ever out, and the order in which the free ones will be taken. */
export class BlockPoolPart implements Saveable {
  readonly fields = FIELDS;
  private readonly place: number[];

  constructor(readonly subject: BlockPool) {
    this.place = [subject.blocks.start, subject.blocks.stride];
  }

  save(writer: Writer): void {
    const { arena, blocks, label } = this.subject;
    const { touched } = blocks;
    const freeCount = touched - blocks.outCount;
    let isSound = freeCount >= 0 && freeCount <= touched;
    if (isSound) {
      writer.copy(arena.u8, touched * blocks.stride, blocks.start);
      const at = writer.open(freeCount);
      for (let free = 0, index = blocks.firstFree; isSound && free < freeCount; free++, index = blocks.linkOf(index)) {
        isSound = index >= 0 && index < touched && !blocks.isOut(index);
        writer.words[at + free] = index;
      }
      writer.close(at + freeCount);
    }
    if (!isSound) {
      throw new MemoryCorruptionError(`${label}: a free block was written. Use checked: true to find the write.`);
    }
    writer.integers(this.place, 2);
  }

  restore(reader: Reader): void {
    const { arena, blocks } = this.subject;
    this.subject.resetBlocks((reader.next() / blocks.stride) | 0);
    reader.copyTo(arena.u8, blocks.start);
    for (let free = reader.next() - 1; free >= 0; free--) blocks.giveBack(reader.words[reader.at + free]);
  }

  adopt(saved: SavedArrays, { table }: Load): SavedArrays {
    const { label, capacity } = this.subject;
    const [bytes, free, place] = FIELDS.map(({ name }) => saved.get(name) ?? new Int32Array(0));
    const touched = bytes.length === 0 ? 0 : bytes.length / place[1];
    const isSound = free.every((index) => index >= 0 && index < touched) && new Set(free).size === free.length;
    if (!isSound || !Number.isInteger(touched) || touched < 0) throw impossibleState(label);
    if (place.join() === this.place.join() && touched <= capacity) return saved;
    // With no block out there is nothing to lose.
    if (free.length === touched) return new Map([...saved].filter(([name]) => !FIELDS.some((it) => it.name === name)));
    if (touched <= capacity) throw layoutChanged(`blocks of ${label}`, ` ${lastResort(table)}`);
    throw new SnapshotError(`${label} holds ${capacity} blocks, and the bytes have ${touched}. Raise its capacity.`);
  }
}
