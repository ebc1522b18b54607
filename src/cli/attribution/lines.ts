import { groupBy, largestFirst } from '../lists.js';
import { type OutlinedFunction, type Step, stepAt } from '../sources/outline.js';
import { BOXED_NUMBER, ITERATOR, LARGER_ARRAY, RESULTS, type Site } from '../sources/sites.js';
import { totalWeight, type Weighted } from '../stacks.js';
import type { Sizes } from './sizes.js';

/** A smaller share of a function's bytes or ticks does not matter. */
const MATTERS = 0.04;
/** With more lines than this to choose from, the source alone says nothing useful. */
const MOST_GUESSES = 4;
/** The first `push` gives an empty array room for 17 elements. */
const FIRST_ELEMENTS_BYTES = 76;

/** Extra ticks of the CPU profiler at an offset into a script. */
export interface Slowed {
  at: number;
  weight: number;
}

/** What is known about one function. */
export interface Evidence {
  outline: OutlinedFunction;
  /** Its own bytes in the page as it really runs. */
  bytes: Weighted[];
  sizes: Sizes;
  /** Where sampling slowed it with the optimiser off. Those places are exact, but every fraction is boxed there. */
  unoptimised: Slowed[];
  /** Where sampling slowed it in the real page. Optimised code often puts these at a brace or a loop's header. */
  real: Slowed[];
  /** The line of the original source. */
  lineOf(offset: number): number;
  /** Where it calls a function of this name. */
  callsOf(name: string): number[];
}

export interface FoundSite {
  at: number;
  makes: string;
  /** False if it is only read from the source. */
  measured: boolean;
  /** Its rough part in the function's bytes. */
  weight: number;
}

const foundAt = ({ at, makes, callee }: Site, measured: boolean, weight: number): FoundSite => ({
  at,
  makes: makes || `result of ${callee}()`,
  measured,
  weight,
});

const ticksByStep = (outline: OutlinedFunction, ticks: Slowed[]): Map<Step | undefined, Slowed[]> =>
  groupBy(ticks, ({ at }) => stepAt(outline, at));

/** Shares `bytes` among sites, in proportion to their weights. */
const sharing = (found: FoundSite[], bytes: number): FoundSite[] =>
  found.map((it) => ({ ...it, weight: (bytes * it.weight) / totalWeight(found) }));

/** The sites of the steps that sampling slowed. Where a step spans lines, the ticks tell which were seen. */
function slowedSitesOf({ outline, unoptimised, lineOf }: Evidence, allowed: Site[]): Map<Site, FoundSite> {
  // The sampler does not name the built-ins that are written in C++, such as `toFixed`. It does name `set` and `add`.
  const mayBeUnnamed = ({ isDoubtful, makes }: Site): boolean => isDoubtful === true && !/^$|entry$/.test(makes);
  const steps = [...ticksByStep(outline, unoptimised)].map(([step, ticks]) => {
    const isHit = (site: Site): boolean => mayBeUnnamed(site) && ticks.some(({ at }) => at === site.at);
    return {
      ticks,
      weight: totalWeight(ticks),
      sites: step?.sites.filter((it) => allowed.includes(it) || isHit(it)) ?? [],
    };
  });
  const total = totalWeight(steps.filter(({ sites }) => sites.length > 0));
  const found = new Map<Site, FoundSite>();
  for (const { ticks, weight, sites } of steps) {
    if (weight < MATTERS * total) continue;
    const lines = new Set(ticks.map(({ at }) => lineOf(at)));
    const seen = sites.filter(({ at }) => lines.has(lineOf(at)));
    for (const site of sites) {
      const measured = seen.length > 0 ? seen.includes(site) : sites.length === 1;
      // A minifier turns the branches of an `if` into one step.
      if (!measured && site.isConditional && seen.length > 0) continue;
      found.set(site, foundAt(site, measured, weight / sites.length));
    }
  }
  return found;
}

