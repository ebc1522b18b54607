import type { ComponentRef } from 'bitecs';
import type { SavedArrays } from '../../core/arena/saveable.js';
import { NONE } from '../../core/numbers.js';
import { areHandlesSound, HANDLE_FIELDS } from '../../core/pool/handle-save.js';
import { impossibleState, SnapshotError } from '../../core/snapshots/errors.js';
import { type ArrayType, type TypedArray, typeOf } from '../../core/typed-arrays.js';
import { componentsIn } from '../internals/terms.js';
import type { QueryShape } from '../internals/tracked-query.js';
import type { WorldPool, WorldState } from '../world-state.js';
import { Decoder, UnknownSymbol } from './decoder.js';
import { Encoder, type Symbols } from './encoder.js';
import {
  COMPONENT_FIELDS,
  columnField,
  ID_FIELDS,
  isPoolSetting,
  POOL_FIELDS,
  poolField,
  QUERY_FIELDS,
  symbolField,
  symbolNameOf,
} from './layout.js';

// Each query and each depth of a hierarchy costs kilobytes, so a small file must not ask for very many.
const SPARE_RECORDS = 4096;
const RECORDS_PER_ID = 8;

// What an id has turned out to be.
const UNSEEN = 0;
const LIVE = 1;
const LISTED = 2;
const POOLED = 3;
const PARKED = 4;
const FREE = 5;

interface SavedQuery {
  shape: QueryShape;
  members: number[];
  leaving: number[];
}

const unknownAmong = (components: readonly ComponentRef[]): UnknownSymbol | undefined =>
  components.find((component) => component instanceof UnknownSymbol);

/** Checks a world's arrays from a file, and writes them again for the world as it is built now. */
export class Adoption {
  readonly arrays: SavedArrays = new Map();
  readonly symbols: Symbols;
  readonly shapes: readonly QueryShape[];
  /** The arrays that have not found their place yet. */
  private readonly left: SavedArrays;
  private readonly savedSymbols: unknown[];
  private readonly idCount: number;
  /** By id. */
  private readonly roles: Uint8Array;
  /** The components of the entities that do not simply have their pool's. */
  private readonly held = new Map<number, ComponentRef[]>();
  /** Components that a pool's entities gain, because the pool has them now. */
  private readonly gained = new Set<ComponentRef>();
  private readonly encoder = new Encoder();

  constructor(
    private readonly world: WorldState,
    saved: SavedArrays,
  ) {
    this.left = new Map(saved);
    this.savedSymbols = this.readSymbols();
    this.idCount = this.readIdCount();
    this.roles = new Uint8Array(this.idCount + 1);
    this.adoptIds();
    this.readComponents();
    for (const pool of world.pools) this.adoptPool(pool);
    this.adoptComponents();
    this.encoder.startQueries();
    const queries = this.readQueries();
    const kept = this.adoptQueries(queries);
    this.adoptHierarchies(queries, kept);
    this.adoptStores();
    this.requireAllPlaced();
    this.shapes = kept.map(({ shape }) => shape);
    this.symbols = this.encoder.finish();
    for (const [number, symbol] of this.symbols.all.entries()) {
      this.arrays.set(symbolField(world.names.nameOf(symbol) as string), Int32Array.of(number));
    }
  }

  private require(condition: boolean): void {
    if (!condition) throw impossibleState(this.world.label);
  }

  private take<View extends TypedArray>(name: string, type: ArrayType<View>): View {
    const array = this.left.get(name) ?? new type(0);
    this.left.delete(name);
    if (typeOf(array) === type) return array as View;
    if (array.length === 0) return new type(0);
    throw this.misfit(`they hold ${name} as ${typeOf(array).name}, and the level as ${type.name}`);
  }

  /** Takes an array that needs no change. */
  private keep<View extends TypedArray>(name: string, type: ArrayType<View>): View {
    const array = this.take(name, type);
    this.arrays.set(name, array);
    return array;
  }

  private decode(name: string): Decoder {
    return new Decoder(this.take(name, Int32Array), this.savedSymbols, this.idCount, this.world.label);
  }

  private misfit(reason: string): SnapshotError {
    return new SnapshotError(`The bytes do not fit ${this.world.label}: ${reason}.`);
  }

