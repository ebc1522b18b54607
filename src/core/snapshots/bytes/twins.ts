import { SnapshotError } from '../errors.js';
import type { Layout } from '../layout.js';
import { groupBy, labelOf, signatureOf, type Table } from '../tables.js';
import { levelTables } from './level-tables.js';

/** The tables that have a twin: a namesake with the same columns. If a game update swapped two, nothing would show it. */
const twinsAmong = <Of extends Table>(tables: readonly Of[]): Of[] =>
  [...groupBy(tables, (table) => labelOf(table) + signatureOf(table.columns)).values()]
    .filter((group) => group.length > 1)
    .flat();

/** For each of a layout's parts, its table or one inside it that has a twin, if any. */
export function twinsByPart({ catalogue, parts, fields }: Layout): (Table | undefined)[] {
  const temporaries = new Set<object>(catalogue.roster.temporaries);
  const everyPart = [...catalogue.parts, ...catalogue.emptyLists(), ...catalogue.excludedParts];
  const all = levelTables(everyPart.filter(({ saveable }) => !temporaries.has(saveable.subject)));
  const twins = new Map<object, Table>(twinsAmong(all).map((table) => [table.part, table]));
  return parts.map((part, index) => twins.get(part) ?? twinsAmong(part.saveable.tablesIn?.(fields[index]) ?? [])[0]);
}

export function needsName(twin: Table): SnapshotError {
  const what = twin.name ? `${labelOf(twin)} from its namesake` : 'two lists of one type, or two text builders, apart';
  return new SnapshotError(
    `Bytes could not tell ${what}, so a game update might swap them. Give each a name of its own, as in { name: 'coins' }.`,
  );
}
