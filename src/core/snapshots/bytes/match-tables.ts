import { type Changes, remedy, renameAll } from '../changes.js';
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

/** The level's tables that have all of a saved one's columns, or failing that, some and all that hold something. */
function placesFor<Level extends Table>(table: SavedTable, level: readonly Level[], changes: Changes): Level[] {
  const signature = savedSignature(table, changes);
  // One that the bytes leave out might have any columns, so beside it only the very same ones are certain.
  if (table.omittedNamesakes > 0) return level.filter(({ columns }) => signatureOf(columns) === signature);
  const [all, filled] = [[...table.columns.keys()], table.filledColumns].map((it) =>
    renamedColumns(table, it, changes),
  );
  const isIn =
    (place: Level) =>
    ([saved, now]: [string, string]) =>
      place.columns.get(now) === table.columns.get(saved);
  const withAll = level.filter((place) => all.every(isIn(place)));
  return withAll.length > 0 ? withAll : level.filter((place) => all.some(isIn(place)) && filled.every(isIn(place)));
}

/** Refuses namesakes. It blames one only if that alone has no equal in the level. */
export function unmatchable(saved: readonly SavedTable[], level: readonly Table[], changes: Changes): SnapshotError {
  const signatures = level.map(({ columns }) => signatureOf(columns));
  const changed = saved.filter((table) => !signatures.includes(savedSignature(table, changes)));
  const what = saved[0].name ? `of ${labelOf(saved[0])}` : 'lists without a name';
  const cause =
    `The saved level had ${saved.length + saved[0].omittedNamesakes} ${what}, and this one has ${level.length}. ` +
    'It is not certain which is which, so give each a name of its own.';
  if (changed.length === 1) {
    return new SnapshotError(`${cause} None is like ${describe(changed[0])}. ${remedy(changed[0], undefined, [])}`);
  }
  return new SnapshotError(`${cause} ${renameAll(saved)}`);
}

/** Matches tables that share a name, and never by a guess. Both lists have at least one. Throws `SnapshotError`. */
export function matchNamesakes<Level extends Table, Saved extends SavedTable>(
  saved: readonly Saved[],
  level: readonly Level[],
  changes: Changes,
): Matches<Level, Saved> {
  const isByName = saved[0].wasAlone || saved[0].name !== level[0].name;
  if (isByName && saved.length === 1 && level.length === 1) return new Map([[level[0], saved[0]]]);
  const unchanged = matchUnchanged(saved, level, changes);
  if (unchanged) return unchanged;

  const matches: Matches<Level, Saved> = new Map();
  const open = new Map(saved.map((table) => [table, placesFor(table, level, changes)]));
  for (const [table, places] of open) if (places.length === 0 && !table.holdsData) open.delete(table);
  const freePlaces = (table: Saved): Level[] => (open.get(table) as Level[]).filter((place) => !matches.has(place));
  while (open.size > 0) {
    const tables = [...open.keys()];
    const certain = tables.find((table) => freePlaces(table).length === 1);
    // Twins are in a file only as empty lists, or in format 1, which knew them by their order.
    const areTwins = !certain && new Set(tables.map((table) => savedSignature(table, changes))).size === 1;
    const places = freePlaces(certain ?? tables[0]);
    if (!certain && !(areTwins && places.length === tables.length)) throw unmatchable(saved, level, changes);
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
