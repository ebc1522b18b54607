import type { Table } from '../../core/snapshots/tables.js';
import { typeOf } from '../../core/typed-arrays.js';
import { withoutSerial } from '../names.js';
import type { StoreRecord } from '../store-record.js';
import type { WorldPool, WorldState } from '../world-state.js';
import { columnField } from './layout.js';

export interface StoreTable extends Table {
  /** Its columns' fields. */
  readonly fields: readonly string[];
  readonly store: StoreRecord;
}

/** Its columns are its components. */
export interface PoolTable extends Table {
  readonly pool: WorldPool;
}

/** The identity of a store or a pool, from its `key` among `keys`: "name", or for a later namesake "name #2". */
export function identify(kind: string, key: string, keys: readonly string[]): Omit<Table, 'columns'> {
  const name = withoutSerial(key);
  const isAlone = keys.every((other) => other === key || withoutSerial(other) !== name);
  return isAlone ? { kind, name: key, serial: 0 } : { kind, name, serial: Number(key.slice(name.length + 2) || 1) };
}

export function storeTables({ stores, names }: WorldState): StoreTable[] {
  const keys = stores.map(({ component }) => names.nameOf(component) as string);
  return stores.map((store, index) => ({
    ...identify('Store', keys[index], keys),
    store,
    columns: new Map(store.names.map((column, at) => [column, typeOf(store.views[at]).name])),
    fields: store.names.map((column) => columnField(keys[index], column)),
  }));
}

export function poolTables({ pools, names }: WorldState): PoolTable[] {
  const keys = pools.map(({ key }) => key);
  return pools.map((pool) => ({
    ...identify('EntityPool', pool.key, keys),
    pool,
    columns: new Map(pool.plainComponents.map((component) => [names.nameOf(component) ?? '', ''])),
  }));
}
