import type { ComponentRef, QueryTerm } from 'bitecs';
import { ecs } from './library.js';

const $opType = Symbol.for('bitecs-opType');
const $opTerms = Symbol.for('bitecs-opTerms');
const $hierarchyType = Symbol.for('bitecs-hierarchyType');

export const OPERATORS = ['And', 'Or', 'Not'] as const;
export type Operator = (typeof OPERATORS)[number];

export const isHierarchyTerm = (term: QueryTerm): boolean => $hierarchyType in term;

/** Undefined for a component. */
export const operatorOf = (term: QueryTerm): Operator | undefined => term[$opType];

export const operandsOf = (term: QueryTerm): QueryTerm[] => term[$opTerms];

export const combine = (operator: Operator, operands: QueryTerm[]): QueryTerm => ecs[operator](...operands);

/** The key under which bitECS lists a query. `idOf` gives a component's number in the world. */
export function hashOf(terms: readonly QueryTerm[], idOf: (component: ComponentRef) => number): string {
  const spell = (term: QueryTerm): string =>
    operatorOf(term) ? `${term[$opType].toLowerCase()}(${operandsOf(term).map(spell).sort()})` : `${idOf(term)}`;
  return terms.map(spell).sort().join('-');
}

/**
 * The terms behind a hash, which are all that bitECS keeps of their grouping. `components` are the query's, in the order
 * in which the game wrote them, and the result follows that: the hash's own order depends on what else was registered.
 */
export function termsOf(
  hash: string,
  components: readonly ComponentRef[],
  idOf: (component: ComponentRef) => number,
): QueryTerm[] {
  const ids = components.map(idOf);
  const tokens = (hash.match(/\w+|\)/g) ?? []).reverse();
  const readGroup = (): [key: string, terms: QueryTerm[]] => {
    const read: [key: string, term: QueryTerm][] = [];
    for (let token = tokens.pop(); token && token !== ')'; token = tokens.pop()) {
      const position = ids.indexOf(Number(token));
      if (position >= 0) read.push([String.fromCharCode(position), components[position]]);
      else {
        const [key, operands] = readGroup();
        read.push([key + token, combine(OPERATORS.find((name) => name.toLowerCase() === token) ?? 'And', operands)]);
      }
    }
    read.sort(([first], [second]) => (first < second ? -1 : Number(first > second)));
    return [read.map(([key]) => key).join(''), read.map(([, term]) => term)];
  };
  return readGroup()[1];
}

/** The components that `terms` mention. */
export const componentsIn = (terms: readonly QueryTerm[]): ComponentRef[] =>
  terms.flatMap((term) => (operatorOf(term) ? componentsIn(operandsOf(term)) : [term]));
