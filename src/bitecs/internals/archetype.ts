import type { ComponentRef } from 'bitecs';
import { NONE } from '../../core/numbers.js';
import { ROW_ABSENT } from '../../core/pool/rows.js';
import { padTo } from './arrays.js';
import { isPlain } from './component-kinds.js';
import type { Host } from './host.js';
import type { TrackedQuery } from './tracked-query.js';

/**
 * What adding a list of components does to a world, worked out once. It adds and removes entities by writing the
 * outcome straight into bitECS's tables, and declines whenever an observer or a relation could tell the difference.
 */
export class Archetype {
  /** False if a component is more than a bit, so that each entity goes through bitECS. */
  readonly isPlain: boolean;
  private readonly single = new Int32Array(1);
  private revision = NONE;
  private addsSilently = false;
  private removesSilently = false;
  /** The tables below have room for the ids up to here. */
  private idCount = 0;
  private maskTables: number[][] = [];
  private maskBits: number[] = [];
  private matching: TrackedQuery[] = [];
  // The arrays of most of those, side by side, so that the hot loops call nothing.
  private denses: number[][] = [];
  private sparses: number[][] = [];
  /** The rest: `asBuffer` queries, and those without terms. */
  private indirect: TrackedQuery[] = [];

  constructor(
    private readonly host: Host,
    private readonly components: readonly ComponentRef[],
  ) {
    this.isPlain = components.every(isPlain);
    this.plan();
  }

  /** Brings a parked entity to life, or returns false. Its id must be older than the last `refresh`. */
  tryAdd(eid: number): boolean {
    if (this.revision !== this.host.queries.revision) this.refresh();
    if (!this.addsSilently) return false;
    const { maskTables, maskBits, denses, sparses } = this;
    const { ids, context } = this.host;
    ids.revive(eid);
    for (let at = 0; at < maskTables.length; at++) maskTables[at][eid] = maskBits[at];
    // The id may still be in a query, if bitECS has not yet committed its last removal.
    if (this.indirect.length > 0 || context.dirtyQueries.size > 0) this.addThroughQueries(eid);
    else for (let at = 0; at < denses.length; at++) sparses[at][eid] = denses[at].push(eid) - 1;
    return true;
  }

  /** Whether no observer would hear of an untouched entity's removal. */
  get isUnheard(): boolean {
    this.refresh();
    return this.removesSilently;
  }

  /** Parks the untouched entities `eids[from..to]`, as `removeEntity` and a commit would. None may be uncommitted. */
  remove(eids: Int32Array, from: number, to: number): void {
    const { denses, sparses, indirect } = this;
    this.park(eids, from, to);
    for (let at = 0; at < denses.length; at++) {
      const dense = denses[at];
      const sparse = sparses[at];
      for (let place = from; place < to; place++) {
        const eid = eids[place];
        const gap = sparse[eid];
        if (gap >= dense.length || dense[gap] !== eid) continue;
        const last = dense.pop() as number;
        if (last === eid) continue;
        dense[gap] = last;
        sparse[last] = gap;
      }
    }
    for (let at = 0; at < indirect.length; at++) {
      for (let place = from; place < to; place++) indirect[at].query.remove(eids[place]);
    }
  }

  /** Parks an untouched entity, as `removeEntity` would: it leaves its queries at the next commit. */
  dismiss(eid: number): void {
    const { matching, single } = this;
    const { queries } = this.host;
    single[0] = eid;
    this.park(single, 0, 1);
    for (let at = 0; at < matching.length; at++) queries.dismiss(matching[at].query, eid);
  }

  /** Whether a touched entity is again just as `tryAdd` leaves one. */
  describes(eid: number): boolean {
    const { components, queries } = this.host;
    const held = components.setOf(eid);
    if (!this.isPlain || held?.size !== this.components.length) return false;
    if (components.isRelated(eid)) return false;
    let at = 0;
    for (const component of held) if (component !== this.components[at++]) return false;
    // A prefab's queries are not kept up to date, and neither are those after an observer that throws.
    const masks = this.host.context.entityMasks;
    for (at = 0; at < queries.all.length; at++) {
      const tracked = queries.all[at];
      if (tracked.isSaved && !tracked.isTermless && tracked.keeps(eid) !== tracked.admits(masks, eid)) return false;
    }
    return true;
  }

