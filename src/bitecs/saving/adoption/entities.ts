import type { ComponentRef } from 'bitecs';
import { NONE } from '../../../core/numbers.js';
import { HANDLE_FIELDS } from '../../../core/pool/handle-save.js';
import { ArrayCursor, areHandlesSound } from '../../../core/snapshots/parts/soundness.js';
import { ecs } from '../../internals/library.js';
import type { WorldPool } from '../../world-state.js';
import { UnknownSymbol } from '../decoder.js';
import { BUILT_PREFABS, COMPONENT_FIELDS, ID_FIELDS, POOL_FIELDS, poolField } from '../layout.js';
import type { Intake } from './intake.js';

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
  /** By id. */
  private readonly roles: Uint8Array;
  /** The components of the entities that do not simply have their pool's. */
  private readonly held = new Map<number, ComponentRef[]>();

  constructor(private readonly intake: Intake) {
    this.roles = new Uint8Array(intake.idCount + 1);
    this.adoptIds();
    this.readComponents();
    for (const pool of intake.world.pools) this.adoptPool(pool);
    this.adoptComponents();
    this.adoptPrefabs();
  }

  isParked(eid: number): boolean {
    return this.roles[eid] === PARKED;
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
    for (const eid of intake.keep(ID_FIELDS.entities, Int32Array)) this.recast(eid, UNSEEN, LIVE);
    for (const eid of intake.keep(ID_FIELDS.listing, Int32Array)) this.recast(eid, LIVE, LISTED);
    for (const eid of intake.keep(ID_FIELDS.free, Int32Array)) this.recast(eid, UNSEEN, FREE);
    intake.require(!this.roles.includes(LIVE));
  }

  private readComponents(): void {
    const { intake } = this;
    const decoder = intake.decode(COMPONENT_FIELDS.components);
    for (const [eid, count] of intake.take(COMPONENT_FIELDS.counts, Int32Array).entries()) {
      if (count === 0) continue;
      intake.require(count > 0 && this.roles[eid] === LISTED);
      this.held.set(eid, decoder.components(count - 1));
    }
    intake.require(decoder.isDone);
  }

  private adoptPool(pool: WorldPool): void {
    const { intake } = this;
    const ids = intake.keep(poolField(pool, POOL_FIELDS.ids), Int32Array);
    const kills = intake.keep(poolField(pool, POOL_FIELDS.kills), Int32Array);
    if (ids.length > pool.capacity) {
      throw intake.misfit(
        `${pool.label} has used ${ids.length} ids in them, and its capacity is ${pool.capacity}. Raise it`,
      );
    }
    const live = new Set(ids.filter((eid) => this.roles[eid] === LISTED));
    for (const eid of ids) {
      if (live.has(eid)) this.recast(eid, LISTED, POOLED);
      else this.recast(eid, UNSEEN, PARKED);
    }
    intake.require(new Set(kills).size === kills.length && kills.every((eid) => live.has(eid)));
    this.adoptPoolComponents(pool, [...live]);

    const handleArrays = HANDLE_FIELDS.map(({ name }) => intake.keep(poolField(pool, name), Int32Array));
    intake.require(areHandlesSound(new ArrayCursor(handleArrays), pool.slots.handles, ids.length));
    intake.require(handleArrays[0].every((handle, slot) => handle === 0 || live.has(ids[slot])));
  }

  /** Its entities keep the components that it had, and gain those that it has been given since. */
  private adoptPoolComponents(pool: WorldPool, entities: readonly number[]): void {
    const { intake } = this;
    const { plainComponents, archetype } = pool;
    const field = poolField(pool, POOL_FIELDS.components);
    const decoder = intake.decode(field);
    const older = new Set(decoder.rest(() => decoder.component()));
    const added = plainComponents.filter((component) => !older.has(component));
    const lost = [...older].filter((component) => !plainComponents.includes(component));
    for (const eid of entities) {
      const held = this.held.get(eid) ?? (lost.length > 0 || !archetype.isPlain ? older : undefined);
      if (held) this.held.set(eid, [...held, ...added]);
    }
    if (entities.length > 0) for (const component of added) this.gained.add(component);
    intake.encoder.components(plainComponents);
    intake.flush(field);
  }

  private adoptComponents(): void {
    const { intake } = this;
    const entities = [...this.held.keys()].sort((first, second) => first - second);
    const counts = new Int32Array((entities.at(-1) ?? NONE) + 1);
    for (const eid of entities) {
      const components = [...new Set(this.held.get(eid))];
      const unknown = components.find((component) => component instanceof UnknownSymbol);
      if (unknown) {
        throw intake.misfit(`entity ${eid} has "${unknown.name}", which is no store and no name of nameComponents()`);
      }
      counts[eid] = components.length + 1;
      intake.encoder.components(components);
    }
    intake.adopted.set(COMPONENT_FIELDS.counts, counts);
    intake.flush(COMPONENT_FIELDS.components);
    intake.require(intake.keep(COMPONENT_FIELDS.related, Int32Array).every((eid) => eid > 0 && eid <= intake.idCount));
  }

  /** No query finds a prefab, so the game holds its id in a variable, which a restore cannot put right. */
  private adoptPrefabs(): void {
    const { intake } = this;
    const saved = new Set(intake.keep(BUILT_PREFABS, Int32Array));
    const added = intake.world.builtPrefabs.find((eid) => !saved.has(eid) && !this.held.get(eid)?.includes(ecs.Prefab));
    if (added === undefined) return;
    throw intake.misfit(
      `the level has a prefab with the id ${added}, and the saved one did not. Make new prefabs after restore()`,
    );
  }
}
