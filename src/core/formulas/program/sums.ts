// Most loops only add to their variables. `mask ? sum + term : sum` takes about twice the work of `sum + (mask & term)`.

import { and, apply, type Node } from './graph.js';

const NEGATIVE_ZERO = 1 << 31;
const SUMS: Node['kind'][] = ['add', 'subtract', 'addIntegers', 'subtractIntegers'];

/** `next` with masked terms, if it is nothing but terms that are added to `carried`. */
export function withMaskedTerms(carried: Node, next: Node): Node {
  const terms: [kind: Node['kind'], mask: Node, term: Node][] = [];
  for (let rest = next; rest !== carried; ) {
    const [mask, sum, old] = rest.operands;
    if (rest.kind !== 'select' || !SUMS.includes(sum.kind) || sum.operands[0] !== old) return next;
    terms.unshift([sum.kind, mask, sum.operands[1]]);
    rest = old;
  }
  // Adding 0 would change -0, and subtracting it changes nothing. A sum that starts as another number never becomes -0.
  const [first] = carried.operands;
  const mayBeNegativeZero = first.kind !== 'constant' || first.detail === NEGATIVE_ZERO;
  return terms.reduce((sum, [kind, mask, term]) => {
    if (kind === 'add' && mayBeNegativeZero) return apply('subtract', sum, and(mask, apply('negate', term)));
    // A true mask is -1.
    if (kind === 'addIntegers' && term.kind === 'constant' && term.detail === 1)
      return apply('subtractIntegers', sum, mask);
    return apply(kind, sum, and(mask, term));
  }, carried);
}
