// A save may hold handles into a pool that it leaves out. Equal programs number their rows alike, so in a later run that pool
// would issue them again, for other rows. A save therefore notes how far the pool had come, and a restore moves it on to there.
import type { Arena } from '../../arena/arena.js';
import { CURSOR, distance, START } from '../../pool/handle-sequence.js';
import type { HandleTable } from '../../pool/handle-table.js';
import type { FieldReader, FieldWriter, Saveable, SavedArrays } from '../saveable.js';
import { HANDLE_CURSOR } from './handle-fields.js';
import { isInCycle } from './soundness.js';

/** Pairs like that of `HANDLE_CURSOR`, the newest last. The start tells whose it is. */
export const OMITTED_CURSORS = '(omitted cursor)';
/** Each level in which a game was saved may add pairs, so the oldest go. */
export const MAX_CURSOR_WORDS = 512;

/** The pairs of the last restore that are no pool's in this level. Saves pass them on, since a later level may have that pool. */
interface Strays {
  readonly level: number;
  readonly words: number[];
  count: number;
}

const straysByArena = /* @__PURE__ */ new WeakMap<Arena, Strays>();

type Parts = readonly { readonly saveable: Saveable }[];

const tablesOf = (parts: Parts): HandleTable[] => parts.flatMap(({ saveable }) => saveable.handleTables?.() ?? []);

/** Leaps as far as `limit` allows, so that each epoch is entered as if the handles had been issued. */
function advance(table: HandleTable, to: number): void {
  const { sequence } = table;
  const { words } = sequence;
  table.noteBuilt();
  let left = distance(words[START], to) - distance(words[START], words[CURSOR]);
  while (left > 0) {
    const from = words[CURSOR];
    if (sequence.limit > from) words[CURSOR] = Math.min(from + left, sequence.limit);
    else sequence.next();
    left -= distance(from, words[CURSOR]);
  }
}

/** The field for a load: the file's own pairs, and those of its pools that were not adopted. */
export function adoptCursors(arena: SavedArrays, saved: Iterable<SavedArrays>, adopted: SavedArrays[]): Int32Array {
  const cursorsIn = (tables: Iterable<SavedArrays>): number[][] =>
    [...tables]
      .flatMap((arrays) => [...arrays])
      .filter(([name, { length }]) => name.endsWith(HANDLE_CURSOR.slice(1)) && length === 2)
      .map(([, pair]) => [...pair]);
  const starts = new Set(cursorsIn(adopted).map((pair) => pair[START]));
  const dropped = cursorsIn(saved).filter((pair) => !starts.has(pair[START]) && pair[CURSOR] !== pair[START]);
  return Int32Array.from([...(arena.get(OMITTED_CURSORS) ?? []), ...dropped.flat()]).slice(-MAX_CURSOR_WORDS);
}

/** Saves and restores that field. No call makes garbage once warm. */
export class OmittedCursors {
  private readonly excluded: HandleTable[];
  private readonly all: HandleTable[];
  private readonly strays: Strays;

  constructor(arena: Arena, saved: Parts, excluded: Parts) {
    const level = arena.internals.resets;
    const known = straysByArena.get(arena);
    this.excluded = tablesOf(excluded);
    this.all = [...this.excluded, ...tablesOf(saved)];
    this.strays = known?.level === level ? known : { level, words: [], count: 0 };
    straysByArena.set(arena, this.strays);
  }

  save(writer: FieldWriter): void {
    const { excluded, strays } = this;
    let at = writer.open(strays.count + 2 * excluded.length);
    for (let index = 0; index < strays.count; index++) writer.words[at++] = strays.words[index];
    for (let index = 0; index < excluded.length; index++) {
      writer.words[at++] = excluded[index].sequence.words[CURSOR];
      writer.words[at++] = excluded[index].sequence.words[START];
    }
    writer.close(at);
  }

  read(reader: FieldReader): void {
    const { strays } = this;
    strays.count = reader.next();
    for (let index = 0; index < strays.count; index++) strays.words[index] = reader.words[reader.at + index];
  }

  /** Called after `read`, once every pool has the numbering that it will keep. The pairs may hold anything. */
  apply(): void {
    const { all, strays } = this;
    const { words, count } = strays;
    strays.count = 0;
    for (let at = 0; at + 1 < count; at += 2) {
      const cursor = words[at + CURSOR];
      const start = words[at + START];
      if (cursor === start || !isInCycle(cursor) || !isInCycle(start)) continue;
      let owner = 0;
      while (owner < all.length && all[owner].sequence.words[START] !== start) owner++;
      if (owner < all.length) advance(all[owner], cursor);
      else {
        words[strays.count++] = cursor;
        words[strays.count++] = start;
      }
    }
  }
}
