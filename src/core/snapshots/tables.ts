/** A pool, a list, a store or the like, as bytes know it: by its name, and among namesakes by its columns. */
export interface Table {
  /** Such as `Pool` or `Store`. */
  readonly kind: string;
  /** Empty for a list that has none. */
  readonly name: string;
  /** Its place among those of its kind and name, from 1. 0 if it is the only one. */
  readonly serial: number;
  /** The name of the world that it is in, if any. */
  readonly world?: string;
  /** Each column's name, and the name of its type. */
  readonly columns: ReadonlyMap<string, string>;
}

/** A table in a file. */
export interface SavedTable extends Table {
  readonly holdsData: boolean;
  /** Whether the saved level had no other of its kind and name. */
  readonly wasAlone: boolean;
  /** The columns that hold something other than zeros. */
  readonly filledColumns: readonly string[];
  /** How many of its namesakes the saved level had, and the bytes leave out. */
  readonly omittedNamesakes: number;
}

/** The library's own fields have their names in brackets. No error names one. */
export const isColumn = (field: string): boolean => !/^\(.*\)$/s.test(field);

/** What a table shares with its namesakes. */
export const labelOf = ({ kind, name }: Pick<Table, 'kind' | 'name'>): string => (name ? `${kind} "${name}"` : kind);

export const describe = (table: Table): string => labelOf(table) + (table.serial ? ` #${table.serial}` : '');

/** Equal for tables whose columns cannot tell them apart. */
export const signatureOf = (columns: Table['columns']): string => JSON.stringify([...columns].sort());

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
