import type { Arena } from '../core/arena/arena.js';
import { claim } from '../core/arena/claim.js';
import type { Lifetime } from '../core/arena/lifetime.js';
import { MAX_SMALL_INTEGER, NONE } from '../core/numbers.js';
import { NO_HANDLE } from '../core/pool/handle.js';
import { HANDLE_WORDS, HandleTable } from '../core/pool/handle-table.js';
import { ROW_ABSENT, ROW_ALIVE, ROW_KILLED } from '../core/pool/rows.js';
import { withRoom } from './internals/arrays.js';
import type { EntityIds } from './internals/entity-ids.js';

// The words.
/** Entities that are alive or killed. */
const COUNT = 0;
/** Killed entities that are not in the queue, because bitECS is removing them. */
const LEAVING = 1;
/** No slot is parked before this element of `parked`. */
const FIRST_PARKED = 2;
const QUEUE_START = 3;
const QUEUE_END = 4;
const SLOT_WORDS = 5;

/** Slots to an element of `parked`. Code that is not yet optimised would box 32 bits. */
const GROUP_BITS = 4;
const GROUP_SIZE = 1 << GROUP_BITS;

/**
 * An entity pool's state. Each id that the pool takes from its world gets the next slot. A spawn takes the first parked
 * slot, so the ids in use stay close together, and the state does not depend on the order in which slots were freed.
 */
export class EntitySlots {
  readonly lifetime: Lifetime;
  /** Its rows are slots. A parked one keeps the handle of its last life. */
  readonly handles: HandleTable;
  /** By id, a row state. A parked id is `ROW_ABSENT`, like another's. Initialised as far as the world's ids reach. */
  states: Uint8Array;
  /** The killed ids, in the order of their kills, from `queueStart` to `queueEnd`. */
  queue: Int32Array;
  /** By slot, its id. Like the world's own tables of ids, it is on the heap and grows with use. */
  ids = new Int32Array(0);
  /** How many slots have an id. */
  reached = 0;
  /** The lowest id in use, and one past the highest. Both are 0 if there is none. */
  firstRow = 0;
  endRow = 0;
  rowVersion = 0;
  private words: Int32Array;
  /** A bit for each slot. */
  private parked: Uint16Array;

  constructor(
    arena: Arena,
    label: string,
    capacity: number,
    private readonly world: EntityIds,
  ) {
    const stateBytes = 4 * Math.ceil((world.maxEntities + 1) / 4);
    const wordCount = SLOT_WORDS + HANDLE_WORDS + 2 * capacity;
    const groups = Math.ceil(capacity / GROUP_SIZE);
    // One array, because each is padded.
    const { lifetime, views } = claim(arena, label, [[Uint8Array, stateBytes + 4 * wordCount + 2 * groups]]);
    const { buffer, byteOffset } = views[0];
    const words = new Int32Array(buffer, byteOffset + stateBytes, wordCount);
    const lists = words.subarray(SLOT_WORDS + HANDLE_WORDS);
    const handleWords = words.subarray(SLOT_WORDS, SLOT_WORDS + HANDLE_WORDS);
    this.lifetime = lifetime;
    this.states = views[0].subarray(0, world.maxEntities + 1).fill(ROW_ABSENT, 0, world.count + 1);
    this.words = words.subarray(0, SLOT_WORDS).fill(0);
    this.queue = lists.subarray(0, capacity);
    this.handles = new HandleTable(arena, label, lists.subarray(capacity), handleWords, () => this.reached);
    this.parked = new Uint16Array(buffer, words.byteOffset + words.byteLength, groups);
  }

  get count(): number {
    return this.words[COUNT];
  }

  get liveCount(): number {
    return this.words[COUNT] - this.words[LEAVING] - this.queueSize;
  }

  get queueStart(): number {
    return this.words[QUEUE_START];
  }

  get queueEnd(): number {
    return this.words[QUEUE_END];
  }

  get queueSize(): number {
    return this.words[QUEUE_END] - this.words[QUEUE_START];
  }

  /** False for anything but a live id of this pool's. */
  isAlive(eid: number): boolean {
    return eid >>> 0 === eid && eid < this.endRow && this.states[eid] === ROW_ALIVE;
  }

  /** `NONE` for an id that is not this pool's. */
  slotOf(eid: number): number {
    const slot = this.world.slots[eid];
    return slot < this.reached && this.ids[slot] === eid ? slot : NONE;
  }

  /** Adds a parked slot for an id. */
  extend(eid: number): void {
    const slot = this.reached++;
    if (slot % GROUP_SIZE === 0) this.parked[slot >> GROUP_BITS] = 0;
    this.ids = withRoom(this.ids, this.reached);
    this.ids[slot] = eid;
    this.handles.byRow[slot] = NO_HANDLE;
    this.world.slots[eid] = slot;
    this.noteParked(slot);
  }

