import { findDamage, POISON, POISON_F64, poison, type Views } from './poison.js';

/** Poison kept beyond the last guard, so that a tiny allocation has a useful one. */
const TAIL_GUARD_BYTES = 64;

export interface Allocation {
  at: number;
  bytes: number;
  guardEnd: number;
  /** What it holds once freed. */
  pattern: number;
  site: string | undefined;
}

/** Hears of a stray write at an address, which is just past a live allocation or else in freed memory. */
export type DamageReport = (at: number, live: boolean, site: string | undefined) => void;

/**
 * The allocations of a checked arena in one address range. What an unchecked arena would put at `offset` goes to
 * `base + 2 * offset`. That keeps its alignment and leaves a poisoned guard of its own size behind it, while `used`
 * and the point of running out stay as they are unchecked.
 */
export class Ledger {
  /** Takes over at the next reset, so that a stale offset points at poison and not at a new allocation. */
  successor: Ledger = this;
  liveCount = 0;
  /** Those from `liveCount` on were freed. They stay to name the call site of a stale write. */
  allocations: Allocation[] = [];
  private poisonedTo: number;

  /** It covers the addresses `from..to`. */
  constructor(
    private readonly views: Views,
    readonly base: number,
    private readonly from: number,
    private readonly to: number,
    private readonly report: DamageReport,
  ) {
    this.poisonedTo = from;
  }

  get newest(): Allocation {
    return this.allocations[this.liveCount - 1];
  }

  /** Records an allocation and returns its address. */
  place(offset: number, bytes: number, site: string | undefined): number {
    const at = this.base + 2 * offset;
    this.prepare(at, at + 2 * bytes);
    this.allocations[this.liveCount++] ??= {} as Allocation;
    const { newest } = this;
    newest.at = at;
    newest.bytes = bytes;
    newest.guardEnd = at + 2 * bytes;
    newest.pattern = POISON;
    newest.site = site;
    return at;
  }

  markNewestAsFloat64(): void {
    this.newest.pattern = POISON_F64;
  }

  resizeNewest(bytes: number): void {
    while (this.newest.bytes === 0) this.liveCount--;
    const { newest } = this;
    const { at } = newest;
    if (bytes > newest.bytes) this.prepare(at + newest.bytes, at + 2 * bytes);
    else poison(this.views, at + bytes, at + newest.bytes);
    newest.bytes = bytes;
    newest.guardEnd = at + 2 * bytes;
  }

  /** Poisons every allocation from `offset` on. */
  freeFrom(offset: number): void {
    for (; this.liveCount > 0 && this.newest.at >= this.base + 2 * offset; this.liveCount--) {
      const { at, bytes, guardEnd, pattern } = this.newest;
      this.inspect(at + bytes, guardEnd);
      poison(this.views, at, at + bytes, pattern);
    }
  }

  /** Looks at every byte that no live allocation owns. */
  inspectAll(): void {
    let { from } = this;
    for (let index = 0; index < this.liveCount; index++) {
      const { at, bytes } = this.allocations[index];
      this.inspect(from, at);
      from = at + bytes;
    }
    this.inspect(from, this.poisonedTo);
  }

  /** The same range in other memory. A `ghost` also watches there what this one has freed. */
  movedTo(views: Views, ghost: boolean): Ledger {
    const moved = new Ledger(views, this.base, this.from, this.to, this.report);
    if (ghost) {
      moved.allocations = this.allocations;
      moved.prepare(this.poisonedTo, this.poisonedTo);
    }
    return moved;
  }

  private prepare(from: number, guardEnd: number): void {
    const poisonEnd = Math.min(guardEnd + TAIL_GUARD_BYTES, this.to);
    if (poisonEnd > this.poisonedTo) {
      poison(this.views, this.poisonedTo, poisonEnd);
      this.poisonedTo = poisonEnd;
    }
    this.inspect(from, guardEnd);
  }

  private inspect(from: number, to: number): void {
    const at = findDamage(this.views, from, to);
    if (at >= 0) this.blame(at);
  }

  private blame(address: number): void {
    const index = this.allocations.findIndex(({ at, guardEnd }) => address >= at && address < guardEnd);
    this.report(address, index >= 0 && index < this.liveCount, this.allocations[index]?.site);
  }
}
