/** Throws unless `seed` is a whole number: a fraction, as from `Math.random()`, is usually a mistake. */
export function requireSeed(owner: string, seed: number): void {
  if (!Number.isSafeInteger(seed)) throw new RangeError(`${owner}: the seed must be a whole number, not ${seed}.`);
}
