import type { ComponentRef, InternalWorld, WorldContext } from 'bitecs';
import { padTo } from './arrays.js';
import type { EntityIds } from './entity-ids.js';
import { type ComponentData, ecs, type Query, secondCopy } from './library.js';

export type Zeroer = (eid: number) => void;

export interface ComponentRules {
  /** What clears an entity's data as it gains `component`, if anything. Throws to refuse the component. */
  zeroerOf(component: ComponentRef): Zeroer | undefined;
  /** An entity is becoming a prefab. */
  onPrefab(eid: number): void;
}

/** An entity's components. A prefab is in no query, so its stores are zeroed here. */
class ComponentSet extends Set<ComponentRef> {
  constructor(
    private readonly rules: ComponentRules,
    private readonly eid: number,
    private readonly unheard: ReadonlySet<ComponentRef>,
    components: readonly ComponentRef[],
  ) {
    super();
    for (const component of components) super.add(component);
  }

  override add(component: ComponentRef): this {
    if (component === ecs.Prefab) this.rules.onPrefab(this.eid);
    else if (this.unheard.has(component) && !this.has(ecs.Prefab)) throw secondCopy();
    if (this.has(ecs.Prefab) && !this.has(component)) this.rules.zeroerOf(component)?.(this.eid);
    return super.add(component);
  }
}

const ignore = (): boolean => false;

/** Poses as a component's first query, and so hears of each gain before any observer does. */
const gainListener = ({ generationId, bitflag }: ComponentData, add: Zeroer): Query =>
  ({
    generations: [generationId],
    masks: { [generationId]: bitflag },
    notMasks: {},
    orMasks: {},
    toRemove: { has: ignore, remove: ignore },
    addObservable: { notify: ignore },
    has: ignore,
    add,
  }) as unknown as Query;

/**
 * Which entity has which components. bitECS keeps that twice: as masks, and as a set for each entity. A pooled entity gets
 * its set only once bitECS touches it. Until then it has exactly its pool's components.
 */
export class Components {
  /** How many entities have a set. */
  touchedCount = 0;
  /** By id. A Map would make garbage as ids come and go. */
  private readonly sets: (ComponentSet | undefined)[] = [];
  /**
   * The tags whose queries have not yet heard of a gain. bitECS tells them of every gain but a prefab's, so one that an
   * entity has gained unheard is the `Prefab` of another copy of bitECS. Nothing else differs between two copies.
   */
  private readonly unheard = new Set<ComponentRef>();
  private readonly context: WorldContext;

  constructor(
    private readonly world: InternalWorld,
    private readonly ids: EntityIds,
    private readonly rules: ComponentRules,
  ) {
    this.context = world[ecs.$internal];
  }

  /** Registers `component` if it is new. */
  dataOf(component: ComponentRef): ComponentData {
    return this.context.componentMap.get(component) ?? ecs.registerComponent(this.world, component);
  }

  onRegistered(data: ComponentData): void {
    const zero = this.rules.zeroerOf(data.ref);
    if (zero) data.queries.add(gainListener(data, zero));
    else if (Reflect.ownKeys(data.ref).length === 0) {
      const listener = gainListener(data, () => this.unheard.delete(data.ref) && data.queries.delete(listener));
      this.unheard.add(data.ref);
      data.queries.add(listener);
    }
  }

  /** Undefined unless the entity is touched. */
  setOf(eid: number): ReadonlySet<ComponentRef> | undefined {
    return eid < this.sets.length ? this.sets[eid] : undefined;
  }

  /** Gives a live entity its set, after which only bitECS may remove it. */
  touch(eid: number): ReadonlySet<ComponentRef> | undefined {
    const { ids } = this;
    if (!ids.exists(eid)) return undefined;
    const set = this.setOf(eid);
    if (set) return set;
    const owner = ids.ownerOf(eid);
    // An ordinary entity is touched as it is added.
    if (!owner) ids.births.note(eid);
    return this.begin(eid, owner?.plainComponents ?? []);
  }

  /** Gives an untouched entity a set, and leaves its masks alone. */
  begin(eid: number, components: readonly ComponentRef[]): ComponentSet {
    const set = new ComponentSet(this.rules, eid, this.unheard, components);
    padTo(this.sets, eid + 1, undefined);
    this.sets[eid] = set;
    this.touchedCount++;
    return set;
  }

  /** Drops an entity's set, and leaves its masks alone. */
  forget(eid: number): void {
    if (!this.setOf(eid)) return;
    this.sets[eid] = undefined;
    this.touchedCount--;
  }

  /** Gives components to an entity that has none. No store is zeroed, and no query hears of it. */
  restore(eid: number, components: readonly ComponentRef[]): void {
    this.begin(eid, components);
    for (const component of components) {
      const { generationId, bitflag } = this.dataOf(component);
      this.context.entityMasks[generationId][eid] |= bitflag;
    }
  }

  /** Takes every touched entity's components away, just as silently. */
  wipe(): void {
    for (let eid = 1; this.touchedCount > 0; eid++) {
      if (!this.sets[eid]) continue;
      this.forget(eid);
      for (const masks of this.context.entityMasks) if (masks[eid]) masks[eid] = 0;
    }
  }

  /** One past the highest id that has `component`, or 0. */
  endOfHolders(component: ComponentRef): number {
    const data = this.context.componentMap.get(component);
    if (!data) return 0;
    const masks = this.context.entityMasks[data.generationId];
    let end = masks.length;
    while (end > 0 && (masks[end - 1] & data.bitflag) === 0) end--;
    return end;
  }

  /** Writes the ids below `end` that lack `component` to `gaps`, and returns how many there are. */
  listGaps(component: ComponentRef, end: number, gaps: Int32Array): number {
    if (end === 0) return 0;
    const { generationId, bitflag } = this.dataOf(component);
    const masks = this.context.entityMasks[generationId];
    let count = 0;
    for (let eid = 0; eid < end; eid++) if ((masks[eid] & bitflag) === 0) gaps[count++] = eid;
    return count;
  }

  /** Whether `removeEntity` will look for pairs that point at this entity. */
  isRelated(eid: number): boolean {
    return this.context.entitiesWithRelations.has(eid);
  }

  restoreRelated(words: Int32Array, at: number, count: number): void {
    const related = this.context.entitiesWithRelations;
    if (related.size > 0) related.clear();
    for (let index = at; index < at + count; index++) related.add(words[index]);
  }
}