  private requireNamed(components: readonly ComponentRef[], eid: number): void {
    const unknown = unknownAmong(components);
    if (unknown)
      throw this.misfit(`entity ${eid} has "${unknown.name}", which is no store and no name of nameComponents()`);
  }

  private requireFew(count: number, what: string): void {
    const most = SPARE_RECORDS + RECORDS_PER_ID * this.idCount;
    if (count > most)
      throw this.misfit(`they have ${count} ${what}, and the limit for their ${this.idCount} ids is ${most}`);
  }

  private readSymbols(): unknown[] {
    const { names } = this.world;
    const fields = [...this.left.keys()].filter((field) => symbolNameOf(field) !== undefined);
    const symbols = new Array(fields.length).fill(undefined);
    for (const field of fields) {
      const [number] = this.take(field, Int32Array);
      const name = symbolNameOf(field) as string;
      this.require(number in symbols && symbols[number] === undefined);
      symbols[number] = names.valueNamed(name) ?? new UnknownSymbol(name);
    }
    return symbols;
  }

  private readIdCount(): number {
    const [count = 0, ...more] = this.take(ID_FIELDS.count, Int32Array).subarray(0, 2);
    const { maxEntities } = this.world;
    this.require(count >= 0 && more.length === 0);
    if (count > maxEntities)
      throw this.misfit(`they have ${count} entity ids, and maxEntities is ${maxEntities}. Raise it`);
    this.arrays.set(ID_FIELDS.count, Int32Array.of(count));
    return count;
  }

  private recast(eid: number, from: number, to: number): void {
    this.require(eid > 0 && this.roles[eid] === from);
    this.roles[eid] = to;
  }

  private adoptIds(): void {
    for (const eid of this.keep(ID_FIELDS.entities, Int32Array)) this.recast(eid, UNSEEN, LIVE);
    for (const eid of this.keep(ID_FIELDS.listing, Int32Array)) this.recast(eid, LIVE, LISTED);
    for (const eid of this.keep(ID_FIELDS.free, Int32Array)) this.recast(eid, UNSEEN, FREE);
    this.require(!this.roles.includes(LIVE));
  }

  private readComponents(): void {
    const decoder = this.decode(COMPONENT_FIELDS.components);
    for (const [eid, count] of this.take(COMPONENT_FIELDS.counts, Int32Array).entries()) {
      if (count === 0) continue;
      this.require(count > 0 && this.roles[eid] === LISTED);
      this.held.set(eid, decoder.components(count - 1));
    }
    this.require(decoder.isDone);
  }

  private adoptPool(pool: WorldPool): void {
    const ids = this.keep(poolField(pool, POOL_FIELDS.ids), Int32Array);
    const kills = this.keep(poolField(pool, POOL_FIELDS.kills), Int32Array);
    if (ids.length > pool.capacity) {
      throw this.misfit(
        `${pool.label} has used ${ids.length} ids in them, and its capacity is ${pool.capacity}. Raise it`,
      );
    }
    const live = new Set(ids.filter((eid) => this.roles[eid] === LISTED));
    for (const eid of ids) {
      if (live.has(eid)) this.recast(eid, LISTED, POOLED);
      else this.recast(eid, UNSEEN, PARKED);
    }
    this.require(new Set(kills).size === kills.length && kills.every((eid) => live.has(eid)));
    this.adoptPoolComponents(pool, [...live]);

    const handleArrays = new Map(HANDLE_FIELDS.map(({ name }) => [name, this.keep(poolField(pool, name), Int32Array)]));
    const [handles] = handleArrays.values();
    this.require(areHandlesSound(pool.slots.handles, handleArrays, ids.length));
    this.require(handles.every((handle, slot) => handle === 0 || live.has(ids[slot])));
  }

