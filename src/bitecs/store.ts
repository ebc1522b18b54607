import type { World } from 'bitecs';
import { diedWithArena } from '../core/errors.js';
import { alignUp, DEFAULT_ALIGN } from '../core/numbers.js';
import { RowStorage } from '../core/pool/row-storage.js';
import { type Columns, type Schema, schemaEntries } from '../core/pool/schema.js';
import type { TypedArray } from '../core/typed-arrays.js';
import { forbidComponent, SETTER_KEYS } from './internals.js';
import { type StoreRecord, stateOf, storeRecords } from './world.js';

export interface StoreOptions<Of extends Schema> {
  name?: string;
  columns: Of;
}

/** A bitECS component: one typed array for each column, indexed by entity id. */
export type Store<Of extends Schema = Schema> = Columns<Of>;

/**
 * A component that reads 0 for each entity that gains it. Takes `maxEntities + 1` elements a column from the world's
 * arena, or throws `OutOfMemoryError`. When that memory is freed, the columns become empty.
 */
export function createStore<Of extends Schema>(world: World, { name = 'store', columns }: StoreOptions<Of>): Store<Of> {
  const label = `Store "${name}"`;
  const home = stateOf(world, label);
  const { arena } = home;
  const entries = schemaEntries(label, columns);
  const reserved = SETTER_KEYS.find((key) => key in columns);
  if (reserved) {
    throw new TypeError(`${label}: bitECS takes a component with a "${reserved}" key for a set() call. Rename it.`);
  }
  // Ids start at 1.
  const length = home.maxEntities + 1;
  const bytes = entries.reduce((sum, [, type]) => alignUp(sum, DEFAULT_ALIGN) + length * type.BYTES_PER_ELEMENT, 0);
  arena.requireHome(label, bytes, DEFAULT_ALIGN);

  const store: Record<string, TypedArray> = {};
  const rows = new RowStorage();
  const record: StoreRecord = {
    label,
    home,
    dead: false,
    columns: entries.map(([column, type]) => {
      const elementBytes = type.BYTES_PER_ELEMENT;
      const offset = arena.allocElements(length, elementBytes, DEFAULT_ALIGN);
      store[column] = new type(arena.buffer, arena.byteOffset + offset, length);
      rows.addColumn(store[column]);
      return { name: column, offset, elementBytes, view: store[column] };
    }),
    zero(eid: number): void {
      if (!record.dead) rows.zeroRow(eid);
    },
  };
  storeRecords.set(store, record);
  arena.onReset(() => {
    record.dead = true;
    for (const [column, type] of entries) store[column] = new type(0);
    forbidComponent(store, () => diedWithArena(label, arena.label));
  });
  return store as Store<Of>;
}
