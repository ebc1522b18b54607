import type { FieldReader, FieldWriter } from '../../core/arena/saveable.js';
import type { TypedArray } from '../../core/typed-arrays.js';
import { withRoom } from '../internals/arrays.js';
import type { StoreRecord } from '../store-record.js';
import type { WorldState } from '../world-state.js';

/**
 * Saves each column up to its last holder, with 0 for every id that lacks the store, whatever that id left behind. Such
 * values are set aside for the length of the copy, which is cheaper than picking out the others.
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
    const end = savesAll ? ids.count + 1 : components.endOfHolders(component);
    this.gaps = withRoom(this.gaps, end);
    const gapCount = savesAll ? 0 : components.listGaps(component, end, this.gaps);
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
