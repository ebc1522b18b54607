/** Groups items by a key, in the order in which the keys first appear. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const sumOf = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + amountOf(item), 0);

/** A sorted copy. Equal items keep their order. */
export const largestFirst = <Item>(items: Iterable<Item>, sizeOf: (item: Item) => number): Item[] =>
  [...items].sort((a, b) => sizeOf(b) - sizeOf(a));

/** NaN if there are no values. */
export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? Number.NaN;

/** 0 if there are no items. */
export const maxOf = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  items.reduce((most, item) => Math.max(most, amountOf(item)), 0);