  /** Starts a restore: clears the masks that untouched entities use, for every id. */
  clearMasks(): void {
    this.refresh();
    const { maskTables, idCount } = this;
    for (let at = 0; at < maskTables.length; at++) {
      const masks = maskTables[at];
      for (let eid = 1; eid <= idCount; eid++) masks[eid] = 0;
    }
  }

  /** Sets the masks of the untouched entities among the rows `from..to`. */
  restoreMasks(rowStates: Uint8Array, from: number, to: number): void {
    this.refresh();
    const { components } = this.host;
    const anyTouched = components.touchedCount > 0;
    for (let at = 0; at < this.maskTables.length; at++) {
      const masks = this.maskTables[at];
      const bits = this.maskBits[at];
      for (let eid = from; eid < to; eid++) {
        if (rowStates[eid] !== ROW_ABSENT && !(anyTouched && components.setOf(eid))) masks[eid] = bits;
      }
    }
  }

  /** Catches up with the world's queries, observers and ids. */
  refresh(): void {
    const { ids, queries } = this.host;
    if (this.revision !== queries.revision) this.plan();
    else if (this.idCount === ids.count) return;
    this.idCount = ids.count;
    for (let at = 0; at < this.maskTables.length; at++) padTo(this.maskTables[at], ids.count + 1, 0);
    for (let at = 0; at < this.sparses.length; at++) padTo(this.sparses[at], ids.count + 1, 0);
  }

  private park(eids: Int32Array, from: number, to: number): void {
    this.host.ids.park(eids, from, to);
    for (let at = 0; at < this.maskTables.length; at++) {
      const masks = this.maskTables[at];
      for (let place = from; place < to; place++) masks[eids[place]] = 0;
    }
  }

  private addThroughQueries(eid: number): void {
    const { matching } = this;
    for (let at = 0; at < matching.length; at++) {
      if (matching[at].isTermless) continue;
      matching[at].query.toRemove.remove(eid);
      matching[at].query.add(eid);
    }
  }

  private plan(): void {
    const { context, components, queries } = this.host;
    this.addsSilently = this.removesSilently = this.isPlain;
    if (this.isPlain) {
      // The masks of an entity 0 after `addEntity`, and after each `addComponent`.
      const stages: number[][][] = [[]];
      let masks = stages[0];
      for (const component of this.components) {
        const { generationId, bitflag } = components.dataOf(component);
        masks = masks.slice();
        masks[generationId] = [masks[generationId]?.[0] | bitflag];
        stages.push(masks);
      }
      this.maskTables = context.entityMasks.filter((_, generation) => masks[generation]);
      this.maskBits = masks.flat();
      this.planQueries(stages);
    }
    this.idCount = NONE;
    this.revision = queries.revision;
  }

  private planQueries(stages: number[][][]): void {
    this.matching = [];
    for (const tracked of this.host.queries.all) {
      const stays = tracked.admits(stages[stages.length - 1], 0);
      const heard = tracked.onAdd.isHeard || (tracked.onRemove.isHeard && !stays);
      if (heard && stages.some((masks) => tracked.admits(masks, 0))) this.addsSilently = false;
      if (!stays || tracked.standing === 'removed') continue;
      if (tracked.onRemove.isHeard) this.removesSilently = false;
      this.matching.push(tracked);
    }
    const isDirect = (tracked: TrackedQuery): boolean => !tracked.buffered && !tracked.isTermless;
    const direct = this.matching.filter(isDirect);
    this.indirect = this.matching.filter((tracked) => !isDirect(tracked));
    this.denses = direct.map(({ members }) => members);
    this.sparses = direct.map(({ query }) => query.sparse);
  }
}
