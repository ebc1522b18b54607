import type { ComponentRef, WorldContext } from 'bitecs';
import { MAX_SMALL_INTEGER } from '../../core/numbers.js';
import { overwrite, padTo, withRoom } from './arrays.js';
import { BirthOrder } from './birth-order.js';
import { ecs } from './library.js';

/** A parked id's position in the entity index: beyond every live id, and in no list that `addEntity` draws from. */
const PARKED = MAX_SMALL_INTEGER;

/** A pool, as the world's ids see it. */
export interface IdOwner {
  /** What its entities have until bitECS touches them. */
  readonly plainComponents: readonly ComponentRef[];
  readonly archetype: { describes(eid: number): boolean };
  /** How many ids it may still take. */
  readonly idsOwed: number;
  owns(eid: number): boolean;
  /** Takes a parked id for good. */
  accept(eid: number): void;
  /** The entity has left bitECS, but its id must not be used again yet. */
  retire(eid: number): void;
  /** Takes back a retired id. It may be told twice. */
  reclaim(eid: number): void;
}

export interface IdRules {
  /** Throws unless the world may have this many ids. */
  requireIds(count: number): void;
  /** An id is about to be used for the first time. */
  onIssued(eid: number): void;
}

/**
 * bitECS's entity index. Each id from 1 to `count` is live, free for `addEntity`, or parked in a pool. A pool is promised
 * its capacity, and takes each id when it first needs it. So the tables that ids index grow with use, and no id depends on
 * a capacity.
 */
export class EntityIds {
  readonly index: WorldContext['entityIndex'];
  readonly births: BirthOrder;
  /** By id, a pooled entity's slot in its pool. Anything for another id. */
  slots = new Int32Array(0);
  owners: readonly IdOwner[] = [];
  count = 0;

  constructor(
    readonly maxEntities: number,
    private readonly rules: IdRules,
  ) {
    const ids = this;
    const { maxId: _, ...emptyIndex } = ecs.createEntityIndex();
    // Accessors sit on a prototype, because V8 turns an object with accessors of its own into a dictionary.
    const counter = {
      get maxId(): number {
        return ids.count;
      },
      set maxId(eid: number) {
        rules.requireIds(eid + ids.owed);
        ids.issue();
      },
    };
    this.index = Object.assign(Object.create(counter), emptyIndex);
    this.births = new BirthOrder(this.index);
  }

  get liveCount(): number {
    return this.index.aliveCount;
  }

  get freeCount(): number {
    return this.index.dense.length - this.index.aliveCount;
  }

  /** What counts against `maxEntities`. */
  get taken(): number {
    return this.count - this.freeCount + this.owed;
  }

  private get owed(): number {
    let owed = 0;
    for (let at = 0; at < this.owners.length; at++) owed += this.owners[at].idsOwed;
    return owed;
  }

  exists(eid: number): boolean {
    return this.index.sparse[eid] < this.index.aliveCount;
  }

  /** The live ids, in the order in which a new query lists them. */
  live(): number[] {
    return this.index.dense.slice(0, this.index.aliveCount);
  }

  ownerOf(eid: number): IdOwner | undefined {
    const { owners } = this;
    for (let at = 0; at < owners.length; at++) if (owners[at].owns(eid)) return owners[at];
    return undefined;
  }

  /** Parks one of the ids that `owner` is owed: a free one if `reuse` allows it, and otherwise a new one. */
  grant(owner: IdOwner, reuse: boolean): void {
    const eid = reuse && this.freeCount > 0 ? (this.index.dense.pop() as number) : this.issue();
    this.index.sparse[eid] = PARKED;
    owner.accept(eid);
  }

  /** `addEntity` takes a free id without asking, so pools get at once those that the world cannot spare. */
  keepPromises(): void {
    let excess = this.count + this.owed - this.maxEntities;
    for (let at = 0; excess > 0 && at < this.owners.length; at++) {
      for (; excess > 0 && this.owners[at].idsOwed > 0; excess--) this.grant(this.owners[at], true);
    }
  }

