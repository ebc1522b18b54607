import type { World } from 'bitecs';
import { claim } from '../core/arena/claim.js';
import { requireKnownOptions } from '../core/options.js';
import { type Columns, type Schema, schemaEntries } from '../core/pool/schema.js';
import { SnapshotError } from '../core/snapshots/errors.js';
import { SETTER_KEYS } from './internals/component-kinds.js';
import { StoreRecord } from './store-record.js';
import { stateOf } from './world.js';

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
export function createStore<Of extends Schema>(world: World, options: StoreOptions<Of>): Store<Of> {
  const name = options?.name ?? 'store';
  const label = `Store "${name}"`;
  const home = stateOf(world, label);
  requireKnownOptions(label, options, ['columns', 'name']);
  const entries = schemaEntries(label, options.columns);
  const reserved = SETTER_KEYS.find((key) => key in options.columns);
  if (reserved) {
    throw new TypeError(`${label}: bitECS takes a component with a "${reserved}" key for a set() call. Rename it.`);
  }
  if (home.adopting) {
    throw new SnapshotError(
      `The bytes hold a pair whose relation would make ${label} for it. Keep those values in an ordinary store.`,
    );
  }
  // Ids start at 1.
  const layout = entries.map(([, type]) => [type, home.maxEntities + 1] as const);
  const { lifetime, views } = claim(home.arena, label, layout, home.replica);
  const store = new StoreRecord(lifetime, home.label, Object.keys(options.columns), views);
  home.addStore(store, name);
  return store.component as Store<Of>;
}
