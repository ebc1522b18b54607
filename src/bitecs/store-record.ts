import type { Lifetime } from '../core/arena/lifetime.js';
import { RowStorage } from '../core/pool/row-storage.js';
import { defineColumns } from '../core/pool/schema.js';
import { type TypedArray, typeOf } from '../core/typed-arrays.js';
import { forbidComponent } from './internals/component-kinds.js';

/** The `Symbol.toStringTag` of a store. */
export const STORE_TAG = 'ArenaStore';

// Kept aside, so that stores have no key that their users did not give them.
export const storeRecords = /* @__PURE__ */ new WeakMap<object, StoreRecord>();

/** What a world knows about a store. */
export class StoreRecord {
  /** What the game and bitECS hold. */
  readonly component: object = Object.defineProperty({}, Symbol.toStringTag, { value: STORE_TAG });
  readonly rows = new RowStorage();
  /** The entities that `addComponent` gave it to while the level was built. */
  readonly builtHolders = new Set<number>();
  /** The columns as integers, through which a NaN keeps its bits. Two make an element of 8 bytes. */
  bits: readonly TypedArray[];

  constructor(
    readonly lifetime: Lifetime,
    /** The label of its world, which is the only one that has this record among its stores. */
    readonly worldLabel: string,
    readonly names: readonly string[],
    public views: readonly TypedArray[],
  ) {
    defineColumns(this.component, names, views);
    for (const view of views) this.rows.addColumn(view);
    this.bits = this.rows.lanes.map((lane) =>
      lane instanceof Float64Array ? new Int32Array(lane.buffer, lane.byteOffset, 2 * lane.length) : lane,
    );
    storeRecords.set(this.component, this);
    lifetime.onEnd(() => this.dispose());
  }

  private dispose(): void {
    this.views = this.views.map((view) => new (typeOf(view))(0));
    this.bits = [];
    this.rows.dispose();
    defineColumns(this.component, this.names, this.views);
    forbidComponent(this.component, () => this.lifetime.requireLive());
  }
}
