import { HANDLE_FIELDS } from '../../core/snapshots/parts/handle-fields.js';
import type { SavedField } from '../../core/snapshots/saveable.js';
import type { Table } from '../../core/snapshots/tables.js';
import { typeOf } from '../../core/typed-arrays.js';
import type { QueryShape } from '../internals/tracked-query.js';
import type { StoreRecord } from '../store-record.js';
import type { WorldPool, WorldState } from '../world-state.js';
import type { Symbols } from './encoder.js';

// The names of a world's fields are part of the byte format, which docs/snapshot-format.md lays out. As elsewhere, all but those of
// columns are in brackets, and read well before an index.
export const ID_FIELDS = {
  count: '(id count)',
  entities: '(entity by age)',
  listing: '(entity by listing)',
  free: '(free id)',
};
export const COMPONENT_FIELDS = {
  counts: '(component count of entity)',
  components: '(component word)',
  related: '(related id)',
};
/** Incidental, because drawing may run queries too. If a query's order matters to the game, that shows in its data. */
export const QUERY_FIELDS = { shapes: '(query word)', results: '(result word)', hierarchies: '(hierarchy word)' };
export const POOL_FIELDS = { components: '(component word)', ids: '(id)', kills: '(killed id)' };
export const KEPT_ID_FIELDS = { prefabs: '(built prefab)', names: '(prefab name word)' };

/** One of `POOL_FIELDS` or `HANDLE_FIELDS`, as it is named for a pool. */
export const poolField = (key: string, field: string): string => `(pool ${JSON.stringify(key)} ${field.slice(1)}`;

export const columnField = (store: string, column: string): string =>
  `${/^\w[^.]*$/.test(store) ? store : JSON.stringify(store)}.${column}`;

/** A string as JSON writes it. */
const QUOTED = String.raw`"(?:[^"\\\0-\x1f]|\\["\\bfnrt]|\\u[\da-f]{4})*"`;

/** The key of the pool that has this field, if any. */
export function poolKeyOf(field: string): string | undefined {
  const quoted = new RegExp(`^\\(pool (${QUOTED}) `).exec(field)?.[1];
  return quoted && JSON.parse(quoted);
}

/** Undefined for any other field. */
export function parseColumnField(field: string): { store: string; column: string } | undefined {
  const [, bare, quoted, column] = new RegExp(`^(?:(\\w[^.]*)|(${QUOTED}))\\.(.*)$`, 's').exec(field) ?? [];
  return column === undefined ? undefined : { store: bare ?? JSON.parse(quoted), column };
}

export const symbolField = (name: string): string => `(symbol ${name})`;

/** Undefined for any other field. */
export const symbolNameOf = (field: string): string | undefined => /^\(symbol (.*)\)$/s.exec(field)?.[1];

/** What a save refers to, beside its arrays. */
export interface Layout {
  readonly fields: readonly SavedField[];
  readonly symbols: Symbols;
  readonly shapes: readonly QueryShape[];
  readonly pools: readonly WorldPool[];
  readonly stores: readonly StoreRecord[];
  readonly tables: Table[];
  /** Changes with the stores too. */
  readonly namesRevision: number;
}

const integers = (name: string): SavedField => ({ name, type: Int32Array });

const incidental = (name: string): SavedField => ({ ...integers(name), incidental: true });

const OF_EACH_POOL = [...Object.values(POOL_FIELDS).map(integers), ...HANDLE_FIELDS];

const poolFields = ({ pools }: WorldState): SavedField[] =>
  pools.flatMap((pool) => OF_EACH_POOL.map((field) => ({ ...field, name: poolField(pool.key, field.name) })));

const columnFields = (world: WorldState): SavedField[] =>
  world.stores.flatMap((store) =>
    store.views.map((view, column) => ({
      name: columnField(world.names.nameOf(store.component) as string, store.names[column]),
      type: typeOf(view),
      table: store.lifetime.label,
    })),
  );

/** Lists the fields in the order in which `WorldContent` writes them. */
export function makeLayout(
  world: WorldState,
  symbols: Symbols,
  shapes: readonly QueryShape[],
  tables: Table[],
): Layout {
  const { pools, stores, names } = world;
  const numbers = symbols.all.map((symbol, number) => {
    const name = names.nameOf(symbol);
    const field = name === undefined ? `(unnamed ${number})` : symbolField(name);
    return number < symbols.essential ? integers(field) : incidental(field);
  });
  const fields = [
    ...Object.values(ID_FIELDS).map(integers),
    ...poolFields(world),
    ...Object.values(COMPONENT_FIELDS).map(integers),
    ...Object.values(QUERY_FIELDS).map(incidental),
    ...columnFields(world),
    ...Object.values(KEPT_ID_FIELDS).map(incidental),
    ...numbers,
  ];
  return { fields, symbols, shapes, pools, stores, tables, namesRevision: names.revision };
}
