import { type Changes, remedy } from '../changes.js';
import { SnapshotError } from '../errors.js';
import { describe, groupBy, labelOf, type SavedTable, signatureOf, type Table } from '../tables.js';

/** For each of the level's tables that the bytes mention, its saved one. */
export type Matches<Level extends Table, Saved extends SavedTable> = Map<Level, Saved>;

/** A saved table's columns as the level names them, without those that are dropped. */
function renamedColumns(table: SavedTable, names: readonly string[], changes: Changes): [saved: string, now: string][] {
  const kept = names.filter((name) => !changes.drops(table, name));
  return kept.map((name) => [name, changes.nameOf(table, name, [], [])]);
}

function savedSignature(table: SavedTable, changes: Changes): string {
  const columns = renamedColumns(table, [...table.columns.keys()], changes);
  return signatureOf(new Map(columns.map(([saved, now]) => [now, table.columns.get(saved) as string])));
}

/** The matches if each saved table is still there with the same columns, in whatever order. Twins keep their order. */
function matchUnchanged<Level extends Table, Saved extends SavedTable>(
  saved: readonly Saved[],
  level: readonly Level[],
  changes: Changes,
): Matches<Level, Saved> | undefined {
  if (saved.length + saved[0].omittedNamesakes !== level.length) return undefined;
  const bySignature = groupBy(level, ({ columns }) => signatureOf(columns));
  const matches: Matches<Level, Saved> = new Map();
  for (const table of saved) {
    const alike = bySignature.get(savedSignature(table, changes)) ?? [];
    const inPlace = table.omittedNamesakes > 0 ? alike.findIndex(({ serial }) => serial === table.serial) : 0;
    if (alike.length === 0) return undefined;
    matches.set(alike.splice(Math.max(inPlace, 0), 1)[0], table);
  }
  return matches;
}

/** The level's tables that have all of a saved one's columns, or failing that, all that hold something. */
function placesFor<Level extends Table>(table: SavedTable, level: readonly Level[], changes: Changes): Level[] {
  const [withAll, withFilled] = [[...table.columns.keys()], table.filledColumns].map((names) => {
    const needed = renamedColumns(table, names, changes);
    return level.filter(({ columns }) => needed.every(([, name]) => columns.has(name)));
  });
  return withAll.length > 0 || !table.holdsData ? withAll : withFilled;
}

function unmatchable(table: SavedTable, saved: readonly SavedTable[], level: readonly Table[]): SnapshotError {
  const count = saved.length + table.omittedNamesakes;
  return new SnapshotError(
    `The saved level had ${count} of ${labelOf(level[0])}, and this one has ${level.length}. Their columns do not tell ` +
      `where ${describe(table)} belongs, so give each a name of its own. ${remedy(table, undefined, [])}`,
  );
}

/** Matches tables that share a name, and never by a guess. Both lists have at least one. Throws `SnapshotError`. */
export function matchNamesakes<Level extends Table, Saved extends SavedTable>(
  saved: readonly Saved[],
  level: readonly Level[],
  changes: Changes,
): Matches<Level, Saved> {
  if (saved.length === 1 && level.length === 1) return new Map([[level[0], saved[0]]]);
  const unchanged = matchUnchanged(saved, level, changes);
  if (unchanged) return unchanged;

  const matches: Matches<Level, Saved> = new Map();
  const open = new Map(saved.map((table) => [table, placesFor(table, level, changes)]));
  for (const [table, places] of open) if (places.length === 0 && !table.holdsData) open.delete(table);
  const freePlaces = (table: Saved): Level[] => (open.get(table) as Level[]).filter((place) => !matches.has(place));
  while (open.size > 0) {
    const tables = [...open.keys()];
    const certain = tables.find((table) => freePlaces(table).length === 1);
    // Twins are in a file only if they are empty, or if it has format 1, which knew them by their order.
    const areTwins = !certain && new Set(tables.map((table) => savedSignature(table, changes))).size === 1;
    const places = freePlaces(certain ?? tables[0]);
    if (!certain && !(areTwins && places.length === tables.length)) throw unmatchable(tables[0], saved, level);
    for (const [index, table] of (certain ? [certain] : tables).entries()) {
      matches.set(places[index], table);
      open.delete(table);
    }
  }
  return matches;
}

/** Finds each saved table's place in the level. Throws `SnapshotError` if one that holds data has no certain place. */
export function matchTables<Level extends Table, Saved extends SavedTable>(
  saved: readonly Saved[],
  level: readonly Level[],
  changes: Changes,
): Matches<Level, Saved> {
  const [savedNames, levelNames] = [saved, level].map((tables) => {
    const byKind = [...groupBy<Table>(tables, ({ kind }) => kind)];
    return new Map(byKind.map(([kind, ofKind]) => [kind, ofKind.map(({ name }) => name)]));
  });
  const newLabelOf = (table: Saved): string => {
    const { kind } = table;
    const name = changes.nameOf(table, undefined, savedNames.get(kind) ?? [], levelNames.get(kind) ?? []);
    return labelOf({ kind, name });
  };
  const wanted = groupBy(
    saved.filter((table) => !changes.drops(table)),
    newLabelOf,
  );
  const places = groupBy(level, labelOf);
  const matches: Matches<Level, Saved> = new Map();
  for (const [label, namesakes] of wanted) {
    const candidates = places.get(label);
    if (candidates) for (const match of matchNamesakes(namesakes, candidates, changes)) matches.set(...match);
    const lost = candidates ? undefined : namesakes.find(({ holdsData }) => holdsData);
    if (!lost) continue;
    const vacant = level.filter((table) => table.kind === lost.kind && table.name && !wanted.has(labelOf(table)));
    const renamed = label === labelOf(lost) ? '' : `, renamed to ${label}`;
    throw new SnapshotError(
      `The bytes hold ${describe(lost)}${renamed}, and this level has no place for that. ` +
        remedy(lost, undefined, [...new Set(vacant.map(({ name }) => name))]),
    );
  }
  return matches;
}
