import { groupBy, largestFirst } from '../lists.js';
import { type OutlinedFunction, type Step, stepAt } from '../sources/outline.js';
import { BOXED_NUMBER, ITERATOR, LARGER_ARRAY, type Site } from '../sources/sites.js';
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

/** The sites that can have made `bytes`, going by the sizes and the built-ins that the heap sampler saw. */
class Plausibility {
  constructor(
    private readonly bytes: Weighted[],
    private readonly sizes: Sizes,
  ) {}

  get hasSizable(): boolean {
    return this.has(({ size, builtin }) => !builtin && !this.sizes.isSmall(size));
  }

  isNamed({ callee }: Site): boolean {
    return callee !== undefined && this.has(({ builtin }) => builtin === callee);
  }

  allows(site: Site): boolean {
    if (this.isNamed(site)) return true;
    if (site.makes === LARGER_ARRAY) return !site.isDoubtful && (this.hasSizable || this.hasSize(FIRST_ELEMENTS_BYTES));
    return site.bytes === undefined ? !site.isDoubtful : this.hasSize(site.bytes);
  }

  private hasSize(bytes: number): boolean {
    return this.has(({ size }) => size === this.sizes.reported(bytes));
  }

  private has(test: (it: Weighted) => boolean): boolean {
    return totalWeight(this.bytes.filter(test)) > MATTERS * totalWeight(this.bytes);
  }
}

/** The chosen sites of the steps that sampling slowed. Where a step spans lines, the ticks tell which were seen. */
function slowedSitesOf(
  { outline, unoptimised, lineOf }: Evidence,
  choose: (sites: Site[], isHit: (site: Site) => boolean) => Site[],
): Map<Site, FoundSite> {
  const steps = [...ticksByStep(outline, unoptimised)].map(([step, ticks]) => ({
    ticks,
    weight: totalWeight(ticks),
    sites: choose(step?.sites ?? [], (site) => ticks.some(({ at }) => at === site.at)),
  }));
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

/** The sites of everything but boxed numbers. */
function objectSites(evidence: Evidence, bytes: Weighted[]): FoundSite[] {
  const plausible = new Plausibility(bytes, evidence.sizes);
  const all = evidence.outline.steps.flatMap(({ sites }) => sites);
  // Unoptimised code makes iterators that optimised code does not, so another site of their size explains the bytes.
  const isLookalike = (site: Site): boolean =>
    site.makes === ITERATOR &&
    !plausible.isNamed(site) &&
    all.some((it) => it.makes !== ITERATOR && it.bytes === site.bytes);
  const allowed = all.filter((site) => plausible.allows(site) && !isLookalike(site));
  // The sampler does not name the built-ins that are written in C++, such as `toFixed`. It does name `set` and `add`.
  const mayBeUnnamed = ({ isDoubtful, makes }: Site): boolean => isDoubtful === true && !/^$|entry$/.test(makes);
  let found = slowedSitesOf(evidence, (sites, isHit) =>
    sites.filter((site) => allowed.includes(site) || (mayBeUnnamed(site) && isHit(site))),
  );
  const hasLead = allowed.some((site) => plausible.isNamed(site) || (site.isSizable && plausible.hasSizable));
  if (found.size === 0 && !hasLead) {
    // V8 may have joined objects into one of another size, or the bytes may come from a call into the browser.
    found = slowedSitesOf(evidence, (sites, isHit) =>
      sites.filter((site) => (site.isDoubtful ? isHit(site) : site.makes === 'object')),
    );
  }

  // Few and large allocations slow nothing down, so their sites are read from the source.
  const guess = (sites: Site[]): void => {
    if (sites.length > MOST_GUESSES || sites.some((site) => found.has(site))) return;
    const weight = Math.min(1, ...[...found.values()].map((it) => it.weight));
    for (const site of sites) found.set(site, foundAt(site, false, weight));
  };
  if (found.size === 0) guess(allowed);
  const named = allowed.filter((site) => plausible.isNamed(site));
  for (const calls of groupBy(named, ({ callee }) => callee).values()) guess(calls);
  if (plausible.hasSizable) guess(allowed.filter(({ isSizable, isDoubtful }) => isSizable && !isDoubtful));
  return sharing([...found.values()], totalWeight(bytes));
}

/** The steps that box numbers. With the optimiser off, ticks show which steps work with fractions at all. */
function boxingSites({ outline, unoptimised, real }: Evidence, bytes: number): FoundSite[] {
  const stepsOf = (ticks: Slowed[], measured: boolean): (FoundSite & { step: Step })[] =>
    [...ticksByStep(outline, ticks)].flatMap(([step, own]) => {
      if (!step || step.isLoop || step === outline.steps[0]) return [];
      const makes = step.sites.find(({ mayLookBoxed }) => mayLookBoxed)?.makes ?? BOXED_NUMBER;
      return { step, at: largestFirst(own, ({ weight }) => weight)[0].at, makes, measured, weight: totalWeight(own) };
    });
  const [seen, fractional] = [stepsOf(real, true), stepsOf(unoptimised, false)];
  // Optimised code that has lost its places puts all its ticks in one or two.
  const measured = seen.length > 2 ? seen : seen.filter(({ step }) => fractional.some((it) => it.step === step));
  const handingOn = fractional.filter(({ step }) => step.handsOn);
  const chosen = measured.length > 0 ? measured : handingOn.length <= MOST_GUESSES ? handingOn : [];
  const least = MATTERS * totalWeight(chosen);
  return sharing(
    chosen.filter(({ weight }) => weight >= least),
    bytes,
  );
}

/** The places in a function that make its bytes, the likeliest first. */
export function allocatingSites(evidence: Evidence): FoundSite[] {
  const { outline, bytes, sizes } = evidence;
  const makers = new Set(
    outline.steps.flatMap(({ sites }) => sites.flatMap(({ makes, callee }) => (makes && callee) || [])),
  );
  // `Math.random` boxes what it returns, and `splice` may return an array of that size.
  const isBoxed = ({ size, builtin }: Weighted): boolean => sizes.isBoxed(size) && !makers.has(builtin ?? '');
  const [boxed, objects] = [bytes.filter(isBoxed), bytes.filter((it) => !isBoxed(it))];
  const matters = (part: Weighted[]): boolean => totalWeight(part) > MATTERS * totalWeight(bytes);
  const found = [
    ...(matters(objects) ? objectSites(evidence, objects) : []),
    ...(matters(boxed) ? boxingSites(evidence, totalWeight(boxed)) : []),
  ];
  return largestFirst(found, ({ weight }) => weight);
}
