import type { Arena } from '../arena/arena.js';
import { requireLasting } from '../arena/claim.js';
import { nextMoment, type UnwindStack } from '../arena/unwind-stack.js';
import { ArenaBacking } from '../containers/arena-backing.js';
import type { Backing } from '../containers/backing.js';
import { type Failures, LifetimeError, throwFailures } from '../errors.js';
import { MAX_SMALL_INTEGER } from '../numbers.js';
import { Catalogue } from './catalogue.js';
import { Exclusions } from './exclusions.js';
import { Hasher } from './hash.js';
import { Layout } from './layout.js';
import { Reader } from './reader.js';
import type { SavedArrays } from './saveable.js';
import { Tape } from './tape.js';
import { Writer } from './writer.js';

type Contents = Pick<Layout, 'parts' | 'stacks'>;

/** A save that has come from bytes: an array for each field of each of the layout's parts. */
export interface LoadedSave {
  readonly layout: Layout;
  readonly arrays: readonly SavedArrays[];
}

/** Moves an arena's state to and from a tape. A save is known by its layout and its first word. */
export class ArenaSaver {
  private readonly excluded: Exclusions;
  private readonly writer = new Writer();
  readonly reader: Reader;
  readonly hasher: Hasher;
  /** The word after the last save that was written. */
  end = 0;
  private catalogue: Catalogue;
  private layout: Layout;

  constructor(
    readonly label: string,
    readonly arena: Arena,
    exclude: readonly object[] = [],
    tapeBytes = 0,
  ) {
    requireLasting(arena, label);
    this.excluded = new Exclusions(label, arena, exclude);
    this.hasher = new Hasher(arena);
    this.reader = new Reader(new Tape(tapeBytes));
    this.catalogue = new Catalogue(arena, this.excluded);
    this.layout = new Layout(this.catalogue);
  }

  get tape(): Tape {
    return this.reader.tape;
  }

  set tape(tape: Tape) {
    this.reader.tape = tape;
  }

  /** What the arena holds now. Of the lists that have no memory, it has at least those among `keys`. */
  currentCatalogue(keys?: readonly string[]): Catalogue {
    const { catalogue } = this;
    this.requireIdle();
    this.arena.internals.noteBuilt();
    if (!catalogue.isCurrent || (keys && catalogue.lacksListOf(keys))) {
      this.catalogue = new Catalogue(this.arena, this.excluded, catalogue, keys);
    }
    return this.catalogue;
  }

  /** How many words of tape `write` needs. Whatever could make a save fail is met here, before anything is lost. */
  measure(loaded?: LoadedSave): number {
    this.writeFields(undefined, 0, loaded?.layout ?? this.currentCatalogue(), loaded?.arrays);
    return this.writer.reach;
  }

  /** Saves the arena, or what was loaded for it, just after `measure`. */
  write(at: number, loaded?: LoadedSave): Layout {
    const { catalogue, tape } = this;
    const contents = loaded?.layout ?? catalogue;
    this.writeHeader(contents, at);
    this.writeFields(tape, at, contents, loaded?.arrays);
    this.end = this.writer.at;
    if (loaded) return loaded.layout;
    if (!this.layout.describes(catalogue)) this.layout = new Layout(catalogue);
    return this.layout;
  }

  /** Takes the words `from..to` of another tape as a save's fields. They must suit `layout`, which is the current one. */
  copy(layout: Layout, at: number, source: Tape, from: number, to: number): void {
    const fieldsAt = at + layout.headerWords;
    this.writeHeader(layout, at);
    this.tape.copyIn(4 * fieldsAt, source.bytes.buffer, 4 * from, 4 * (to - from));
    this.end = fieldsAt + to - from;
  }

