import type { ComponentRef, WorldContext } from 'bitecs';
import { SMALL_INTEGER_LIMIT } from '../../core/numbers.js';
import { overwrite, padTo, withRoom } from './arrays.js';
import { BirthOrder } from './birth-order.js';
import { ecs } from './library.js';

/** A parked id's position in the entity index: beyond every live id, and in no list that `addEntity` draws from. */
const PARKED = SMALL_INTEGER_LIMIT - 1;

/** A pool, as the world's ids see it. */
export interface IdOwner {
  /** What its entities have until bitECS touches them. */
  readonly plainComponents: readonly ComponentRef[];
  readonly archetype: { describes(eid: number): boolean };
  /** How many ids it may still take. */
  readonly idsOwed: number;
  owns(eid: number): boolean;
  /** Takes a parked id for good, and returns its slot. */
  accept(eid: number): number;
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
  readonly births = new BirthOrder();
  /** By id, a pooled entity's slot in its pool. Anything for another id. */
  slots = new Int32Array(0);
  owners: readonly IdOwner[] = [];
  count = 0;

  constructor(
    private readonly maxEntities: number,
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

  /** Parks one of the ids that `owner` is owed. */
  grant(owner: IdOwner): void {
    const eid = this.freeCount > 0 ? (this.index.dense.pop() as number) : this.issue();
    this.index.sparse[eid] = PARKED;
    this.slots[eid] = owner.accept(eid);
  }

  /** `addEntity` takes a free id without asking, so pools get at once those that the world cannot spare. */
  keepPromises(): void {
    let excess = this.count + this.owed - this.maxEntities;
    for (let at = 0; excess > 0 && at < this.owners.length; at++) {
      for (; excess > 0 && this.owners[at].idsOwed > 0; excess--) this.grant(this.owners[at]);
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
    if (aliveCount < dense.length) {
      const unused = dense[aliveCount];
      sparse[unused] = dense.push(unused) - 1;
      dense[aliveCount] = eid;
    } else dense.push(eid);
    sparse[eid] = aliveCount;
  }

  /** Parks an id that is not live. Returns false if it is parked already. */
  withdraw(eid: number): boolean {
    const position = this.index.sparse[eid];
    if (position === PARKED) return false;
    this.parkAt(position, eid);
    return true;
  }

  /** Makes a parked id live. */
  revive(eid: number): void {
    this.offer(eid);
    this.index.aliveCount++;
    this.births.append(eid);
  }

  /** Parks a live id. */
  park(eid: number): void {
    const { index } = this;
    const { dense, sparse } = index;
    const position = sparse[eid];
    const lastLive = dense[--index.aliveCount];
    dense[position] = lastLive;
    sparse[lastLive] = position;
    this.parkAt(index.aliveCount, eid);
    this.births.remove(eid);
  }

  /** Writes the live ids, or the free ones, from `words[at]` on. Returns where they end. */
  copyTo(words: Int32Array, at: number, live: boolean): number {
    const { dense, aliveCount } = this.index;
    const end = live ? aliveCount : dense.length;
    for (let position = live ? 0 : aliveCount; position < end; position++) words[at++] = dense[position];
    return at;
  }

  /** Starts a restore, or the world's end: there are `count` ids, and all are parked. */
  parkAll(count: number): void {
    const { sparse } = this.index;
    for (let eid = Math.min(this.count, sparse.length - 1); eid > 0; eid--) sparse[eid] = PARKED;
    this.count = count;
    this.index.aliveCount = 0;
    this.cover(1);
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

  /** Notes the slots of a pool's first `count` ids. */
  restoreSlots(eids: Int32Array, count: number): void {
    const { slots } = this;
    for (let slot = 0; slot < count; slot++) slots[eids[slot]] = slot;
  }

  close(): void {
    this.births.cover(1, this.count + 1);
    this.births.restore(this.slots, 0, 0);
    this.parkAll(0);
    Object.assign(this.index, { dense: [], sparse: [] });
  }

  private issue(): number {
    const eid = ++this.count;
    this.cover(eid);
    this.rules.onIssued(eid);
    return eid;
  }

  private cover(from: number): void {
    const end = this.count + 1;
    padTo(this.index.sparse, end, PARKED);
    this.slots = withRoom(this.slots, end);
    this.births.cover(from, end);
  }

  private parkAt(position: number, eid: number): void {
    const { dense, sparse } = this.index;
    const last = dense.pop() as number;
    if (position < dense.length) {
      dense[position] = last;
      sparse[last] = position;
    }
    sparse[eid] = PARKED;
  }
}
