import { type ArrayType, isArrayType, type TypedArray, typeOf } from '../typed-arrays.js';

/** Column names and their typed array classes. */
export type Schema = Record<string, ArrayType>;

export type Columns<Of extends Schema> = { readonly [Name in keyof Of]: InstanceType<Of[Name]> };

/** The names of the columns of one type. */
export type ColumnName<Of extends Schema, View> = {
  [Name in keyof Of & string]: InstanceType<Of[Name]> extends View ? Name : never;
}[keyof Of & string];

/** A schema's entries. Throws a `TypeError` that names any that is not a typed array class. */
export function schemaEntries(owner: string, schema: Schema): [name: string, type: ArrayType][] {
  if (!schema) throw new TypeError(`${owner} needs columns.`);
  const entries = Object.entries(schema);
  for (const [name, type] of entries) {
    if (!isArrayType(type)) throw new TypeError(`${owner}: "${name}" must be a class such as Float32Array.`);
  }
  return entries;
}

/** Sets columns that an assignment cannot replace, because the library goes on using the arrays that it made. */
export function defineColumns(columns: object, names: readonly string[], views: readonly TypedArray[]): object {
  names.forEach((name, index) => {
    Object.defineProperty(columns, name, { value: views[index], enumerable: true, configurable: true });
  });
  return columns;
}

/** Sets a table's `columns`, which can be neither replaced nor added to. */
export function giveColumns(table: object, names: readonly string[], views: readonly TypedArray[]): void {
  const value = Object.preventExtensions(defineColumns({}, names, views));
  Object.defineProperty(table, 'columns', { value, enumerable: true });
}

/** Swaps each column for an empty one of its type, so that a dead table does not keep the level's memory. */
export function emptyColumns(columns: Record<string, TypedArray>): void {
  const empty = Object.values(columns).map((column) => new (typeOf(column))(0));
  defineColumns(columns, Object.keys(columns), empty);
}
