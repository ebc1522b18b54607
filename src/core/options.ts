/** How many characters must be added, removed or replaced to turn `from` into `to`. */
function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 0; row < from.length; row++) {
    const costs = [row + 1];
    for (let column = 0; column < to.length; column++) {
      const replaced = above[column] + (from[row] === to[column] ? 0 : 1);
      costs.push(Math.min(replaced, above[column + 1] + 1, costs[column] + 1));
    }
    above = costs;
  }
  return above[to.length];
}

/** The known name that is most like `name`, whatever its case. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const distances = known.map((other) => editDistance(name.toLowerCase(), other.toLowerCase()));
  return known[distances.indexOf(Math.min(...distances))];
}

/** Throws a `TypeError` for an option that is not `known`, since plain JavaScript would ignore a misspelt one. */
export function requireKnownOptions<Options extends object>(
  owner: string,
  options: Options,
  known: readonly (keyof Options & string)[],
): void {
  if (Object(options) !== options) throw new TypeError(`${owner} needs an object of options: ${known.join(', ')}.`);
  const unknown = Object.keys(options).find((key) => !known.includes(key as keyof Options & string));
  if (unknown === undefined) return;
  throw new TypeError(`${owner} has no option "${unknown}". Did you mean "${nearestName(unknown, known)}"?`);
}
