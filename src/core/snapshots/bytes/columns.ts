import { type ArrayType, type TypedArray, typeOf } from '../../typed-arrays.js';
import { type Changes, lastResort, remedy } from '../changes.js';
import { SnapshotError } from '../errors.js';
import type { SavedArrays, SavedField } from '../saveable.js';
import { describe, type SavedTable, type Table } from '../tables.js';

const isFilled = (values: TypedArray): boolean => values.some((value) => value !== 0);

/** What matching needs to know of a file's columns. */
export const surveyColumns = (columns: SavedArrays): Pick<SavedTable, 'columns' | 'filledColumns'> => ({
  columns: new Map([...columns].map(([name, values]) => [name, typeOf(values).name])),
  filledColumns: [...columns].filter(([, values]) => isFilled(values)).map(([name]) => name),
});

/** A saved column, or a list's elements, in the level's type. Throws `SnapshotError` unless every value survives. */
export function convert(values: TypedArray, type: ArrayType, table: Table, column?: string): TypedArray {
  if (typeOf(values).name === type.name) return values;
  const converted = new type(values.length);
  converted.set(values);
  const lost = values.findIndex((value, at) => value !== converted[at] && !Object.is(value, converted[at]));
  if (lost < 0) return converted;
  const what = column === undefined ? describe(table) : `"${column}" of ${describe(table)}`;
  throw new SnapshotError(
    `The bytes hold ${what} as a ${typeOf(values).name}, and the level's ${type.name} cannot hold its value ` +
      `${values[lost]}. Choose a type that can. ${lastResort(table, column)}`,
  );
}

/** A saved table's columns with the names and types of the level's `fields`. Throws `SnapshotError` if a value has no place. */
export function adoptColumns(
  table: Table,
  columns: SavedArrays,
  fields: readonly SavedField[],
  changes: Changes,
): SavedArrays {
  const types = new Map(fields.map(({ name, type }) => [name, type]));
  const [savedNames, levelNames] = [[...columns.keys()], [...types.keys()]];
  const kept = savedNames.filter((name) => !changes.drops(table, name));
  const newNames = kept.map((name) => changes.nameOf(table, name, savedNames, levelNames));
  const adopted: SavedArrays = new Map();
  for (const [index, name] of kept.entries()) {
    const values = columns.get(name) as TypedArray;
    const newName = newNames[index];
    const type = types.get(newName);
    const rival = adopted.get(newName);
    if (type && !(rival && isFilled(rival))) adopted.set(newName, convert(values, type, table, name));
    else if (isFilled(values)) {
      const vacant = levelNames.filter((other) => !newNames.includes(other));
      const renamed = newName === name ? '' : `, renamed to "${newName}"`;
      const cause = rival ? `another saved column goes to "${newName}"` : 'this level has no place for that';
      throw new SnapshotError(
        `The bytes hold "${name}" of ${describe(table)}${renamed}, and ${cause}. ${remedy(table, name, vacant)}`,
      );
    }
  }
  return adopted;
}
