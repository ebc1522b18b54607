import type { Arena } from '../arena/arena.js';
import { checkedRangeBytes } from '../arena/options.js';
import { describeDamage, findDamage, POISON, POISON_F64, poison } from './poison.js';

/** Poison kept beyond the last guard, so that a tiny allocation has a useful one. */
const TAIL_GUARD_BYTES = 64;

/**
 * The allocations of a checked arena in one address range. What an unchecked arena would put at `offset` goes to
 * `base + 2 * offset`. That keeps its alignment and leaves a poisoned guard of its own size behind it, while `used`
 * and the point of running out stay as they are unchecked.
 */
export class Ledger {
  /** Takes over at the next reset, so that a stale offset points at poison and not at a new allocation. */
  successor: Ledger = this;
  #liveCount = 0;
  readonly #from: number;
  #poisonedTo: number;
  // Entries from `liveCount` on were freed. They stay to name the call site of a stale write.
  readonly #starts: number[] = [];
  readonly #sizes: number[] = [];
  readonly #guardEnds: number[] = [];
  readonly #isFloat64: boolean[] = [];
  readonly #sites: (string | undefined)[] = [];

  constructor(
    private readonly arena: Arena,
    readonly base: number,
    origin: number,
  ) {
    this.#from = this.#poisonedTo = base + 2 * origin;
    arena.ledgers.push(this);
  }

  /** Records an allocation and returns its address. */
  place(offset: number, bytes: number, zeroed: boolean): number {
    const at = this.base + 2 * offset;
    const entry = this.#liveCount;
    this.#claim(at, at + 2 * bytes);
    if (zeroed) this.arena.u8.fill(0, at, at + bytes);
    this.#starts[entry] = at;
    this.#sizes[entry] = bytes;
    this.#guardEnds[entry] = at + 2 * bytes;
    this.#isFloat64[entry] = false;
    this.#sites[entry] = this.arena.tracker?.record(this.arena.name, bytes);
    this.#liveCount++;
    return at;
  }

  markLastAsFloat64(): void {
    this.#isFloat64[this.#liveCount - 1] = true;
  }

  /** Gives the newest allocation its own guard, for a caller that lays out guards itself. */
  releaseLastGuard(): void {
    this.#sizes[this.#liveCount - 1] *= 2;
  }

  resizeLast(bytes: number): void {
    while (this.#sizes[this.#liveCount - 1] === 0) this.#liveCount--;
    const entry = this.#liveCount - 1;
    const at = this.#starts[entry];
    const oldBytes = this.#sizes[entry];
    if (bytes > oldBytes) {
      this.#claim(at + oldBytes, at + 2 * bytes);
      this.arena.tracker?.record(this.arena.name, bytes - oldBytes);
    } else poison(this.arena, at + bytes, at + oldBytes);
    this.#sizes[entry] = bytes;
    this.#guardEnds[entry] = at + 2 * bytes;
  }

  /** Poisons every allocation from `offset` on. */
  freeFrom(offset: number): void {
    for (let entry = this.#liveCount - 1; entry >= 0 && this.#starts[entry] >= this.base + 2 * offset; entry--) {
      const end = this.#starts[entry] + this.#sizes[entry];
      this.#inspect(end, this.#guardEnds[entry]);
      poison(this.arena, this.#starts[entry], end, this.#isFloat64[entry] ? POISON_F64 : POISON);
      this.#liveCount = entry;
    }
  }

  /** Looks at every byte that no live allocation owns. */
  inspectAll(): void {
    let from = this.#from;
    for (let entry = 0; entry < this.#liveCount; entry++) {
      this.#inspect(from, this.#starts[entry]);
      from = this.#starts[entry] + this.#sizes[entry];
    }
    this.#inspect(from, this.#poisonedTo);
  }

  #claim(from: number, guardEnd: number): void {
    const poisonEnd = Math.min(guardEnd + TAIL_GUARD_BYTES, this.#from + 2 * this.arena.capacity);
    if (poisonEnd > this.#poisonedTo) {
      poison(this.arena, this.#poisonedTo, poisonEnd);
      this.#poisonedTo = poisonEnd;
    }
    this.#inspect(from, guardEnd);
  }

  #inspect(from: number, to: number): void {
    const at = findDamage(this.arena, from, to);
    if (at >= 0) this.arena.damage ??= this.#describe(at);
  }

  #describe(at: number): string {
    const entry = this.#starts.findIndex((start, index) => at >= start && at < this.#guardEnds[index]);
    return describeDamage(this.arena.label, at, entry >= 0 && entry < this.#liveCount, this.#sites[entry]);
  }
}

/** The first of a checked arena's ledgers for the side at `origin`. It has a successor if there is room for one. */
export function openLedgers(arena: Arena, origin: number, regionBytes: number): Ledger | undefined {
  if (!arena.checked) return undefined;
  const first = new Ledger(arena, 0, origin);
  const secondBase = checkedRangeBytes(regionBytes);
  if (secondBase + 2 * regionBytes <= arena.u8.length) {
    first.successor = new Ledger(arena, secondBase, origin);
    first.successor.successor = first;
  }
  return first;
}
