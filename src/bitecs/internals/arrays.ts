/** A write far past an array's end would turn it into a dictionary. */
export function padTo<Element>(array: Element[], length: number, filler: Element): void {
  while (array.length < length) array.push(filler);
}

/** Makes `array` end with `count` of `words`, from its index `start` on. Setting `length` would drop its spare room. */
export function overwrite(array: number[], start: number, words: Int32Array, at: number, count: number): void {
  while (array.length > start + count) array.pop();
  padTo(array, start + count, 0);
  for (let index = 0; index < count; index++) array[start + index] = words[at + index];
}

/** `table`, or a longer copy of it that has at least `length` elements. */
export function withRoom(table: Int32Array<ArrayBuffer>, length: number): Int32Array<ArrayBuffer> {
  if (length <= table.length) return table;
  const longer = new Int32Array(Math.max(length, 2 * table.length, 64));
  longer.set(table);
  return longer;
}
