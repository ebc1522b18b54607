import type { ComponentRef } from 'bitecs';
import { NONE } from '../../../core/numbers.js';
import { isBetween } from '../../../core/pool/handle-sequence.js';
import { upgradeHandles } from '../../../core/snapshots/bytes/format-1.js';
import { remedy } from '../../../core/snapshots/changes.js';
import { SnapshotError } from '../../../core/snapshots/errors.js';
import { HANDLE_CURSOR, HANDLE_FIELDS } from '../../../core/snapshots/parts/handle-fields.js';
import { ArrayCursor, areHandlesSound } from '../../../core/snapshots/parts/soundness.js';
import { describe } from '../../../core/snapshots/tables.js';
import { ecs } from '../../internals/library.js';
import type { WorldPool } from '../../world-state.js';
import { isDropped, UnknownSymbol } from '../decoder.js';
import { COMPONENT_FIELDS, ID_FIELDS, POOL_FIELDS, poolField, poolKeyOf } from '../layout.js';
import type { Intake } from './intake.js';
import { matchPools, type SavedPool } from './pools.js';

// What an id has turned out to be. One that is still `LISTED` at the end is an ordinary entity.
const UNSEEN = 0;
const LIVE = 1;
const LISTED = 2;
const POOLED = 3;
const PARKED = 4;
const FREE = 5;

/** Adopts a file's ids, pools and components. */
export class SavedEntities {
  /** Components that a pool's entities gain, because the pool has them now. */
  readonly gained = new Set<ComponentRef>();
  /** The ids of pools that are gone, which are free now. */
  readonly removed = new Set<number>();
  /** By id. */
  private readonly roles: Uint8Array;
  /** The components of the entities that do not simply have their pool's. */
  private readonly held = new Map<number, ComponentRef[]>();

  constructor(private readonly intake: Intake) {
    this.roles = new Uint8Array(intake.idCount + 1);
    this.adoptIds();
    this.readComponents();
    const { matches, removed } = matchPools(intake, (eid) => this.roles[eid] === LISTED);
    for (const pool of intake.world.pools) this.adoptPool(pool, matches.get(pool));
    for (const pool of removed) this.removePool(pool);
    this.adoptComponents();
  }

  isParked(eid: number): boolean {
    return this.roles[eid] === PARKED;
  }

  isPrefab(eid: number): boolean {
    return this.held.get(eid)?.includes(ecs.Prefab) ?? false;
  }

  /** Throws unless every id is accounted for, and the world has room for them beside its pools. */
  requireAllPlaced(): void {
    const { intake, roles } = this;
    const { maxEntities, pools } = intake.world;
    intake.require(!roles.includes(UNSEEN, 1));
    intake.require(roles.every((role, eid) => role !== LISTED || this.held.has(eid)));
    const ordinaryCount = roles.filter((role) => role === LISTED).length;
    const needed = pools.reduce((sum, { capacity }) => sum + capacity, ordinaryCount);
    if (needed <= maxEntities) return;
    throw intake.misfit(
      `their ordinary entities and the pools' capacities make ${needed}, and maxEntities is ${maxEntities}. Raise it`,
    );
  }

  private recast(eid: number, from: number, to: number): void {
    this.intake.require(eid > 0 && this.roles[eid] === from);
    this.roles[eid] = to;
  }

  private adoptIds(): void {
    const { intake } = this;
    for (const eid of intake.keep(ID_FIELDS.entities)) this.recast(eid, UNSEEN, LIVE);
    for (const eid of intake.keep(ID_FIELDS.listing)) this.recast(eid, LIVE, LISTED);
    for (const eid of intake.keep(ID_FIELDS.free)) this.recast(eid, UNSEEN, FREE);
    intake.require(!this.roles.includes(LIVE));
  }

  private readComponents(): void {
    const { intake } = this;
    const decoder = intake.decode(COMPONENT_FIELDS.components);
    for (const [eid, count] of intake.take(COMPONENT_FIELDS.counts).entries()) {
      if (count === 0) continue;
      intake.require(count > 0 && this.roles[eid] === LISTED);
      this.held.set(eid, decoder.components(count - 1));
    }
    intake.require(decoder.isDone);
  }

  private adoptPool(pool: WorldPool, saved: SavedPool | undefined): void {
    const { intake } = this;
    if (!saved) {
      this.adoptNewPool(pool);
      return;
    }
    const { key, ids } = saved;
    if (ids.length > pool.capacity) {
      throw intake.misfit(
        `${pool.label} has used ${ids.length} ids in them, and its capacity is ${pool.capacity}. Raise it`,
      );
    }
    const live = this.claimIds(ids);
    this.adoptPoolComponents(pool, saved.components, [...live]);
    if (intake.load.version === 1) upgradeHandles(intake.left, ids.length, (field) => poolField(key, field));
    const [kills, ...handleArrays] = [POOL_FIELDS.kills, ...HANDLE_FIELDS.map(({ name }) => name)].map((field) => {
      const values = intake.take(poolField(key, field));
      intake.adopted.set(poolField(pool.key, field), values);
      return values;
    });
    intake.adopted.set(poolField(pool.key, POOL_FIELDS.ids), ids);
    intake.require(new Set(kills).size === kills.length && kills.every((eid) => live.has(eid)));
    intake.require(areHandlesSound(new ArrayCursor(handleArrays), ids.length, (slot) => !live.has(ids[slot])));
  }

