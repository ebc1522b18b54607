import { attempt, type Failures, run } from '../errors.js';
import { MAX_SMALL_INTEGER, NONE, scatter } from '../numbers.js';
import { Lifetime } from './lifetime.js';

// Shared by all arenas and far from 0, so that another arena's mark, or an offset, is not taken for a mark.
let lastMark = /* @__PURE__ */ scatter(1);

let clock = 0;

/** A time after everything that has happened. What happens next has this time or a later one. */
export const nextMoment = (): number => ++clock;

/** A container that takes memory again after each reset. It is emptied, and does not end. */
export interface Borrower {
  /** A rewind takes its memory only if the mark is older than this moment. */
  readonly bornAt: number;
  release(lender: UnwindStack): void;
  /** The lender's memory will be freed at the end of this tick, so nothing more may be put in it. */
  expire(lender: UnwindStack): void;
}

export interface Mark {
  id: number;
  offset: number;
  /** How many entries are older than the mark. */
  entries: number;
  openedAt: number;
  /** The last time that nothing was newer than the mark. */
  settledAt: number;
}

type Entry = Lifetime | (() => void);

const end = (entry: Entry): void => (entry instanceof Lifetime ? entry.end() : run(entry));

/** An arena's open marks, and what must hear when memory is freed. No array shrinks, so refilling makes no garbage. */
export class UnwindStack {
  /** Lifetimes and destructors, oldest first, and when each was pushed. */
  readonly entries: (Entry | undefined)[] = [];
  readonly pushedAt: number[] = [];
  entryCount = 0;
  readonly marks: Mark[] = [];
  depth = 0;
  readonly borrowers: (Borrower | undefined)[] = [];
  borrowerCount = 0;
  /** The newest `bornAt` of any borrower, with memory or without. */
  lastBirth = 0;
  /** How many unwinds are in progress. */
  unwinding = 0;
  /** Destructors that were pushed by destructors, and wait for the unwind to finish. */
  private readonly postponed: (Entry | undefined)[] = [];
  private postponedCount = 0;

  get newestMark(): Mark | undefined {
    return this.depth > 0 ? this.marks[this.depth - 1] : undefined;
  }

  /** Where the newest mark stands, or `NONE`. */
  get markedOffset(): number {
    return this.newestMark?.offset ?? NONE;
  }

  push(entry: Entry): void {
    this.pushedAt[this.entryCount] = clock;
    this.entries[this.entryCount++] = entry;
  }

  lend(borrower: Borrower): void {
    this.borrowers[this.borrowerCount++] = borrower;
    this.noteBirth(borrower);
  }

  noteBirth({ bornAt }: Borrower): void {
    if (bornAt > this.lastBirth) this.lastBirth = bornAt;
  }

  /** Whether a mark that was set at `moment` or later is open. */
  hasMarkSince(moment: number): boolean {
    return (this.newestMark?.openedAt ?? NONE) >= moment;
  }

  openMark(offset: number): number {
    this.marks[this.depth] ??= { id: 0, offset: 0, entries: 0, openedAt: 0, settledAt: 0 };
    const mark = this.marks[this.depth++];
    mark.id = lastMark = (lastMark + 1) & MAX_SMALL_INTEGER;
    mark.offset = offset;
    mark.entries = this.entryCount;
    mark.openedAt = mark.settledAt = clock;
    return mark.id;
  }

  /** Marking one position twice gives one mark, so a loop that marks and rewinds does not deepen the stack. */
  findOrOpenMark(offset: number): number {
    const mark = this.newestMark;
    const isSame = mark?.offset === offset && mark.entries === this.entryCount && mark.settledAt >= this.lastBirth;
    return isSame ? mark.id : this.openMark(offset);
  }

  /** How many marks are open, up to and including this one. 0 if it is not open. */
  depthOf(id: number): number {
    let { depth } = this;
    while (depth > 0 && this.marks[depth - 1].id !== id) depth--;
    return depth;
  }

  /** Forgets the mark, if it is the newest. */
  dropMark(id: number): void {
    if (this.newestMark?.id === id) this.depth--;
  }

  /** Drops the marks beyond `depth`, and ends what is newer than the mark that remains. */
  unwind(depth: number): Failures {
    this.depth = depth;
    const failures = this.endEntries(this.newestMark?.entries ?? 0);
    const mark = this.newestMark;
    this.releaseBorrowers(mark?.openedAt ?? NONE);
    if (mark) mark.settledAt = clock;
    return failures;
  }

  /** Ends all but the oldest `kept` entries, newest first. */
  endEntries(kept: number): Failures {
    const { entries, postponed, postponedCount } = this;
    let { depth } = this;
    let failures: Failures;
    for (let index = kept; index < this.entryCount; index++) {
      const entry = entries[index];
      if (entry instanceof Lifetime) entry.ending = true;
    }
    this.unwinding++;
    while (this.entryCount > kept) {
      const older = this.entryCount - 1;
      failures = attempt(failures, end, this.pop());
      // The destructor may have pushed destructors, set marks of its own, or reset the arena.
      while (this.entryCount > older) postponed[this.postponedCount++] = this.pop();
      depth = this.depth = Math.min(depth, this.depth);
    }
    this.unwinding--;
    while (this.postponedCount > postponedCount) {
      this.push(postponed[--this.postponedCount] as Entry);
      postponed[this.postponedCount] = undefined;
    }
    return failures;
  }

  /** Empties the borrowers that were born after `moment`. */
  releaseBorrowers(moment: number): void {
    if (this.lastBirth <= moment) return;
    const { borrowers, borrowerCount } = this;
    this.borrowerCount = 0;
    for (let index = 0; index < borrowerCount; index++) {
      const borrower = borrowers[index] as Borrower;
      borrowers[index] = undefined;
      if (borrower.bornAt > moment) borrower.release(this);
      else borrowers[this.borrowerCount++] = borrower;
    }
  }

  private pop(): Entry {
    const entry = this.entries[--this.entryCount] as Entry;
    this.entries[this.entryCount] = undefined;
    return entry;
  }
}
