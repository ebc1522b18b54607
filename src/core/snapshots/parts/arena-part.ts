import type { Arena } from '../../arena/arena.js';
import type { Reader } from '../reader.js';
import type { Saveable, SavedArrays, SavedField } from '../saveable.js';
import type { Writer } from '../writer.js';
import { ALLOCATION_WORDS, ArenaMap } from './arena-map.js';
import { MAX_CURSOR_WORDS, OMITTED_CURSORS, type OmittedCursors } from './omitted-cursors.js';

export const ARENA_FIELDS: readonly SavedField[] = [
  // Where the free memory starts, and how many handle tables the arena has held.
  { name: '(state)', type: Int32Array, incidental: true },
  { name: '(claimed)', type: Int32Array, incidental: true },
  { name: '(allocation)', type: Int32Array, incidental: true },
  { name: '(byte)', type: Uint8Array },
];

const FIELDS: readonly SavedField[] = /* @__PURE__ */ ARENA_FIELDS.concat({
  name: OMITTED_CURSORS,
  type: Int32Array,
  incidental: true,
});

/** Saves what lies where in an arena, and the bytes that the game has allocated itself. */
export class ArenaPart implements Saveable {
  readonly fields = FIELDS;
  private readonly map: ArenaMap;

  constructor(
    readonly subject: Arena,
    private readonly cursors: OmittedCursors,
  ) {
    this.map = new ArenaMap(subject);
  }

  save(writer: Writer): void {
    const { subject } = this;
    const map = this.map.survey();
    const at = writer.open(2);
    writer.words[at] = map.end;
    writer.words[at + 1] = subject.internals.handleTables;
    writer.close(at + 2);
    writer.integers(map.claimed, map.claimedCount);
    writer.integers(map.allocations, map.allocationCount);
    writer.begin(map.rawBytes, 1);
    for (let run = 0; run < map.runCount; run += 2) writer.append(subject.u8, map.runs[run], map.runs[run + 1]);
    this.cursors.save(writer);
  }

  restore(reader: Reader): void {
    const { subject } = this;
    const { words } = reader;
    const { claimed } = subject.internals;
    reader.next();
    subject.internals.moveTo(words[reader.at]);
    subject.internals.handleTables = words[reader.at + 1];
    claimed.edgeCount = reader.next();
    for (let edge = 0; edge < claimed.edgeCount; edge++) claimed.edges[edge] = words[reader.at + edge];
    this.restoreLedger(reader);
    reader.next();
    const { runs, runCount } = this.map.survey();
    for (let run = 0, done = 0; run < runCount; done += runs[run + 1], run += 2) {
      reader.copyBytes(done, subject.u8, runs[run], runs[run + 1]);
    }
    this.cursors.read(reader);
  }

  /** Only if everything lies where it does now. */
  accepts(reader: Reader): boolean {
    const map = this.map.survey();
    return (
      reader.next() === 2 &&
      reader.words[reader.at] === map.end &&
      reader.nextEquals(map.claimed, map.claimedCount) &&
      reader.nextEquals(map.allocations, map.allocationCount) &&
      reader.next() === map.rawBytes &&
      reader.next() <= MAX_CURSOR_WORDS
    );
  }

  /** The arrays were checked along with the level's layout. */
  adopt(saved: SavedArrays): SavedArrays {
    return saved;
  }

  /** Frees the allocations from the first that differs, which is past every live pool, and places the saved ones. */
  private restoreLedger(reader: Reader): void {
    const count = reader.next();
    const ledger = this.subject.internals.checker?.ledger;
    if (!ledger) return;
    const { words, at } = reader;
    const { allocations, allocationCount } = this.map.survey();
    let same = 0;
    while (same < count && same < allocationCount && words[at + same] === allocations[same]) same++;
    if (same < allocationCount) ledger.freeFrom(allocations[same - (same % ALLOCATION_WORDS)]);
    for (let next = at + ledger.liveCount * ALLOCATION_WORDS; next < at + count; next += ALLOCATION_WORDS) {
      ledger.place(words[next], words[next + 1], undefined);
      ledger.newest.pattern = words[next + 2];
    }
  }
}
