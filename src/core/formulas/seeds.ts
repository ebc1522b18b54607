import type { Arena } from '../arena/arena.js';
import type { Lifetime } from '../arena/lifetime.js';
import { hashOf } from '../numbers.js';

/** Throws unless `seed` is a whole number: a fraction, as from `Math.random()`, is usually a mistake. */
export function requireSeed(owner: string, seed: number): void {
  if (!Number.isSafeInteger(seed)) throw new RangeError(`${owner}: the seed must be a whole number, not ${seed}.`);
}

/** The default seeds of each arena's live formulas. */
const seedsInUse = /* @__PURE__ */ new WeakMap<Arena, Set<number>>();

/**
 * A seed from `text` that no other formula in the arena has, and that is free again when `lifetime` ends. So it follows
 * from how this level was built, and not from what ran before.
 */
export function takeSeed(arena: Arena, lifetime: Lifetime, text: string): number {
  const inUse = seedsInUse.get(arena) ?? new Set();
  let seed = hashOf(text);
  for (let copy = 2; inUse.has(seed); copy++) seed = hashOf(`${copy} ${text}`);
  seedsInUse.set(arena, inUse.add(seed));
  lifetime.onEnd(() => inUse.delete(seed));
  return seed;
}