  /** Makes the first parked slot alive, and returns its id. `NONE` if a stray write has hidden it. */
  take(): number {
    const { words, parked } = this;
    let group = words[FIRST_PARKED];
    let bits = parked[group];
    while (bits === 0) bits = parked[++group];
    const slot = (group << GROUP_BITS) + 31 - Math.clz32(bits & -bits);
    if (!(bits > 0 && slot < this.reached)) return NONE;
    const eid = this.ids[slot];
    parked[group] = bits & (bits - 1);
    words[FIRST_PARKED] = group;
    words[COUNT]++;
    this.states[eid] = ROW_ALIVE;
    this.handles.issue(slot);
    if (eid < this.firstRow || eid >= this.endRow) this.widenRange(eid);
    return eid;
  }

  /** Queues a live id. */
  kill(eid: number): void {
    const { words, queue } = this;
    if (words[QUEUE_END] === queue.length) this.dropFromQueue(0, words[QUEUE_START]);
    this.states[eid] = ROW_KILLED;
    queue[words[QUEUE_END]++] = eid;
  }

  /** Takes the oldest kill out of the queue. It is leaving, until `park`. */
  dequeue(): number {
    const { words } = this;
    const eid = this.queue[words[QUEUE_START]++];
    words[LEAVING]++;
    if (words[QUEUE_START] === words[QUEUE_END]) words[QUEUE_START] = words[QUEUE_END] = 0;
    return eid;
  }

  /** Notes that an id in use is leaving, whether it is alive, in the queue or leaving already. */
  retire(eid: number): void {
    const { queue, queueStart, queueEnd } = this;
    if (this.states[eid] === ROW_KILLED) {
      const place = queue.subarray(queueStart, queueEnd).indexOf(eid);
      if (place < 0) return;
      this.dropFromQueue(queueStart + place, 1);
    }
    this.states[eid] = ROW_KILLED;
    this.words[LEAVING]++;
  }

  /** Parks an id that is leaving. */
  park(eid: number): void {
    const slot = this.world.slots[eid];
    this.states[eid] = ROW_ABSENT;
    this.noteParked(slot);
    this.words[LEAVING]--;
    this.words[COUNT]--;
    this.tightenRange();
  }

  /** Parks every id in the queue. */
  parkQueue(): void {
    const { words, states, parked, queue, queueStart, queueEnd } = this;
    const { slots } = this.world;
    for (let place = queueStart; place < queueEnd; place++) {
      const slot = slots[queue[place]];
      states[queue[place]] = ROW_ABSENT;
      parked[slot >> GROUP_BITS] |= 1 << (slot & (GROUP_SIZE - 1));
    }
    words[COUNT] -= queueEnd - queueStart;
    words[FIRST_PARKED] = words[QUEUE_START] = words[QUEUE_END] = 0;
    this.tightenRange();
  }

  /** Works the state out from the first `reached` of `ids`, the start of `queue`, and the world's live ids. */
  restore(reached: number, queueSize: number): void {
    const { words, states, parked, queue, ids, world } = this;
    const { slots } = world;
    let count = 0;
    states.fill(ROW_ABSENT, 0, world.count + 1);
    parked.fill(0, 0, (reached + GROUP_SIZE - 1) >> GROUP_BITS);
    for (let slot = 0; slot < reached; slot++) {
      const eid = ids[slot];
      slots[eid] = slot;
      if (world.exists(eid)) {
        states[eid] = ROW_ALIVE;
        count++;
      } else this.noteParked(slot);
    }
    for (let place = 0; place < queueSize; place++) states[queue[place]] = ROW_KILLED;
    words.fill(0);
    words[COUNT] = count;
    words[QUEUE_END] = queueSize;
    this.reached = reached;
    this.firstRow = 0;
    this.endRow = world.count + 1;
    this.tightenRange();
  }

  /** Lets go of the arena's memory, and has no slots from then on. */
  dispose(): void {
    this.words = new Int32Array(SLOT_WORDS);
    this.queue = new Int32Array(0);
    this.states = new Uint8Array(0);
    this.parked = new Uint16Array(0);
    this.handles.dispose();
    this.reached = this.firstRow = this.endRow = 0;
    this.tightenRange();
  }

  private noteParked(slot: number): void {
    const group = slot >> GROUP_BITS;
    this.parked[group] |= 1 << (slot & (GROUP_SIZE - 1));
    if (group < this.words[FIRST_PARKED]) this.words[FIRST_PARKED] = group;
  }

  private dropFromQueue(from: number, count: number): void {
    const { words } = this;
    this.queue.copyWithin(from, from + count, words[QUEUE_END]);
    if (from < words[QUEUE_START]) words[QUEUE_START] -= count;
    words[QUEUE_END] -= count;
  }

  private widenRange(eid: number): void {
    this.firstRow = this.endRow === 0 ? eid : Math.min(this.firstRow, eid);
    this.endRow = Math.max(this.endRow, eid + 1);
  }

  private tightenRange(): void {
    const { states } = this;
    let { firstRow, endRow } = this;
    while (endRow > firstRow && states[endRow - 1] === ROW_ABSENT) endRow--;
    while (firstRow < endRow && states[firstRow] === ROW_ABSENT) firstRow++;
    this.firstRow = firstRow < endRow ? firstRow : 0;
    this.endRow = firstRow < endRow ? endRow : 0;
    this.rowVersion = (this.rowVersion + 1) & MAX_SMALL_INTEGER;
  }
}