/** The sites of everything but boxed numbers. They must fit the sizes and the built-ins that the heap sampler saw. */
function objectSites(evidence: Evidence, bytes: Weighted[]): FoundSite[] {
  const { outline, sizes } = evidence;
  const has = (test: (it: Weighted) => boolean): boolean =>
    totalWeight(bytes.filter(test)) > MATTERS * totalWeight(bytes);
  const hasSize = (size: number): boolean => has((it) => it.size === sizes.reported(size));
  const isNamed = ({ callee }: Site): boolean => callee !== undefined && has(({ builtin }) => builtin === callee);
  const hasGrown = hasSize(FIRST_ELEMENTS_BYTES) || has(({ size, builtin }) => !builtin && !sizes.isSmall(size));
  const all = outline.steps.flatMap(({ sites }) => sites);
  const allowed = all.filter((site) => {
    if (isNamed(site)) return true;
    // Unoptimised code makes iterators that optimised code does not, so another site of their size explains the bytes.
    if (site.makes === ITERATOR && all.some((it) => it.makes !== ITERATOR && it.bytes === site.bytes)) return false;
    return site.bytes ? hasSize(site.bytes) : !site.isDoubtful && (site.makes !== LARGER_ARRAY || hasGrown);
  });
  const found = slowedSitesOf(evidence, allowed);

  // Few and large allocations slow nothing down, so their sites are read from the source.
  const named = groupBy(allowed.filter(isNamed), ({ callee }) => callee).values();
  for (const sites of found.size === 0 ? [allowed, ...named] : named) {
    if (sites.length > MOST_GUESSES || sites.some((site) => found.has(site))) continue;
    const weight = Math.min(1, ...[...found.values()].map((it) => it.weight));
    for (const site of sites) found.set(site, foundAt(site, false, weight));
  }
  return sharing([...found.values()], totalWeight(bytes));
}

/** The steps that box numbers in the function's own code. With the optimiser off, ticks show which work with fractions. */
function boxingSites({ outline, unoptimised, real }: Evidence, bytes: number): FoundSite[] {
  const [seen, fractional] = [real, unoptimised].map((ticks) => ticksByStep(outline, ticks));
  const able = outline.steps.slice(1).filter(({ isLoop, handsOn }) => handsOn && !isLoop);
  // Optimised code that has lost its places puts its ticks on any step, so they count only where a fraction is handed on.
  const measured = able.filter((step) => seen.has(step) && fractional.has(step));
  const guessed = able.filter((step) => step.keepsAt !== undefined || fractional.has(step));
  const chosen = measured.length > 0 ? measured : guessed.length <= MOST_GUESSES ? guessed : [];
  const found = chosen.map((step): FoundSite => {
    const ticks = largestFirst((measured.length > 0 ? seen : fractional).get(step) ?? [], ({ weight }) => weight);
    return {
      at: ticks[0]?.at ?? step.keepsAt,
      makes: step.sites.find(({ mayLookBoxed }) => mayLookBoxed)?.makes ?? BOXED_NUMBER,
      measured: measured.length > 0,
      weight: measured.length > 0 ? totalWeight(ticks) : 1,
    };
  });
  return sharing(found, bytes).filter(({ weight }) => weight >= MATTERS * bytes);
}

/** The calls that can have led to a function with no name, such as one that a library has registered as a method. */
export function unknownCalls(outline?: OutlinedFunction): Site[] {
  const calls = outline?.steps.flatMap(({ sites }) => sites).filter(({ makes }) => !makes) ?? [];
  return calls.length <= MOST_GUESSES ? calls : [];
}

/** The places in a function that make its bytes, the likeliest first. */
export function allocatingSites(evidence: Evidence): FoundSite[] {
  const { bytes, sizes } = evidence;
  // `Math.random` boxes what it returns, and `splice` may return an array of that size.
  const isBoxed = ({ size, builtin }: Weighted): boolean => sizes.isBoxed(size) && !RESULTS.has(builtin ?? '');
  const matters = (part: Weighted[]): boolean => totalWeight(part) > MATTERS * totalWeight(bytes);
  const objects = bytes.filter((it) => !isBoxed(it));
  const boxing = [...groupBy(bytes.filter(isBoxed), ({ builtin }) => builtin)].flatMap(([builtin, boxed]) => {
    if (!matters(boxed)) return [];
    const calls = builtin ? evidence.callsOf(builtin) : [];
    const results = calls.map((at) => foundAt({ at, makes: BOXED_NUMBER }, false, totalWeight(boxed) / calls.length));
    return results.length > 0 ? results : boxingSites(evidence, totalWeight(boxed));
  });
  return largestFirst([...(matters(objects) ? objectSites(evidence, objects) : []), ...boxing], ({ weight }) => weight);
}
