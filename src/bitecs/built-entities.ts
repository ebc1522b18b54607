import type { ComponentRef } from 'bitecs';
import { ecs } from './internals/library.js';
import type { Names } from './names.js';

/** The entities that a level is built with, and that have exactly these components. */
export interface EntityKind {
  readonly components: readonly ComponentRef[];
  readonly count: number;
  /** The id of one of them. */
  readonly eid: number;
}

/** Merges the kinds that have the same named components, and keys them by those names. Bytes can hold no others. */
export function groupKinds(kinds: Iterable<EntityKind>, names: Names): Map<string, EntityKind> {
  const groups = new Map<string, EntityKind>();
  for (const { components: all, count, eid } of kinds) {
    const components = [...new Set(all)].filter((component) => names.nameOf(component) !== undefined);
    const key = components
      .map((component) => JSON.stringify(names.nameOf(component)))
      .sort()
      .join(', ');
    if (key) groups.set(key, { components, count: count + (groups.get(key)?.count ?? 0), eid });
  }
  return groups;
}

/** What the ordinary entities had when the level was built. It tells a load that an update has reordered them. */
export class BuiltEntities {
  private readonly byId = new Map<number, EntityKind>();
  private grouped: EntityKind[] | undefined = undefined;
  private namesRevision = 0;

  constructor(private readonly names: Names) {}

  /** Makes no garbage, unless an entity or a name has changed. */
  get kinds(): readonly EntityKind[] {
    const { names } = this;
    if (this.namesRevision !== names.revision) this.grouped = undefined;
    this.namesRevision = names.revision;
    this.grouped ??= [...groupKinds(this.byId.values(), names).values()];
    return this.grouped;
  }

  note(eid: number, components: readonly ComponentRef[]): void {
    if (components.includes(ecs.Prefab)) this.byId.delete(eid);
    else this.byId.set(eid, { components, count: 1, eid });
    this.grouped = undefined;
  }
}
