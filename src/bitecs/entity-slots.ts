import type { Arena } from '../core/arena/arena.js';
import { claim } from '../core/arena/claim.js';
import type { Lifetime } from '../core/arena/lifetime.js';
import { NONE } from '../core/numbers.js';
import { HANDLE_WORDS, HandleTable } from '../core/pool/handle-table.js';
import { ROW_ABSENT, ROW_ALIVE, ROW_KILLED } from '../core/pool/rows.js';

/** Added to the state of each slot in the queue of kills. `removeEntity` can free one there, which then stays queued. */
export const QUEUED = 4;
export const STATE_MASK = QUEUED - 1;

// The words.
/** Slots that are alive or killed. */
const COUNT = 0;
const LIVE_COUNT = 1;
/** Slots that have an id. Nothing is initialised past them. */
const REACHED = 2;
/** No slot is parked before this element of `parked`. */
const FIRST_PARKED = 3;
const QUEUE_HEAD = 4;
const QUEUE_SIZE = 5;
const SLOT_WORDS = 6;

/** Slots to an element of `parked`. Code that is not yet optimised would box 32 bits. */
const GROUP_BITS = 4;
const GROUP_SIZE = 1 << GROUP_BITS;

/**
 * An entity pool's state, all in its arena: a little over 13 bytes a slot. A spawn takes the first parked slot, so the
 * ids in use stay close together, and the state does not depend on the order in which slots were freed.
 */
export class EntitySlots {
  readonly lifetime: Lifetime;
  readonly handles: HandleTable;
  /** By slot, its entity's id. */
  ids: Int32Array;
  /** By slot, a row state, in which `ROW_ABSENT` means parked. */
  states: Uint8Array;
  private words: Int32Array;
  /** A ring of slots, in the order of their kills. */
  private queue: Int32Array;
  /** A bit for each slot. */
  private parked: Uint16Array;

  constructor(arena: Arena, label: string, capacity: number) {
    const groups = Math.ceil(capacity / GROUP_SIZE);
    const wordCount = SLOT_WORDS + HANDLE_WORDS + 3 * capacity;
    // One claim, because each is padded.
    const { lifetime, views } = claim(arena, label, [[Uint8Array, 4 * wordCount + 2 * groups + capacity]]);
    const { buffer, byteOffset } = views[0];
    const all = new Int32Array(buffer, byteOffset, wordCount);
    const list = (index: number): Int32Array =>
      all.subarray(SLOT_WORDS + HANDLE_WORDS + index * capacity).subarray(0, capacity);
    this.lifetime = lifetime;
    this.words = all.subarray(0, SLOT_WORDS).fill(0);
    this.ids = list(0);
    this.queue = list(1);
    this.handles = new HandleTable(arena, label, list(2), all.subarray(SLOT_WORDS, SLOT_WORDS + HANDLE_WORDS));
    this.parked = new Uint16Array(buffer, byteOffset + all.byteLength, groups);
    this.states = views[0].subarray(all.byteLength + this.parked.byteLength);
  }

  get count(): number {
    return this.words[COUNT];
  }

  get liveCount(): number {
    return this.words[LIVE_COUNT];
  }

  get reached(): number {
    return this.words[REACHED];
  }

  get queueSize(): number {
    return this.words[QUEUE_SIZE];
  }

  stateOf(slot: number): number {
    return this.states[slot] & STATE_MASK;
  }

  /** The slot at this place in the queue of kills. */
  queuedAt(place: number): number {
    const at = this.words[QUEUE_HEAD] + place;
    return this.queue[at < this.queue.length ? at : at - this.queue.length];
  }

  /** Adds a parked slot for an id, and returns it. */
  extend(eid: number): number {
    const slot = this.words[REACHED]++;
    if (slot % GROUP_SIZE === 0) this.parked[slot >> GROUP_BITS] = 0;
    this.ids[slot] = eid;
    this.states[slot] = ROW_ABSENT;
    this.noteParked(slot);
    return slot;
  }

  /** Makes the first parked slot alive, and returns it. `NONE` if a stray write has hidden it. */
  take(): number {
    const { words, parked } = this;
    let group = words[FIRST_PARKED];
    while (parked[group] === 0) group++;
    const bits = parked[group];
    const slot = (group << GROUP_BITS) + 31 - Math.clz32(bits & -bits);
    if (!(bits > 0 && slot < words[REACHED])) return NONE;
    parked[group] = bits & (bits - 1);
    words[FIRST_PARKED] = group;
    words[COUNT]++;
    words[LIVE_COUNT]++;
    this.states[slot] = (this.states[slot] & QUEUED) | ROW_ALIVE;
    return slot;
  }

  /** Marks a live slot as killed. */
  retire(slot: number): void {
    this.states[slot] |= ROW_KILLED;
    this.words[LIVE_COUNT]--;
  }

  enqueue(slot: number): void {
    const { words, queue, states } = this;
    if ((states[slot] & QUEUED) !== 0) return;
    states[slot] |= QUEUED;
    const at = words[QUEUE_HEAD] + words[QUEUE_SIZE]++;
    queue[at < queue.length ? at : at - queue.length] = slot;
  }

  dequeue(): number {
    const { words, queue } = this;
    const head = words[QUEUE_HEAD];
    const slot = queue[head];
    // An empty ring starts again, so that it touches no more memory than its longest queue.
    words[QUEUE_HEAD] = --words[QUEUE_SIZE] > 0 && head + 1 < queue.length ? head + 1 : 0;
    this.states[slot] &= STATE_MASK;
    return slot;
  }

  /** Parks a killed slot. */
  park(slot: number): void {
    this.handles.release(slot);
    this.states[slot] = (this.states[slot] & QUEUED) | ROW_ABSENT;
    this.words[COUNT]--;
    this.noteParked(slot);
  }

  /** Works everything out from the first `reached` of `ids` and `states`, and from the queue in `source`. */
  restore(reached: number, source: Int32Array, queueAt: number, queueSize: number): void {
    const { words, states, parked, queue } = this;
    let parkedCount = 0;
    let killedCount = 0;
    for (let from = 0; from < reached; from += GROUP_SIZE) {
      let bits = 0;
      for (let slot = Math.min(from + GROUP_SIZE, reached) - 1; slot >= from; slot--) {
        const isParked = (states[slot] & ROW_ABSENT) >> 1;
        bits = (bits << 1) | isParked;
        parkedCount += isParked;
        killedCount += states[slot] & ROW_KILLED;
      }
      parked[from >> GROUP_BITS] = bits;
    }
    for (let place = 0; place < queueSize; place++) queue[place] = source[queueAt + place];
    words[COUNT] = reached - parkedCount;
    words[LIVE_COUNT] = reached - parkedCount - killedCount;
    words[REACHED] = reached;
    words[FIRST_PARKED] = words[QUEUE_HEAD] = 0;
    words[QUEUE_SIZE] = queueSize;
  }

  /** Lets go of the arena's memory, and has no slots from then on. */
  dispose(): void {
    this.words = new Int32Array(SLOT_WORDS);
    this.ids = this.queue = new Int32Array(0);
    this.states = new Uint8Array(0);
    this.parked = new Uint16Array(0);
    this.handles.dispose();
  }

  private noteParked(slot: number): void {
    const group = slot >> GROUP_BITS;
    this.parked[group] |= 1 << (slot & (GROUP_SIZE - 1));
    if (group < this.words[FIRST_PARKED]) this.words[FIRST_PARKED] = group;
  }
}
