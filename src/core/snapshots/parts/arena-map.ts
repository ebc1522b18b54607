import type { Arena } from '../../arena/arena.js';

/** Each of checked mode's allocations is its position, its size and the pattern that it gets when freed. */
export const ALLOCATION_WORDS = 3;

/** What lies where in an arena. Its arrays never shrink, so that refilling them makes no garbage. */
export class ArenaMap {
  /** Where the free memory starts. */
  end = 0;
  /** The starts and ends of what pools, lists and their kin have claimed. */
  claimed: number[] = [];
  claimedCount = 0;
  allocations: number[] = [];
  allocationCount = 0;
  /** The offset and the size of each stretch of the game's own allocations. */
  readonly runs: number[] = [];
  runCount = 0;
  rawBytes = 0;

  constructor(private readonly arena: Arena) {}

  /** Where the game's own allocations ended when the free memory started at `position`. */
  rawEnd(position = this.end): number {
    const ledger = this.arena.internals.checker?.ledger;
    const limit = ledger ? ledger.base + 2 * position : position;
    let end = 0;
    for (let run = 0; run < this.runCount && this.runs[run] < limit; run += 2) {
      end = Math.min(this.runs[run] + this.runs[run + 1], limit);
    }
    return end;
  }

  /** Takes the arena's present state. */
  survey(): this {
    const { arena, allocations } = this;
    const ledger = arena.internals.checker?.ledger;
    this.end = arena.internals.offset;
    this.claimed = arena.internals.claimed.edges;
    this.claimedCount = arena.internals.claimed.edgeCount;
    this.allocationCount = 0;
    for (let index = 0; ledger && index < ledger.liveCount; index++) {
      const { at, bytes, pattern } = ledger.allocations[index];
      allocations[this.allocationCount++] = arena.internals.positionOf(at);
      allocations[this.allocationCount++] = bytes;
      allocations[this.allocationCount++] = pattern;
    }
    this.findRuns();
    return this;
  }

  /** Works out the runs from the rest. Checked mode's are single allocations, which leaves out their guards. */
  findRuns(): void {
    const { claimed, claimedCount, allocations } = this;
    const ledger = this.arena.internals.checker?.ledger;
    this.runCount = this.rawBytes = 0;
    let next = 0;
    for (let edge = 0; edge <= claimedCount; edge += 2) {
      const from = edge > 0 ? claimed[edge - 1] : 0;
      const to = edge < claimedCount ? claimed[edge] : this.end;
      if (!ledger) this.addRun(from, to - from);
      for (; ledger && next < this.allocationCount && allocations[next] < to; next += ALLOCATION_WORDS) {
        if (allocations[next] >= from) this.addRun(ledger.base + 2 * allocations[next], allocations[next + 1]);
      }
    }
  }

  private addRun(offset: number, bytes: number): void {
    if (bytes === 0) return;
    this.runs[this.runCount++] = offset;
    this.runs[this.runCount++] = bytes;
    this.rawBytes += bytes;
  }
}
