import type { SavedField } from '../../core/arena/saveable.js';
import { HANDLE_FIELDS } from '../../core/pool/handle-save.js';
import { typeOf } from '../../core/typed-arrays.js';
import type { QueryShape } from '../internals/tracked-query.js';
import type { StoreRecord } from '../store-record.js';
import type { WorldPool, WorldState } from '../world-state.js';
import type { Symbols } from './encoder.js';

// The names of a world's fields are part of the byte format, which docs/bitecs.md lays out. As elsewhere, all but those of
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
export const BUILT_PREFABS = '(built prefab)';

/** One of `POOL_FIELDS` or `HANDLE_FIELDS`, as it is named for a pool. */
export const poolField = ({ key }: WorldPool, field: string): string =>
  `(pool ${JSON.stringify(key)} ${field.slice(1)}`;

/** Whether a pool that never had an entity has this field too. */
export const isPoolSetting = (field: string): boolean => /^\(pool ".*" (component word|first handle)\)$/.test(field);

function columnField({ names }: WorldState, store: StoreRecord, column: number): string {
  const name = names.nameOf(store.component) as string;
  return `${/^\w[^.]*$/.test(name) ? name : JSON.stringify(name)}.${store.names[column]}`;
}

/** The pool or the store that has this field, if any. A name that was in quotes keeps JSON's escapes. */
export function tableOf(field: string): { kind: 'EntityPool' | 'Store'; name: string } | undefined {
  if (field.startsWith('(pool "'))
    return { kind: 'EntityPool', name: field.slice('(pool "'.length, field.lastIndexOf('"')) };
  const [, bare, quoted] = /^(?:(\w[^.]*)|"(.*?)")\./.exec(field) ?? [];
  const name = bare ?? quoted;
  return name === undefined ? undefined : { kind: 'Store', name };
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
  /** Changes with the stores too. */
  readonly namesRevision: number;
}

const integers = (name: string): SavedField => ({ name, type: Int32Array });

const incidental = (name: string): SavedField => ({ ...integers(name), incidental: true });

const OF_EACH_POOL = [...Object.values(POOL_FIELDS).map(integers), ...HANDLE_FIELDS];

export const poolFields = ({ pools }: WorldState): SavedField[] =>
  pools.flatMap((pool) => OF_EACH_POOL.map((field) => ({ ...field, name: poolField(pool, field.name) })));

export const columnFields = (world: WorldState): SavedField[] =>
  world.stores.flatMap((store) =>
    store.views.map((view, column) => ({
      name: columnField(world, store, column),
      type: typeOf(view),
      table: store.lifetime.label,
    })),
  );

/** Lists the fields in the order in which `WorldContent` writes them. */
export function makeLayout(world: WorldState, symbols: Symbols, shapes: readonly QueryShape[]): Layout {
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
    incidental(BUILT_PREFABS),
    ...numbers,
  ];
  return { fields, symbols, shapes, pools, stores, namesRevision: names.revision };
}
