import type { WorldContext } from 'bitecs';
import { withRoom } from './arrays.js';

/** The order of creation, which `getAllEntities` keeps. A birth costs one write, and a removal none. */
export class BirthOrder {
  /** After `sort`, the live ids, oldest first. */
  sorted = new Int32Array(0);
  /** By id, the number of its birth. They start again at each `sort`, so each is an index of `sorted`. */
  private numbers = new Int32Array(0);
  private last = 0;

  constructor(private readonly index: WorldContext['entityIndex']) {}

  /** Makes room for the ids below `endId`, and for several times as many births between two sorts. */
  cover(endId: number): void {
    this.numbers = withRoom(this.numbers, endId);
    this.sorted = withRoom(this.sorted, 4 * endId);
  }

  /** Makes an id the youngest. It is live, or is about to be. */
  note(eid: number): void {
    if (this.last === this.sorted.length - 1) this.makeRoomFor(eid);
    this.numbers[eid] = ++this.last;
  }

  /** Fills `sorted`, and returns how many ids that is. */
  sort(): number {
    const { sorted, numbers, last } = this;
    const { dense, aliveCount } = this.index;
    sorted.fill(0, 0, last + 1);
    for (let at = 0; at < aliveCount; at++) sorted[numbers[dense[at]]] = dense[at];
    let count = 0;
    for (let number = 1; number <= last; number++) {
      const eid = sorted[number];
      if (eid === 0) continue;
      sorted[count] = eid;
      numbers[eid] = ++count;
    }
    this.last = count;
    return count;
  }

  /** Takes the first `count` of `sorted` as the order. */
  restore(count: number): void {
    const { sorted, numbers } = this;
    for (let at = 0; at < count; at++) numbers[sorted[at]] = at + 1;
    this.last = count;
  }

  private makeRoomFor(eid: number): void {
    // The number of its last life may be another's by now.
    this.numbers[eid] = 0;
    this.sort();
  }
}
