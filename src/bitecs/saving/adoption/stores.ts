import { adoptColumns, surveyColumns } from '../../../core/snapshots/bytes/columns.js';
import { matchTables } from '../../../core/snapshots/bytes/match-tables.js';
import type { Changes } from '../../../core/snapshots/changes.js';
import type { SavedArrays } from '../../../core/snapshots/saveable.js';
import type { Table } from '../../../core/snapshots/tables.js';
import { typeOf } from '../../../core/typed-arrays.js';
import { withoutSerial } from '../../names.js';
import { storeRecords } from '../../store-record.js';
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

/** Finds the world's store for each saved one, and takes their columns out of `saved`. Throws `SnapshotError`. */
export function adoptStores(world: WorldState, saved: SavedArrays, changes: Changes): AdoptedStores {
  const level = storeTables(world);
  const stores = takeStores(
    saved,
    level.map(({ name }) => name),
  );
  const tables = [...stores].map(([key, arrays]) => {
    const survey = surveyColumns(arrays);
    const holdsData = survey.filledColumns.length > 0;
    return { ...identify('Store', key, [...stores.keys()]), ...survey, holdsData, omittedNamesakes: 0, key, arrays };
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

  const symbolNames = [...saved.keys()].flatMap((field) => symbolNameOf(field) ?? []);
  function meaningOf(name: string): unknown {
    if (components.has(name)) return components.get(name);
    const asStore = tables.find(({ key }) => key === name);
    const table: Table = asStore ?? { kind: 'Component', name, serial: 0, columns: new Map() };
    if (changes.drops(table)) return new UnknownSymbol(table, true);
    const value = world.names.valueNamed(changes.nameOf(table, undefined, symbolNames, world.names.all));
    // A saved store that was matched with none of the world's must not take one by its name.
    return value === undefined || (asStore && storeRecords.has(value as object))
      ? new UnknownSymbol(table, false)
      : value;
  }
  return { columns, meaningOf };
}