  /** Makes a parked id free. */
  release(eid: number): void {
    const { dense, sparse } = this.index;
    if (sparse[eid] === PARKED) sparse[eid] = dense.push(eid) - 1;
  }

  /** Makes a parked id the next that `addEntity` issues. */
  offer(eid: number): void {
    const { dense, sparse, aliveCount } = this.index;
    sparse[eid] = aliveCount;
    if (dense.push(eid) - 1 > aliveCount) this.swapWithFirstFree(eid);
  }

  /** Parks an id that is not live. Returns false if it is parked already. */
  withdraw(eid: number): boolean {
    const position = this.index.sparse[eid];
    if (position === PARKED) return false;
    this.fillFromFree(position);
    this.index.sparse[eid] = PARKED;
    return true;
  }

  /** Makes a parked id live. */
  revive(eid: number): void {
    this.offer(eid);
    this.index.aliveCount++;
    this.births.note(eid);
  }

  /** Parks the live ids `eids[from..to]`. */
  park(eids: Int32Array, from: number, to: number): void {
    const { dense, sparse } = this.index;
    let { aliveCount } = this.index;
    for (let place = from; place < to; place++) {
      const eid = eids[place];
      const position = sparse[eid];
      const lastLive = --aliveCount < dense.length - 1 ? this.fillFromFree(aliveCount) : (dense.pop() as number);
      if (lastLive !== eid) {
        dense[position] = lastLive;
        sparse[lastLive] = position;
      }
      sparse[eid] = PARKED;
    }
    this.index.aliveCount = aliveCount;
  }

  /** Writes `count` ids from `words[at]` on. The live ones are at the first positions, and the free ones follow. */
  copyTo(words: Int32Array, at: number, position: number, count: number): void {
    const { dense } = this.index;
    for (let index = 0; index < count; index++) words[at + index] = dense[position + index];
  }

  /** Starts a restore, or the world's end: there are `count` ids, and all are parked. */
  parkAll(count: number): void {
    const { sparse } = this.index;
    for (let eid = Math.min(this.count, sparse.length - 1); eid > 0; eid--) sparse[eid] = PARKED;
    this.count = count;
    this.index.aliveCount = 0;
    this.cover();
  }

  /** Sets the live ids, and in a second call the free ones. */
  restore(words: Int32Array, at: number, count: number, live: boolean): void {
    const { dense, sparse, aliveCount } = this.index;
    if (live) padTo(dense, count, 0);
    else overwrite(dense, aliveCount, words, at, count);
    for (let position = aliveCount; position < aliveCount + count; position++) {
      const eid = words[at++];
      dense[position] = eid;
      sparse[eid] = position;
    }
    if (live) this.index.aliveCount = count;
  }

  close(): void {
    this.births.restore(0);
    this.parkAll(0);
    Object.assign(this.index, { dense: [], sparse: [] });
  }

  private issue(): number {
    const eid = ++this.count;
    this.cover();
    this.rules.onIssued(eid);
    return eid;
  }

  private cover(): void {
    const end = this.count + 1;
    padTo(this.index.sparse, end, PARKED);
    this.slots = withRoom(this.slots, end);
    this.births.cover(end);
  }

  private swapWithFirstFree(eid: number): void {
    const { dense, sparse, aliveCount } = this.index;
    const free = dense[aliveCount];
    dense[aliveCount] = eid;
    dense[dense.length - 1] = free;
    sparse[free] = dense.length - 1;
  }

  /** Moves the last free id to `position`, and returns the id that was there. */
  private fillFromFree(position: number): number {
    const { dense, sparse } = this.index;
    const displaced = dense[position];
    const last = dense.pop() as number;
    if (position < dense.length) {
      dense[position] = last;
      sparse[last] = position;
    }
    return displaced;
  }
}
