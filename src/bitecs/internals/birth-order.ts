import { withRoom } from './arrays.js';

/** The order of creation, which `getAllEntities` keeps. */
export class BirthOrder {
  /** Ids, oldest first, with 0 where one has been removed. */
  log = new Int32Array(0);
  private end = 0;
  /** By id, where it was last put in the log. */
  private places = new Int32Array(0);

  /** Makes room for the ids below `endId`, and for several times as many births between two compactions. */
  cover(endId: number): void {
    this.places = withRoom(this.places, endId);
    this.log = withRoom(this.log, 4 * endId);
  }

  has(eid: number): boolean {
    return this.places[eid] < this.end && this.log[this.places[eid]] === eid;
  }

  /** `eid` must not be in the log. */
  append(eid: number): void {
    if (this.end === this.log.length) this.compact();
    this.places[eid] = this.end;
    this.log[this.end++] = eid;
  }

  /** `eid` must be in the log. */
  remove(eid: number): void {
    this.log[this.places[eid]] = 0;
  }

  /** Closes the log's gaps, and returns its length. */
  compact(): number {
    const { log, places, end } = this;
    let length = 0;
    while (length < end && log[length] !== 0) length++;
    for (let place = length; place < end; place++) {
      const eid = log[place];
      if (eid === 0) continue;
      places[eid] = length;
      log[length++] = eid;
    }
    this.end = length;
    return length;
  }

  /** Takes the first `count` of `log` as all that there is. */
  restore(count: number): void {
    const { log, places } = this;
    for (let place = 0; place < count; place++) places[log[place]] = place;
    this.end = count;
  }
}
