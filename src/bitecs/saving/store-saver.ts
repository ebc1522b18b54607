import type { FieldReader, FieldWriter } from '../../core/arena/saveable.js';
import { RowStorage } from '../../core/pool/row-storage.js';
import { type ArrayType, type TypedArray, typeOf } from '../../core/typed-arrays.js';
import { withRoom } from '../internals/arrays.js';
import type { StoreRecord } from '../store-record.js';
import type { WorldState } from '../world-state.js';

/** Where a column is put together: one array as the column's type, and as its lane. */
interface Staging {
  readonly view: TypedArray;
  readonly lane: TypedArray;
}

/** Saves each column up to its last holder, with 0 for every id that lacks the store, whatever that id left behind. */
export class StoreSaver {
  private holders = new Int32Array(0);
  private readonly stagings = new Map<ArrayType, Staging>();

  constructor(private readonly world: WorldState) {}

  save(writer: FieldWriter, { component, views, rows }: StoreRecord): void {
    const { ids, components } = this.world.host;
    if (this.world.replica) {
      // A replica's values come back with the store, so none of them is stale.
      for (let column = 0; column < views.length; column++) writer.copy(views[column], ids.count + 1);
      return;
    }
    this.holders = withRoom(this.holders, ids.count);
    const count = components.listHolders(component, this.holders);
    const end = count > 0 ? this.holders[count - 1] + 1 : 0;
    for (let column = 0; column < views.length; column++) {
      const { view, lane } = this.stagingFor(typeOf(views[column]), end);
      lane.fill(0, 0, end);
      this.copyHolders(rows.lanes[column], lane, count);
      writer.copy(view, end);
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

  private copyHolders(source: TypedArray, target: TypedArray, count: number): void {
    const { holders } = this;
    for (let at = 0; at < count; at++) target[holders[at]] = source[holders[at]];
  }

  private stagingFor(type: ArrayType, length: number): Staging {
    const known = this.stagings.get(type);
    if (known && known.view.length >= length) return known;
    const view = new type(2 * length);
    const storage = new RowStorage();
    storage.addColumn(view);
    const staging = { view, lane: storage.lanes[0] };
    this.stagings.set(type, staging);
    return staging;
  }
}
