import type { SavedField } from '../../core/arena/saveable.js';
import { HANDLE_FIELDS } from '../../core/pool/handle-save.js';
import { typeOf } from '../../core/typed-arrays.js';
import type { QueryShape } from '../internals/tracked-query.js';
import type { StoreRecord } from '../store-record.js';
import type { WorldPool, WorldState } from '../world-state.js';

// The names of a world's fields are part of the byte format, which docs/bitecs.md lays out.
export const WORLD_FIELDS = {
  idCount: 'id count',
  entities: 'entities',
  listing: 'listing order',
  free: 'free ids',
  queries: 'queries',
  results: 'query results',
  componentCounts: 'component counts',
  components: 'components',
  related: 'related',
  hierarchies: 'hierarchies',
};
export const SYMBOL_PREFIX = 'symbol ';

export const poolPrefix = (key: string): string => `pool ${JSON.stringify(key)} `;

export const columnField = ({ names }: WorldState, store: StoreRecord, column: number): string =>
  `store ${JSON.stringify(names.nameOf(store.component))} ${store.names[column]}`;

/** What a save refers to, beside its arrays. */
export interface Layout {
  readonly fields: readonly SavedField[];
  readonly symbols: readonly unknown[];
  readonly shapes: readonly QueryShape[];
  readonly pools: readonly WorldPool[];
  /** Changes with the stores too, because each has a name. */
  readonly namesRevision: number;
}

const integers = (name: string): SavedField => ({ name, type: Int32Array });

function poolFields({ key, label }: WorldPool): SavedField[] {
  const own = [integers('components'), integers('ids'), { name: 'states', type: Uint8Array }, integers('kills')];
  return [...own, ...HANDLE_FIELDS].map((field) => ({ ...field, name: poolPrefix(key) + field.name, table: label }));
}

/** Lists the fields in the order in which `WorldContent` writes them. */
export function makeLayout(world: WorldState, symbols: readonly unknown[], shapes: readonly QueryShape[]): Layout {
  const { pools, stores, names } = world;
  const [idCount, ...others] = Object.values(WORLD_FIELDS).map(integers);
  const columns = stores.flatMap((store) =>
    store.views.map((view, column) => ({
      name: columnField(world, store, column),
      type: typeOf(view),
      table: store.lifetime.label,
    })),
  );
  const numbers = symbols.map((symbol, number) => {
    const name = names.nameOf(symbol);
    return integers(name === undefined ? `unnamed ${number}` : SYMBOL_PREFIX + name);
  });
  const fields = [idCount, ...pools.flatMap(poolFields), ...others, ...columns, ...numbers];
  return { fields, symbols, shapes, pools, namesRevision: names.revision };
}
