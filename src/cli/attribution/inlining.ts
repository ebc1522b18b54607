import { groupBy, largestFirst, sumOf } from '../lists.js';
import { functionKey, type ScriptFunction, stackKey, tally, totalWeight, type Weighted } from '../stacks.js';
import type { Sizes } from './sizes.js';

/** Two passes over the same work agree to within this factor. */
const AGREEMENT = 1.6;
/** Where nothing else can have made them, bytes move to a function up to this many times what it was seen to make. */
const MOST_MOVED = 4;
/** The passes are not exact, so a witness is never quite used up. */
const LEAST_LEFT = 0.05;

export interface Placed extends Weighted {
  /** Functions that were inlined into this one, some of which made these bytes. */
  suspects?: ScriptFunction[];
}

/** What a stack allocated without inlining, and how much of that no real bytes have been matched with. */
interface Witness extends Weighted {
  keys: string[];
  left: number;
}

const leftIn = (witnesses: Witness[]): number => sumOf(witnesses, ({ left }) => left);

/** Whether `full` is `sampled` with the functions that were inlined put back. */
function isExpansion(full: string[], sampled: string[]): boolean {
  let matched = 0;
  for (const key of full) if (key === sampled[matched]) matched++;
  return matched >= sampled.length && full[0] === sampled[0];
}

/** The witnesses that a sample's bytes can have come from. Those that no other sample has claimed will do, if enough. */
function candidatesFor({ stack, builtin, weight }: Weighted, witnesses: Witness[]): Witness[] {
  const keys = stack.map(functionKey);
  // A built-in can be inlined too, so a sample that names none may match a witness that does.
  const all = witnesses.filter((it) => (!builtin || it.builtin === builtin) && isExpansion(it.keys, keys));
  const unclaimed = all.filter((it) => it.left === it.weight);
  return Math.abs(Math.log(leftIn(unclaimed) / weight)) <= Math.log(AGREEMENT) ? unclaimed : all;
}

/** Shares a sample's bytes among witnesses, up to `most` times what they were seen to make. */
function move(sample: Weighted, to: Witness[], most: number): Placed[] {
  const seen = leftIn(to);
  const moved = Math.min(sample.weight, most * totalWeight(to));
  const parts = to.map((witness): Placed => {
    const weight = (moved * witness.left) / seen;
    witness.left = Math.max(LEAST_LEFT * witness.weight, witness.left - weight);
    return { stack: witness.stack, builtin: witness.builtin, size: witness.size, weight };
  });
  return moved < sample.weight ? [...parts, { ...sample, weight: sample.weight - moved }] : parts;
}

/**
 * The heap sampler books an inlined function's bytes to the function that it was inlined into. This moves them to where
 * a pass without inlining saw objects of the same size being made. That pass also makes objects that inlining would
 * have removed, so where it saw too much, `slowed` decides: the places that sampling slowed in the real page. Bytes
 * with no clear maker stay where they were. The total does not change.
 */
export function undoInlining(real: Weighted[], uninlined: Weighted[], slowed: Weighted[], sizes: Sizes): Placed[] {
  // Strings and arrays come in every size, so all that is not small is one class.
  const classed = (items: Weighted[]): Weighted[] => [
    ...tally(items.map((it) => ({ ...it, size: sizes.isSmall(it.size) ? it.size : undefined }))).values(),
  ];
  const witnesses = classed(uninlined).map(
    (it): Witness => ({ ...it, keys: it.stack.map(functionKey), left: it.weight }),
  );
  const bySize = groupBy(witnesses, ({ size }) => size);
  const unboxed = witnesses.filter(({ size }) => !sizes.isBoxed(size));
  const slowedStacks = new Set(slowed.map(({ stack }) => stackKey(stack)));

  // A function that was inlined for only part of the pass has bytes on its own stack too, and those are surest.
  const surestFirst = largestFirst(classed(real), ({ stack, builtin }) => stack.length + (builtin ? 0.5 : 0));
  return surestFirst.flatMap((sample): Placed[] => {
    if (sample.stack.length === 0) return [sample];
    const sameSize = candidatesFor(sample, bySize.get(sample.size) ?? []);
    // V8 may join neighbouring objects into one of another size in only one of the passes.
    const isJoined = MOST_MOVED * totalWeight(sameSize) < sample.weight && !sizes.isBoxed(sample.size);
    const candidates = isJoined ? candidatesFor(sample, unboxed) : sameSize;
    const hasOneMaker = !isJoined && new Set(sameSize.map(({ keys }) => keys.at(-1))).size === 1;
    if (hasOneMaker || leftIn(candidates) <= AGREEMENT * sample.weight) return move(sample, candidates, MOST_MOVED);

    const inlined = candidates.filter(({ stack }) => stack.length > sample.stack.length);
    const confirmed = inlined.filter(({ stack }) => slowedStacks.has(stackKey(stack)));
    if (confirmed.length > 0) return move(sample, confirmed, AGREEMENT);
    if (isJoined) return [sample];
    const likely = largestFirst(inlined, ({ left }) => left).filter(({ left }) => left > sample.weight / 10);
    return [{ ...sample, suspects: likely.flatMap(({ stack }) => stack.slice(-1)) }];
  });
}
