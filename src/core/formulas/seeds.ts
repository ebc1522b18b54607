import { scatter } from '../numbers.js';

/** Throws unless `seed` is a whole number: a fraction, as from `Math.random()`, is usually a mistake. */
export function requireSeed(owner: string, seed: number): void {
  if (!Number.isSafeInteger(seed)) throw new RangeError(`${owner}: the seed must be a whole number, not ${seed}.`);
}

/** 30 well-mixed bits. */
export function hashText(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = scatter((hash ^ (hash >>> 15)) + text.charCodeAt(index));
  return hash;
}
