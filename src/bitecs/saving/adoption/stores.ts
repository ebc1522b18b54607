import { adoptColumns, surveyColumns } from '../../../core/snapshots/bytes/columns.js';
import { matchTables } from '../../../core/snapshots/bytes/match-tables.js';
import { SnapshotError } from '../../../core/snapshots/errors.js';
import type { Load, SavedArrays } from '../../../core/snapshots/saveable.js';
import type { Table } from '../../../core/snapshots/tables.js';
import { typeOf } from '../../../core/typed-arrays.js';
import { withoutSerial } from '../../names.js';
import { type StoreRecord, storeRecords } from '../../store-record.js';
import type { WorldState } from '../../world-state.js';
import { UnknownSymbol } from '../decoder.js';
import { parseColumnField, symbolNameOf } from '../layout.js';
import { identify, storeTables } from '../tables.js';

export interface AdoptedStores {
  /** By the fields of the world as it is built now. */
  readonly columns: SavedArrays;
  /** What a name in the file means now: a store, a tag, a relation, a target, or an `UnknownSymbol`. */
  meaningOf(name: string): unknown;
}

/** Each saved store's columns, which it removes from `saved`. One without columns looks like a tag, but for its name. */
function takeStores(saved: SavedArrays, storeNames: readonly string[]): Map<string, SavedArrays> {
  const stores = new Map<string, SavedArrays>();
  for (const [field, values] of saved) {
    const { store, column } = parseColumnField(field) ?? {};
    if (store === undefined) continue;
    stores.set(store, (stores.get(store) ?? new Map()).set(column, values));
    saved.delete(field);
  }
  for (const name of [...saved.keys()].flatMap((field) => symbolNameOf(field) ?? [])) {
    if (storeNames.includes(withoutSerial(name)) && !stores.has(name)) stores.set(name, new Map());
  }
  return stores;
}

/** A load replaces every entity, so one that the level is built with would silently lose a store that is new. */
function requireNoBuiltHolders({ host, label }: WorldState, { component, builtHolders, lifetime }: StoreRecord): void {
  if ([...builtHolders].every((eid) => host.ids.ownerOf(eid)?.plainComponents.includes(component))) return;
  throw new SnapshotError(
    `The bytes do not fit ${label}: the level is built with an entity that has ${lifetime.label}, which they lack. ` +
      "Add it after restore(), or to the components of that entity's pool.",
  );
}

/** Finds the world's store for each saved one, and takes their columns out of `saved`. Throws `SnapshotError`. */
export function adoptStores(world: WorldState, saved: SavedArrays, { table: file, changes }: Load): AdoptedStores {
  const level = storeTables(world);
  const stores = takeStores(
    saved,
    level.map(({ name }) => name),
  );
  const tables = [...stores].map(([key, arrays]) => {
    const survey = surveyColumns(arrays);
    const identity = { ...identify('Store', key, [...stores.keys()]), world: file.name };
    const holdsData = survey.filledColumns.length > 0;
    return { ...identity, ...survey, holdsData, wasAlone: identity.serial === 0, omittedNamesakes: 0, key, arrays };
  });
  const columns: SavedArrays = new Map();
  const components = new Map<string, object>();
  for (const [{ store, fields }, table] of matchTables(tables, level, changes)) {
    const types = store.names.map((name, at) => ({ name, type: typeOf(store.views[at]) }));
    for (const [name, values] of adoptColumns(table, table.arrays, types, changes)) {
      columns.set(fields[store.names.indexOf(name)], values);
    }
    components.set(table.key, store.component);
  }

  const mentioned = [...components.values()];
  for (const { store } of level) if (!mentioned.includes(store.component)) requireNoBuiltHolders(world, store);

  const symbolNames = [...saved.keys()].flatMap((field) => symbolNameOf(field) ?? []);
  function meaningOf(name: string): unknown {
    if (components.has(name)) return components.get(name);
    const asStore = tables.find(({ key }) => key === name);
    const table: Table = asStore ?? { kind: 'Component', world: file.name, name, serial: 0, columns: new Map() };
    if (changes.drops(table)) return new UnknownSymbol(table, true);
    const value = world.names.valueNamed(changes.nameOf(table, undefined, symbolNames, world.names.all));
    // A saved store that was matched with none of the world's must not take one by its name.
    return value === undefined || (asStore && storeRecords.has(value as object))
      ? new UnknownSymbol(table, false)
      : value;
  }
  return { columns, meaningOf };
}
