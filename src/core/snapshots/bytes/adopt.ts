import type { SavedArrays } from '../../arena/saveable.js';
import { nearestName } from '../../options.js';
import { typeOf } from '../../typed-arrays.js';
import type { ArenaSaver } from '../arena-saver.js';
import { ARENA_KEY, type Catalogue, namesakesOf, type Part, UNNAMED_LIST } from '../catalogue.js';
import { impossibleState, SnapshotError, unmatchable } from '../errors.js';
import { ELEMENT, ListPart } from '../parts/list-part.js';
import { FORMULA_STATE } from '../parts/words-part.js';
import { adoptArena } from './adopt-arena.js';
import type { ParsedFile } from './parse.js';

/** Names from a file may be of any length, and comparing long ones is slow. */
const MAX_NAME_TO_COMPARE = 200;

/** What may be left behind: where a thing was and which handles it would issue, but nothing that it held. */
const BOOKKEEPING = ['(place)', '(first handle)', '(handle cursor)', '(retired handle)', FORMULA_STATE];

const holdsData = (arrays: SavedArrays): boolean =>
  [...arrays].some(([name, { length }]) => length > 0 && !BOOKKEEPING.includes(name));

function noPlace(what: string, name: string, known: readonly string[]): SnapshotError {
  const nearest = nearestName(name.slice(0, MAX_NAME_TO_COMPARE), known);
  const hint = nearest ? ` The nearest that it has is ${nearest}.` : '';
  return new SnapshotError(`The bytes hold ${what}, and this level has no place for that.${hint}`);
}

function noTable(key: string, { lifetimes, parts }: Catalogue): SnapshotError {
  const [label, savedCount] = namesakesOf(key);
  const count = lifetimes.filter((lifetime) => lifetime.content && lifetime.label === label).length;
  if (count === savedCount) return new SnapshotError(`The bytes hold ${key}, which this snapshot excludes.`);
  if (count > 0) return unmatchable(label, savedCount, count);
  return noPlace(
    key,
    key,
    parts.slice(1).map((part) => part.key),
  );
}

/** Throws for an array of another type than its field's. One that is empty holds nothing, so it is left out. */
function withSoundTypes({ key, saveable }: Part, arrays: SavedArrays): SavedArrays {
  const sound = new Map(arrays);
  for (const { name, type } of saveable.fields) {
    const array = arrays.get(name);
    if (!array || typeOf(array).name === type.name) continue;
    if (array.length > 0) {
      throw new SnapshotError(`"${name}" of ${key} is a ${type.name}, and the bytes hold a ${typeOf(array).name}.`);
    }
    sound.delete(name);
  }
  return sound;
}

function requirePlaces({ key, saveable }: Part, arrays: SavedArrays): void {
  const known = new Set(saveable.fields.map(({ name }) => name));
  for (const [name, { length }] of arrays) {
    if (length > 0 && !known.has(name)) throw noPlace(`"${name}" of ${key}`, name, [...known]);
  }
}

/** A list without a name is known by its place, which means nothing among another number of lists. */
function requireSameLists({ tables, unnamedLists, builtLists }: ParsedFile, catalogue: Catalogue): void {
  if (unnamedLists === catalogue.unnamedLists) return;
  const certain = builtLists === catalogue.builtLists ? builtLists : 0;
  const isUncertain = (name: string): boolean =>
    name.startsWith(UNNAMED_LIST) && Number(name.slice(UNNAMED_LIST.length)) > certain;
  if (!tables.some(([name, arrays]) => isUncertain(name) && arrays.get(ELEMENT)?.length)) return;
  throw new SnapshotError(
    `The saved level had ${unnamedLists} lists without a name, and this one has ${catalogue.unnamedLists}, so they ` +
      'cannot be matched. Give lists names: new List(type, arena, { name }).',
  );
}

function tablesOf(file: ParsedFile, catalogue: Catalogue): Map<string, SavedArrays> {
  const keys = new Set(catalogue.parts.map(({ key }) => key));
  const tables = new Map<string, SavedArrays>();
  requireSameLists(file, catalogue);
  for (const [name, arrays] of file.tables) {
    if (holdsData(arrays) && !keys.has(name)) throw noTable(name, catalogue);
    if (holdsData(tables.get(name) ?? new Map())) throw impossibleState(name);
    tables.set(name, arrays);
  }
  return tables;
}

/** The arrays that each of the arena's parts restores. Throws `SnapshotError` unless all of the file has a place. */
export function adoptFile(file: ParsedFile, saver: ArenaSaver): SavedArrays[] {
  const catalogue = saver.currentCatalogue(file.tables.map(([name]) => name));
  const tables = tablesOf(file, catalogue);
  const savedFor = (part: Part): SavedArrays => withSoundTypes(part, tables.get(part.key) ?? new Map());
  const { arrays, takeRoom } = adoptArena(savedFor(catalogue.parts[0]), file, saver.arena, catalogue);
  return catalogue.parts.map((part) => {
    const { key, saveable } = part;
    const saved = key === ARENA_KEY ? arrays : savedFor(part);
    const adopted = saveable instanceof ListPart ? saveable.adopt(saved, takeRoom) : saveable.adopt(saved);
    requirePlaces(part, adopted);
    return withSoundTypes(part, adopted);
  });
}
