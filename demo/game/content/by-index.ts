/** Turns a list of records into one typed array for each number in them, which is how a formula can read them. */
export function byIndex<Key extends string>(records: readonly Record<Key, number>[]): Record<Key, Float32Array> {
  const keys = Object.keys(records[0]) as Key[];
  const arrays = keys.map((key) => [key, Float32Array.from(records, (record) => record[key])]);
  return Object.fromEntries(arrays);
}
