import type { FieldReader, FieldWriter } from '../../core/snapshots/saveable.js';
import type { TypedArray } from '../../core/typed-arrays.js';
import { withRoom } from '../internals/arrays.js';
import type { StoreRecord } from '../store-record.js';
import type { WorldState } from '../world-state.js';

/**
 * Saves each column up to its last holder, with 0 for every id that lacks the store, whatever that id left behind. Such
 * values are set aside for the length of the copy, which is cheaper than picking out the others. A pool's entity counts as
 * a holder of all of the pool's stores, because a view still shows one that was removed from it.
 */
export class StoreSaver {
  /** The ids below the last holder that lack the store. */
  private gaps = new Int32Array(0);
  /** Pairs of an index in a column's bits, and what was there. */
  private stale = new Int32Array(0);

  constructor(private readonly world: WorldState) {}

  save(writer: FieldWriter, { component, views, bits }: StoreRecord): void {
    const { ids, components } = this.world.host;
    // A replica's values come back with the store, so none of them is stale.
    const savesAll = this.world.replica || writer.measuring;
    const end = savesAll ? ids.count + 1 : Math.max(components.endOfHolders(component), this.endOfMembers(component));
    this.gaps = withRoom(this.gaps, end);
    const gapCount = savesAll ? 0 : this.listGaps(component, end);
    this.stale = withRoom(this.stale, 4 * gapCount);
    for (let column = 0; column < views.length; column++) {
      const staleEnd = this.setAside(bits[column], views[column].BYTES_PER_ELEMENT === 8 ? 2 : 1, gapCount);
      writer.copy(views[column], end);
      for (let at = 0; at < staleEnd; at += 2) bits[column][this.stale[at]] = this.stale[at + 1];
    }
  }

  /** Zeroes what the save does not cover, up to `endId`. */
  restore(reader: FieldReader, { views, rows }: StoreRecord, endId: number): void {
    for (let column = 0; column < views.length; column++) {
      const length = reader.next();
      reader.copyTo(views[column]);
      if (length < endId) rows.lanes[column].fill(0, length, endId);
    }
  }

  /** One past the highest id in the pools that have the store. */
  private endOfMembers(component: object): number {
    const { pools } = this.world;
    let end = 0;
    for (let at = 0; at < pools.length; at++) {
      if (pools[at].plainComponents.includes(component)) end = Math.max(end, pools[at].slots.endRow);
    }
    return end;
  }

  private listGaps(component: object, end: number): number {
    const { gaps } = this;
    const { ids, components } = this.world.host;
    const lacking = components.listGaps(component, end, gaps);
    if (components.touchedCount === 0) return lacking;
    let count = 0;
    for (let at = 0; at < lacking; at++) {
      const eid = gaps[at];
      // Only bitECS removes a component, and that touches the entity.
      if (!(components.setOf(eid) && ids.ownerOf(eid)?.plainComponents.includes(component))) gaps[count++] = eid;
    }
    return count;
  }

  private setAside(bits: TypedArray, stride: number, gapCount: number): number {
    const { gaps, stale } = this;
    let end = 0;
    for (let part = 0; part < stride; part++) {
      for (let gap = 0; gap < gapCount; gap++) {
        const index = gaps[gap] * stride + part;
        if (bits[index] === 0) continue;
        stale[end++] = index;
        stale[end++] = bits[index];
        bits[index] = 0;
      }
    }
    return end;
  }
}