  /** Its entities keep the components that it had, and gain those that it has been given since. */
  private adoptPoolComponents(pool: WorldPool, entities: readonly number[]): void {
    const { plainComponents, archetype } = pool;
    const field = poolField(pool, POOL_FIELDS.components);
    const decoder = this.decode(field);
    const older = new Set(decoder.rest(() => decoder.component()));
    const added = plainComponents.filter((component) => !older.has(component));
    const lost = [...older].filter((component) => !plainComponents.includes(component));
    for (const eid of entities) {
      const held = this.held.get(eid) ?? (lost.length > 0 || !archetype.isPlain ? older : undefined);
      if (held) this.held.set(eid, [...held, ...added]);
    }
    if (entities.length > 0) for (const component of added) this.gained.add(component);
    this.encoder.components(plainComponents);
    this.arrays.set(field, this.encoder.take());
  }

  private readQueries(): SavedQuery[] {
    const shapes = this.decode(QUERY_FIELDS.shapes);
    const results = this.decode(QUERY_FIELDS.results);
    const queries = shapes.rest(() => ({ shape: shapes.shape(), members: results.ids(), leaving: results.ids() }));
    this.require(results.isDone);
    this.requireFew(queries.length, 'queries');
    for (const { members, leaving } of queries) {
      const gone = new Set(leaving);
      this.require(members.every((eid) => this.roles[eid] !== PARKED || gone.has(eid)));
    }
    return queries;
  }

  /** A query is worked out from the entities, so one that a game update has outdated is left to be registered again. */
  private adoptQueries(queries: readonly SavedQuery[]): SavedQuery[] {
    const isOutdated = (component: ComponentRef): boolean =>
      component instanceof UnknownSymbol || this.gained.has(component);
    const kept = queries.filter(({ shape }) => !componentsIn(shape.terms).some(isOutdated));
    for (const { shape } of kept) this.encoder.shape(shape);
    this.arrays.set(QUERY_FIELDS.shapes, this.encoder.take());
    for (const { members, leaving } of kept) for (const list of [members, leaving]) this.encoder.list(list);
    this.arrays.set(QUERY_FIELDS.results, this.encoder.take());
    return kept;
  }

  private adoptComponents(): void {
    const entities = [...this.held.keys()].sort((first, second) => first - second);
    const counts = new Int32Array((entities.at(-1) ?? NONE) + 1);
    for (const eid of entities) {
      const components = [...new Set(this.held.get(eid))];
      this.requireNamed(components, eid);
      counts[eid] = components.length + 1;
      this.encoder.components(components);
    }
    this.arrays.set(COMPONENT_FIELDS.counts, counts);
    this.arrays.set(COMPONENT_FIELDS.components, this.encoder.take());
    this.require(this.keep(COMPONENT_FIELDS.related, Int32Array).every((eid) => eid > 0 && eid <= this.idCount));
  }

  private adoptHierarchies(queries: readonly SavedQuery[], kept: readonly SavedQuery[]): void {
    const hierarchies = this.decode(QUERY_FIELDS.hierarchies).hierarchies(queries.length);
    this.require(new Set(hierarchies.map(({ relation }) => relation)).size === hierarchies.length);
    for (const hierarchy of hierarchies) {
      this.requireFew(hierarchy.levels.length, 'depths in a hierarchy');
      if (hierarchy.relation instanceof UnknownSymbol) continue;
      this.encoder.hierarchy({ ...hierarchy, sorted: kept.indexOf(queries[hierarchy.sorted]) });
    }
    this.arrays.set(QUERY_FIELDS.hierarchies, this.encoder.take());
  }

  private adoptStores(): void {
    for (const store of this.world.stores) {
      for (const [column, view] of store.views.entries()) {
        this.require(this.keep(columnField(this.world, store, column), typeOf(view)).length <= this.idCount + 1);
      }
    }
  }

  private requireAllPlaced(): void {
    const { maxEntities, pools } = this.world;
    for (const [name, array] of this.left) {
      if (array.length > 0 && !isPoolSetting(name))
        throw this.misfit(`they hold ${name}, for which the level has no place`);
    }
    this.require(!this.roles.includes(UNSEEN, 1));
    this.require(this.roles.every((role, eid) => role !== LISTED || this.held.has(eid)));
    const needed = pools.reduce(
      (sum, { capacity }) => sum + capacity,
      this.roles.filter((role) => role === LISTED).length,
    );
    if (needed > maxEntities) {
      throw this.misfit(
        `their ordinary entities and the pools' capacities make ${needed}, and maxEntities is ${maxEntities}. Raise it`,
      );
    }
  }
}
