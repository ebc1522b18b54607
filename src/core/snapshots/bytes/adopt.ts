import { BlockPool } from '../../allocators/block-pool.js';
import { typeOf } from '../../typed-arrays.js';
import type { ArenaSaver, LoadedSave } from '../arena-saver.js';
import { ARENA_KEY, type Catalogue, FORMULA_KEY, type Part, UNKNOWN_LIST } from '../catalogue.js';
import { type Changes, lastResort } from '../changes.js';
import { impossibleState, layoutChanged, SnapshotError } from '../errors.js';
import { Layout } from '../layout.js';
import { ELEMENT, ListPart, PLACE } from '../parts/list-part.js';
import { adoptCursors, OMITTED_CURSORS } from '../parts/omitted-cursors.js';
import type { SavedArrays } from '../saveable.js';
import { describe, isColumn, labelOf, type Table } from '../tables.js';
import { adoptArena } from './adopt-arena.js';
import { listBuiltHandles, noteForeignHandles } from './foreign-handles.js';
import { formerRange } from './format-1.js';
import { levelTables, type PartTable } from './level-tables.js';
import { matchTables } from './match-tables.js';
import type { ParsedFile } from './parse.js';
import { type FileTable, savedTables } from './saved-tables.js';
import { isUnnamedList, matchUnnamedLists } from './unnamed-lists.js';

/** What one of the level's parts takes from the file. */
interface Source {
  readonly arrays: SavedArrays;
  readonly table?: Table;
}

/** By a part's key. A part that has none is left as it stands. */
type Sources = Map<string, Source>;

const NOTHING: Source = { arrays: /* @__PURE__ */ new Map() };

function matchAll(
  file: ParsedFile,
  level: PartTable[],
  catalogue: Catalogue,
  changes: Changes,
): Map<PartTable, FileTable> {
  const saved = savedTables(file, level).filter((table) => !changes.drops(table));
  const hasNoName = (table: FileTable): boolean => isUnnamedList(table) && !changes.nameOf(table, undefined, [], []);
  const named = matchTables(
    saved.filter((table) => !hasNoName(table)),
    level.filter((table) => !isUnnamedList(table)),
    changes,
  );
  const unnamed = matchUnnamedLists(
    { lists: saved.filter(hasNoName), built: file.builtLists },
    { lists: level.filter(isUnnamedList), built: catalogue.builtLists },
    changes,
  );
  return new Map([...named, ...unnamed]);
}

/**
 * A formula's random state is known by its table's label, which may have been renamed, and by its order. Where namesakes
 * have changed places that order means nothing, and their formulas start again.
 */
function addFormulaStates(sources: Sources, file: ParsedFile, matches: Map<PartTable, FileTable>): void {
  const labels = new Map([...matches].map(([place, table]) => [labelOf(table), labelOf(place)]));
  for (const [place, table] of matches) if (place.serial !== table.serial) labels.set(labelOf(table), 'nothing');
  for (const [key, arrays] of file.tables) {
    const newKey = key.replace(/\w*Pool ".*"/s, (label) => labels.get(label) ?? label);
    if (key.startsWith(FORMULA_KEY)) sources.set(newKey, { arrays });
  }
}

/** Empties the unmatched lists that are not new. One in a block pool is restored, or left, only together with that pool. */
function settleLists(sources: Sources, level: readonly PartTable[], version: number): void {
  const restoredPools = level.filter(({ part }) => part.saveable.subject instanceof BlockPool && sources.has(part.key));
  for (const table of level) {
    const { key, saveable: list } = table.part;
    if (!(list instanceof ListPart)) continue;
    // Format 1 did not mention an empty list. One that building the level fills would not have been empty, so it is new.
    const mayHaveBeenEmpty = version === 1 || isUnnamedList(table);
    if (mayHaveBeenEmpty && !sources.has(key) && !list.wasFilledAtBuild) sources.set(key, NOTHING);
    if (!list.blockPool) continue;
    const source = sources.get(key);
    const isPoolRestored = restoredPools.some(({ part }) => part.saveable.subject === list.blockPool);
    if (isPoolRestored === (source !== undefined)) continue;
    const isLost = source ? [...source.arrays.values()].some(({ length }) => length > 0) : list.subject.span.size > 0;
    if (isLost) throw layoutChanged(`blocks of ${list.blockPool.label}`);
    if (source) sources.delete(key);
    else sources.set(key, NOTHING);
  }
}