  restore(layout: Layout, at: number): void {
    const { reader } = this;
    const { parts, stacks } = layout;
    this.requireRestorable(layout, at);
    for (let index = 0; index < parts.length; index++) parts[index].saveable.requireRestorable?.();
    for (let index = 0; index < parts.length; index++) parts[index].saveable.beforeRestore?.();
    let failures: Failures;
    for (let index = stacks.length - 1; index >= 0; index--) {
      const thrown = this.rewind(stacks[index], reader.words[at], reader.words[at + 1 + index]);
      if (thrown) failures = [...(failures ?? []), ...thrown];
    }
    // A destructor may have reset the arena.
    this.requireRestorable(layout, at);
    for (let index = 0; index < stacks.length; index++) this.emptyLists(stacks[index], layout.omittedLists);
    reader.end = at + layout.headerWords;
    for (let index = 0; index < parts.length; index++) {
      reader.start(layout.fields[index]);
      parts[index].saveable.restore(reader);
      reader.finish();
    }
    layout.catalogue.omittedCursors.apply();
    // Only bytes can hold less than an open mark.
    const { stack, offset } = this.arena.internals;
    while (stack.markedOffset > offset) stack.depth--;
    throwFailures(failures);
  }

  /** A sum over the fields, so that it depends neither on their order nor on those that are empty. */
  checksum(layout: Layout, at: number): number {
    const { reader, hasher } = this;
    hasher.start();
    reader.end = at + layout.headerWords;
    for (let part = 0; part < layout.fields.length; part++) {
      const fields = layout.fields[part];
      reader.start(fields);
      for (let index = 0; index < fields.length; index++) {
        if (reader.next() === 0 || fields[index].incidental) continue;
        hasher.add(reader.tape, reader.at - 1, reader.end, layout.seeds[part][index]);
      }
    }
    return hasher.total[0] & MAX_SMALL_INTEGER;
  }

  private writeHeader({ stacks }: Contents, at: number): void {
    const { words } = this.tape;
    words[at] = nextMoment();
    for (let index = 0; index < stacks.length; index++) words[at + 1 + index] = stacks[index].entryCount;
  }

  private writeFields(
    tape: Tape | undefined,
    at: number,
    { parts, stacks }: Contents,
    arrays?: readonly SavedArrays[],
  ): void {
    const { writer } = this;
    writer.start(tape, at + 1 + stacks.length);
    for (let index = 0; index < parts.length; index++) {
      const { saveable } = parts[index];
      if (!arrays) saveable.save(writer);
      else {
        for (const { name, type } of saveable.fields) {
          const array = arrays[index].get(name) ?? new type(0);
          writer.copy(array, array.length);
        }
      }
    }
  }

  private requireIdle(): void {
    const { arena, label } = this;
    arena.internals.requireAttached();
    if (arena.internals.stack.unwinding)
      throw new LifetimeError(`${label} cannot be used while ${arena.label} is being reset.`);
  }

  /** Throws unless everything that lived at the save still does. */
  private requireRestorable({ catalogue, stacks }: Layout, at: number): void {
    const { arena, label } = this;
    const { words } = this.tape;
    this.requireIdle();
    if (catalogue.level !== arena.internals.resets) {
      throw new LifetimeError(
        `${label} cannot restore: ${arena.label} was reset after the save. Use toBytes() to carry a save into a new level.`,
      );
    }
    for (let index = 0; index < stacks.length; index++) {
      const { entryCount, pushedAt, unwinding } = stacks[index];
      const kept = words[at + 1 + index];
      if (!unwinding && (kept === 0 || (kept <= entryCount && pushedAt[kept - 1] < words[at]))) continue;
      throw this.endedSince(catalogue);
    }
  }

  private endedSince({ lifetimes }: Catalogue): LifetimeError {
    const ended = lifetimes.find((lifetime) => lifetime.ended);
    const cause = ended ? `${ended.label} has ended` : 'a destructor has run';
    return new LifetimeError(`${this.label} cannot restore: ${cause} since the save, and cannot be brought back.`);
  }

  /** Drops the marks, and ends the lifetimes, that are newer than the save. */
  private rewind(stack: UnwindStack, moment: number, kept: number): Failures {
    while (stack.hasMarkSince(moment)) stack.depth--;
    return stack.endEntries(kept);
  }

  /** Takes every list's memory. The `omitted` ones keep their elements, on the heap until they next grow. */
  private emptyLists(stack: UnwindStack, omitted: Layout['omittedLists']): void {
    const { borrowers, borrowerCount } = stack;
    stack.borrowerCount = 0;
    for (let index = 0; index < borrowerCount; index++) {
      const list = borrowers[index] as Backing;
      borrowers[index] = undefined;
      if (omitted.has(list) && list instanceof ArenaBacking) {
        list.moveToSpare(list.span.room);
        stack.lend(list);
      } else list.forget();
    }
  }
}
