import type { ComponentRef, World } from 'bitecs';
import { ecs } from './library.js';

const $relation = Symbol.for('bitecs-relation');
const $pairTarget = Symbol.for('bitecs-pairTarget');
const $relationData = Symbol.for('bitecs-relationData');

export type TargetRemoved = (world: World, subject: number, target: number) => void;

interface RelationData {
  pairsMap: Map<unknown, ComponentRef>;
  onTargetRemoved?: TargetRemoved;
}

/** `addComponent` takes an object with one of these keys for the result of `set()`. */
export const SETTER_KEYS = ['component', 'data'];

/** A pair's relation, or undefined for another component. */
export const relationOf = (component: ComponentRef): ComponentRef | undefined => component[$relation];

export const targetOf = (pair: ComponentRef): unknown => pair[$pairTarget];

export const isEntityId = (target: unknown): target is number =>
  typeof target === 'number' && target > 0 && (target | 0) === target;

export const isRelation = (value: unknown): boolean => $relationData in Object(value);

export const relationDataOf = (component: ComponentRef): RelationData | undefined =>
  component[$relation]?.[$relationData];

/** Whether `relation(target)` gives this very component. */
export const isCurrentPair = (component: ComponentRef): boolean =>
  relationDataOf(component)?.pairsMap.get(targetOf(component)) === component;

/** Adding it only sets a bit: it is no relation pair, `set()` wrapper or `Prefab`. */
export const isPlain = (component: ComponentRef): boolean =>
  component !== ecs.Prefab && !relationOf(component) && !SETTER_KEYS.some((key) => key in component);

/** The component itself, if `component` is a `set()` wrapper. */
export const unwrap = (component: ComponentRef): ComponentRef =>
  'component' in component ? component.component : component;

/** bitECS's own components and relations, by their names. */
export const builtIns = (): Record<string, object> => ({ Prefab: ecs.Prefab, IsA: ecs.IsA, Wildcard: ecs.Wildcard });

/** Makes `addComponent` call `refuse` before it changes anything. If it is a pair, its relation makes a new one. */
export function forbidComponent(component: object, refuse: () => void): void {
  Object.defineProperty(component, 'component', { get: refuse });
  if (isCurrentPair(component)) relationDataOf(component)?.pairsMap.delete(targetOf(component));
}