function sourcesOf(file: ParsedFile, catalogue: Catalogue, changes: Changes): Sources {
  const { parts, excludedParts } = catalogue;
  const level = levelTables([...parts, ...catalogue.emptyLists(), ...excludedParts]).sort(
    (a, b) => a.serial - b.serial,
  );
  const matches = matchAll(file, level, catalogue, changes);
  const sources: Sources = new Map();
  for (const [{ part }, table] of matches) {
    if (!excludedParts.includes(part)) sources.set(part.key, { arrays: table.arrays, table });
    else if (table.holdsData) {
      throw new SnapshotError(`The bytes hold ${describe(table)}, which this snapshot excludes. ${lastResort(table)}`);
    }
  }
  addFormulaStates(sources, file, matches);
  settleLists(sources, level, file.version);
  return sources;
}

/** Throws unless each array is one of the part's fields. One that is empty holds nothing, so it is left out. */
function onlyFieldsOf({ key, saveable }: Part, arrays: SavedArrays): SavedArrays {
  const types = new Map(saveable.fields.map(({ name, type }) => [name, type.name]));
  const filled = [...arrays].filter(([, { length }]) => length > 0);
  if (filled.some(([name, array]) => types.get(name) !== typeOf(array).name)) throw impossibleState(key);
  return new Map(filled);
}

/** The library's own fields are all words or bytes, and a part's checks count on that. */
function requireOwnTypes({ key, saveable }: Part, arrays: SavedArrays): SavedArrays {
  for (const { name, type } of saveable.fields) {
    const array = arrays.get(name);
    if (array?.length && !isColumn(name) && name !== ELEMENT && typeOf(array) !== type) throw impossibleState(key);
  }
  return arrays;
}

/** What each of the arena's parts restores. Throws `SnapshotError` unless all of the file has a place. */
export function adoptFile(file: ParsedFile, saver: ArenaSaver, changes: Changes): LoadedSave {
  const sources = sourcesOf(file, saver.currentCatalogue(), changes);
  const catalogue = saver.currentCatalogue([...sources.keys()].filter((key) => sources.get(key)?.arrays.has(PLACE)));
  const [arenaPart, ...parts] = catalogue.parts;
  const isLeft = (key: string): boolean => !sources.has(key) && key !== UNKNOWN_LIST;
  const savedArena = onlyFieldsOf(arenaPart, file.tables.get(ARENA_KEY) ?? new Map());
  const { arrays: arenaArrays, takeRoom } = adoptArena(savedArena, file, saver.arena, catalogue);
  const arrays = parts
    .filter(({ key }) => !isLeft(key))
    .map((part) => {
      const { arrays: saved, table = levelTables([part])[0] } = sources.get(part.key) ?? NOTHING;
      const load = { table, changes, version: file.version, takeRoom };
      return onlyFieldsOf(part, part.saveable.adopt(requireOwnTypes(part, saved), load));
    });
  if (file.version > 1) arenaArrays.set(OMITTED_CURSORS, adoptCursors(savedArena, file.tables.values(), arrays));
  const left = [...parts, ...catalogue.emptyLists()].map(({ key }) => key).filter(isLeft);
  const leftParts = [...parts.filter(({ key }) => isLeft(key)), ...catalogue.excludedParts];
  const omittedHandles = file.version === 1 ? listBuiltHandles(leftParts).map(formerRange) : file.omittedHandles;
  const ranges = { omittedHandles, foreignHandles: file.foreignHandles };
  const layout = new Layout(catalogue, new Set(left), ranges);
  noteForeignHandles(layout.parts, leftParts, ranges);
  return { layout, arrays: [arenaArrays, ...arrays] };
}
