import { MemoryCorruptionError } from '../errors.js';
import type { Gauge } from '../gauge.js';
import { alignUp, MAX_ALIGN, MAX_ARENA_BYTES } from '../numbers.js';
import type { CallSiteTracker } from './call-site-tracker.js';
import { type DamageReport, Ledger } from './ledger.js';
import { describeDamage, type Views } from './poison.js';

/** One address range of a checked arena. */
const rangeBytes = (bytes: number): number => alignUp(2 * bytes, MAX_ALIGN);

/** The address space that an arena wants. A checked one alternates between two ranges, if 31-bit offsets reach both. */
export const spanBytes = (bytes: number, checked: boolean | undefined): number =>
  checked ? rangeBytes(bytes) * (bytes < MAX_ARENA_BYTES / 2 ? 2 : 1) : bytes;

/** Checked mode for an arena: its ledgers, and the damage that they find. */
export class Checker {
  /** Where allocations go now. */
  ledger: Ledger;
  /** The first stray write that is not yet reported. */
  damage: string | undefined = undefined;
  private ledgers: Ledger[] = [];
  private readonly report: DamageReport = (at, live, site) => {
    this.damage ??= describeDamage(this.arena.label, at, live, site);
  };

  /** `bytes` covers every side of the arena. */
  constructor(
    private readonly arena: Gauge & Views,
    private readonly bytes: number,
    readonly tracker: CallSiteTracker | undefined,
  ) {
    this.ledger = this.openSide(0);
  }

  /** The first ledger for the side at `origin`. It has a successor if there is room for one. */
  openSide(origin: number): Ledger {
    const { u8, i32, capacity } = this.arena;
    const secondBase = rangeBytes(this.bytes);
    const bases = secondBase + 2 * this.bytes <= u8.length ? [0, secondBase] : [0];
    const [first, second = first] = bases.map(
      (base) => new Ledger({ u8, i32 }, base, base + 2 * origin, base + 2 * (origin + capacity), this.report),
    );
    first.successor = second;
    second.successor = first;
    this.ledgers.push(...new Set([first, second]));
    return first;
  }

  /** Records an allocation and returns its address. */
  place(offset: number, bytes: number): number {
    return this.ledger.place(offset, bytes, this.tracker?.record(this.arena.name, bytes));
  }

  /**
   * Follows the arena into fresh memory, just after a reset. Stale views still reach the old memory, and stale offsets
   * reach the same addresses in the new, so both stay watched until the next time.
   */
  followArena(): void {
    const { u8, i32 } = this.arena;
    const retired = this.ledger.successor;
    const fresh = this.ledger.movedTo({ u8, i32 }, false);
    const ghost = retired === this.ledger ? fresh : retired.movedTo({ u8, i32 }, true);
    fresh.successor = ghost;
    ghost.successor = fresh;
    this.ledger = fresh;
    this.ledgers = [retired, ...new Set([fresh, ghost])];
  }

  /** Throws `MemoryCorruptionError` after a stray write. */
  check(): void {
    for (let index = 0; index < this.ledgers.length; index++) this.ledgers[index].inspectAll();
    const { damage } = this;
    this.damage = undefined;
    if (damage) throw new MemoryCorruptionError(damage);
  }
}
