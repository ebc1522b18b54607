import type { ArrayType } from '../../typed-arrays.js';
import { ARENA_KEY, FORMULA_KEY, UNNAMED_LIST } from '../catalogue.js';
import { impossibleState } from '../errors.js';
import { ELEMENT } from '../parts/list-part.js';
import type { SavedArrays } from '../saveable.js';
import { groupBy, labelOf, type SavedTable } from '../tables.js';
import { surveyColumns } from './columns.js';
import { typeNamed } from './format.js';
import { type PartTable, parseKey, tellsTablesApart } from './level-tables.js';
import type { ParsedFile } from './parse.js';

export interface FileTable extends SavedTable {
  readonly arrays: SavedArrays;
}

/** What may be left behind: where a thing was and which handles it would issue, but nothing that it held. */
const BOOKKEEPING = /^\((place|.*handle.*)\)$/;

function isInUse(kind: string | undefined, arrays: SavedArrays): boolean {
  const lengthOf = (field: string): number => arrays.get(field)?.length ?? 0;
  if (kind === 'World') return lengthOf('(entity by age)') > 0;
  if (kind === 'BlockPool') return lengthOf('(byte)') > lengthOf('(free block)') * (arrays.get('(place)')?.[1] ?? 0);
  return [...arrays.keys()].some((field) => lengthOf(field) > 0 && !BOOKKEEPING.test(field));
}

const emptyList = (key: string, type: ArrayType = Int32Array): [string, SavedArrays] => [
  key,
  new Map([[ELEMENT, new type(0)]]),
];

/** Format 1 only counted the unnamed lists that had no memory, so each is taken to have the type of the one in its place. */
function emptyListsOfFormat1(file: ParsedFile, level: readonly PartTable[]): [string, SavedArrays][] {
  const types = new Map(level.map(({ part, columns }) => [part.key, columns.get(ELEMENT)]));
  return Array.from({ length: file.unnamedLists }, (_, index) => `${UNNAMED_LIST}${index + 1}`)
    .filter((key) => !file.tables.has(key))
    .map((key) => emptyList(key, typeNamed(types.get(key))));
}

/** The tables of a file, with namesakes in their order. */
export function savedTables(file: ParsedFile, level: readonly PartTable[]): FileTable[] {
  const emptyLists =
    file.version === 1
      ? emptyListsOfFormat1(file, level)
      : file.emptyLists.map(([key, type]) => emptyList(key, typeNamed(type)));
  const tables = [...file.tables, ...emptyLists].flatMap(([key, arrays]) => {
    const identity = parseKey(key);
    const holdsData = isInUse(identity?.kind, arrays);
    if (!identity && holdsData && key !== ARENA_KEY && !key.startsWith(FORMULA_KEY)) throw impossibleState(key);
    if (!identity) return [];
    const columns = surveyColumns(new Map([...arrays].filter(([field]) => tellsTablesApart(field))));
    return [{ ...identity, ...columns, holdsData, arrays }];
  });
  return [...groupBy(tables, labelOf)].flatMap(([label, group]) => {
    const omittedNamesakes = (label === 'List' ? file.unnamedLists : group[0].namesakes) - group.length;
    if (omittedNamesakes < 0) throw impossibleState(label);
    return group
      .sort((a, b) => a.serial - b.serial)
      .map((table) => ({ ...table, omittedNamesakes, wasAlone: group.length + omittedNamesakes === 1 }));
  });
}
