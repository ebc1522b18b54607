/** Comparing takes time in proportion to a name's length, and one from a file may have any. */
const LONGEST_NAME = 200;

/** How many characters must be added, removed, replaced or swapped with the next to turn `from` into `to`. */
function editDistance(from: string, to: string): number {
  const costs = [Array.from({ length: to.length + 1 }, (_, column) => column)];
  for (let row = 0; row < from.length; row++) {
    const [above, next] = [costs[row], [row + 1]];
    for (let column = 0; column < to.length; column++) {
      const isSwap = from[row] === to[column - 1] && from[row - 1] === to[column];
      const replaced = isSwap ? costs[row - 1][column - 1] + 1 : above[column] + (from[row] === to[column] ? 0 : 1);
      next.push(Math.min(replaced, above[column + 1] + 1, next[column] + 1));
    }
    costs.push(next);
  }
  return costs[from.length][to.length];
}

/**
 * The known name that `name` may be a slip for, whatever its case: at most a third of the letters differ, or one name
 * starts with the other, as "alignment" does with "align".
 */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const written = name.slice(0, LONGEST_NAME).toLowerCase();
  const distances = known.map((other) => {
    const meant = other.toLowerCase();
    const [shorter, longer] = written.length < meant.length ? [written, meant] : [meant, written];
    const distance = editDistance(written, meant);
    const isClose = 3 * distance <= longer.length || (shorter.length > 3 && longer.startsWith(shorter));
    return isClose ? distance : Number.NaN;
  });
  return known[distances.indexOf(Math.min(...distances.filter((distance) => distance >= 0)))];
}

/** A sentence for an error about `name`: the known name that is close to it, or else all of them. */
export function suggestName(name: string, known: readonly string[]): string {
  const nearest = nearestName(name, known);
  return nearest === undefined ? `Choose from: ${known.join(', ')}.` : `Did you mean "${nearest}"?`;
}

/** Throws a `TypeError` for an option that is not `known`, since plain JavaScript would ignore a misspelt one, and for a bad `name`. */
export function requireKnownOptions<Options extends object>(
  owner: string,
  options: Options,
  known: readonly (keyof Options & string)[],
): void {
  if (Object(options) !== options) throw new TypeError(`${owner} needs an object of options: ${known.join(', ')}.`);
  const unknown = Object.keys(options).find((key) => !known.includes(key as keyof Options & string));
  if (unknown !== undefined) throw new TypeError(`${owner} has no option "${unknown}". ${suggestName(unknown, known)}`);
  const { name = '' } = options as { name?: unknown };
  if (typeof name !== 'string') throw new TypeError(`${owner}: name must be a string.`);
}
