import { functionKey, scaled, stackKey, totalWeight, type Weighted } from './stacks.js';

/** Evidence is noisy, so half of what a function's bytes would suggest is enough to account for all of them. */
const ENOUGH_EVIDENCE = 0.5;

/** Groups evidence by the sampled stack that it ran in: its own, less the functions that were inlined. */
function bySampledStack(sampled: Weighted[], evidence: Weighted[]): Map<string, Weighted[]> {
  const known = new Set<string>();
  for (const { stack } of sampled) {
    let key = '';
    for (const it of stack) {
      key += functionKey(it);
      known.add(key);
    }
  }
  const groups = new Map<string, Weighted[]>();
  for (const item of evidence) {
    const key = item.stack.map(functionKey).reduce((path, next) => (known.has(path + next) ? path + next : path), '');
    if (key) groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return groups;
}

/**
 * The heap sampler books an inlined function's bytes to the function that it was inlined into. This shares each
 * stack's bytes out again, in the proportions of `evidence`, whose stacks are whole. The total stays the same, and
 * bytes with no evidence stay where they were.
 */
export function undoInlining(sampled: Weighted[], evidence: Weighted[]): Weighted[] {
  const groups = bySampledStack(sampled, evidence);
  const keys = sampled.map(({ stack }) => stackKey(stack));
  const evidencePerByte = totalWeight([...groups.values()].flat()) / totalWeight(sampled);
  return sampled.flatMap((item, index) => {
    const key = keys[index];
    if (!key) return [item];
    const enough = ENOUGH_EVIDENCE * evidencePerByte * item.weight;
    const own = groups.get(key) ?? [];
    const witnesses = totalWeight(own) >= enough ? own : [...own, ...inlinedLater(key)];
    const found = totalWeight(witnesses);
    if (found === 0) return [item];
    const explained = Math.min(1, found / enough);
    const rest = explained < 1 ? scaled([item], 1 - explained) : [];
    return [...scaled(witnesses, (item.weight * explained) / found), ...rest];
  });

  /** A callee that V8 inlined partway through has a stack of its own, with more evidence than its bytes explain. */
  function inlinedLater(callerKey: string): Weighted[] {
    return [...groups].flatMap(([key, group]) => {
      if (key === callerKey || !key.startsWith(callerKey)) return [];
      const found = totalWeight(group);
      const expected = evidencePerByte * (sampled[keys.indexOf(key)]?.weight ?? 0);
      return found > 1.25 * expected ? scaled(group, 1 - expected / found) : [];
    });
  }
}