  /** Gives a pool's ids their roles, and returns the live ones. */
  private claimIds(ids: Int32Array): Set<number> {
    const live = new Set(ids.filter((eid) => this.roles[eid] === LISTED));
    for (const eid of ids) {
      if (live.has(eid)) this.recast(eid, LISTED, POOLED);
      else this.recast(eid, UNSEEN, PARKED);
    }
    return live;
  }

  /** Its entities cannot stay, because their ids may be saved entities'. It goes on with its own handles. */
  private adoptNewPool(pool: WorldPool): void {
    const { intake } = this;
    const { handles, ids } = pool.slots;
    const [from, to] = handles.built;
    if (ids.some((eid) => pool.slots.isAlive(eid) && isBetween(from, handles.byRow[pool.slots.slotOf(eid)], to))) {
      throw intake.misfit(
        `they lack ${pool.label}, which had entities before its first tick ended. Spawn those after restore(), or use a Pool`,
      );
    }
    this.adoptPoolComponents(pool, new Set(), []);
    intake.adopted.set(poolField(pool.key, HANDLE_CURSOR), handles.sequence.words.slice(0, 2));
  }

  /** Frees its ids, which ends its entities. */
  private removePool(pool: SavedPool): void {
    const { intake, removed } = this;
    const related = intake.left.get(COMPONENT_FIELDS.related);
    const live = this.claimIds(pool.ids);
    if (related?.some((eid) => live.has(eid))) {
      throw intake.misfit(
        `${describe(pool)} cannot be dropped, since its entities are in relations. Load it, and clear() it`,
      );
    }
    for (const eid of pool.ids) {
      removed.add(eid);
      this.held.delete(eid);
      this.roles[eid] = FREE;
    }
    const listed = (field: string): Int32Array => intake.adopted.get(field) as Int32Array;
    for (const field of [ID_FIELDS.entities, ID_FIELDS.listing]) {
      intake.adopted.set(
        field,
        listed(field).filter((eid) => !live.has(eid)),
      );
    }
    intake.adopted.set(ID_FIELDS.free, Int32Array.from([...listed(ID_FIELDS.free), ...pool.ids]));
    for (const field of intake.fieldsLeft) if (poolKeyOf(field) === pool.key) intake.take(field);
  }

  /** Its entities keep the `older` components that it had, and gain those that it has been given since. */
  private adoptPoolComponents(pool: WorldPool, older: ReadonlySet<ComponentRef>, entities: readonly number[]): void {
    const { intake } = this;
    const { plainComponents, archetype } = pool;
    const added = plainComponents.filter((component) => !older.has(component));
    const lost = [...older].filter((component) => !plainComponents.includes(component));
    for (const eid of entities) {
      const held = this.held.get(eid) ?? (lost.length > 0 || !archetype.isPlain ? older : undefined);
      if (held) this.held.set(eid, [...held, ...added]);
    }
    if (entities.length > 0) for (const component of added) this.gained.add(component);
    intake.encoder.components(plainComponents);
    intake.flush(poolField(pool.key, POOL_FIELDS.components));
  }

  private adoptComponents(): void {
    const { intake } = this;
    const entities = [...this.held.keys()].sort((first, second) => first - second);
    const counts = new Int32Array((entities.at(-1) ?? NONE) + 1);
    for (const eid of entities) {
      const components = [...new Set(this.held.get(eid))].filter((component) => !isDropped(component));
      const unknown = components.find((component) => component instanceof UnknownSymbol);
      if (unknown) {
        throw this.noSuchComponent(eid, unknown);
      }
      counts[eid] = components.length + 1;
      intake.encoder.components(components);
    }
    intake.adopted.set(COMPONENT_FIELDS.counts, counts);
    intake.flush(COMPONENT_FIELDS.components);
    intake.require(intake.keep(COMPONENT_FIELDS.related).every((eid) => eid > 0 && eid <= intake.idCount));
  }

  private noSuchComponent(eid: number, { table, isInPair }: UnknownSymbol): SnapshotError {
    const { world, load } = this.intake;
    const cause = `entity ${eid} has "${table.name}", which is no store and no name of nameComponents()`;
    const advice = load.changes.drops(table)
      ? 'A relation or a target cannot be dropped: load it, and remove its pairs.'
      : remedy(table, undefined, [], !isInPair);
    return new SnapshotError(`The bytes do not fit ${world.label}: ${cause}. ${advice}`);
  }
}
