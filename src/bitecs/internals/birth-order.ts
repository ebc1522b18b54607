import { NONE } from '../../core/numbers.js';
import { withRoom } from './arrays.js';

const OLDER = 0;
const NEWER = 1;

/** The order of creation, which `getAllEntities` keeps: a ring of ids, linked both ways, that starts and ends at id 0. */
export class BirthOrder {
  /** Two links for each id. `OLDER` is `NONE` for an id that is not in the ring. */
  private links = new Int32Array(2);

  /** Makes room for the ids `from..to`, and leaves them out of the ring. */
  cover(from: number, to: number): void {
    this.links = withRoom(this.links, 2 * to);
    this.links.fill(NONE, 2 * from, 2 * to);
  }

  has(eid: number): boolean {
    return this.links[2 * eid + OLDER] >= 0;
  }

  /** `eid` must not be in the ring. */
  append(eid: number): void {
    const { links } = this;
    const newest = links[OLDER];
    links[2 * eid + OLDER] = newest;
    links[2 * eid + NEWER] = 0;
    links[2 * newest + NEWER] = eid;
    links[OLDER] = eid;
  }

  remove(eid: number): void {
    const { links } = this;
    const older = links[2 * eid + OLDER];
    if (!(older >= 0)) return;
    const newer = links[2 * eid + NEWER];
    links[2 * older + NEWER] = newer;
    links[2 * newer + OLDER] = older;
    links[2 * eid + OLDER] = NONE;
  }

  /** Writes the ids, oldest first, from `target[at]` on. Returns where they end. */
  copyTo(target: Int32Array | number[], at: number): number {
    const { links } = this;
    for (let eid = links[NEWER]; eid !== 0; eid = links[2 * eid + NEWER]) target[at++] = eid;
    return at;
  }

  /** Replaces the ring, after `cover` has taken every id out of it. */
  restore(words: Int32Array, at: number, count: number): void {
    const { links } = this;
    let older = 0;
    for (let index = at; index < at + count; index++) {
      const eid = words[index];
      links[2 * older + NEWER] = eid;
      links[2 * eid + OLDER] = older;
      older = eid;
    }
    links[2 * older + NEWER] = 0;
    links[OLDER] = older;
  }
}
