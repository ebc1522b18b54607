import { ARENA_KEY, type Part } from '../catalogue.js';
import { ELEMENT } from '../parts/list-part.js';
import { isColumn, type Table } from '../tables.js';

/** A part of the level, as a table. */
export interface PartTable extends Table {
  readonly part: Part;
}

/** Reads a part's key, and tells how many of that label the level had. Undefined for the arena and a formula's state. */
export function parseKey(key: string): (Pick<Table, 'kind' | 'name' | 'serial'> & { namesakes: number }) | undefined {
  const [, kind, name = '', serial = 0, namesakes = 1] =
    /^(\w+)(?: "(.*)")?(?: #(\d+)(?: of (\d+))?)?$/s.exec(key) ?? [];
  return kind && key !== ARENA_KEY ? { kind, name, serial: Number(serial), namesakes: Number(namesakes) } : undefined;
}

/** A list's elements count as its one column. */
export const tellsTablesApart = (field: string): boolean => isColumn(field) || field === ELEMENT;

export function levelTables(parts: readonly Part[]): PartTable[] {
  return parts.flatMap((part) => {
    const identity = parseKey(part.key);
    const { fields } = part.saveable;
    const columns = fields
      .filter(({ name }) => tellsTablesApart(name))
      .map(({ name, type }) => [name, type.name] as const);
    return identity ? [{ ...identity, part, columns: new Map(columns) }] : [];
  });
}
