import { deepStrictEqual as same } from 'node:assert';
import * as ecs from 'bitecs';
import fc from 'fast-check';
import { FrameMemory, NONE } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { sorted } from './level.js';

const MAX_ENTITIES = 20;
const CAPACITY = 4;
/** All are registered, so masks span two generations. Programs use those in `USED`, from both. */
const COMPONENTS = 40;
const USED = [0, 1, 2, 30, 31, 39];
const ARCHETYPES = [[0, 1], [0, 31, 39], []];
const HOOKS = { onAdd: ecs.onAdd, onRemove: ecs.onRemove };

const pick = fc.nat(1000);
const component = fc.constantFrom(...USED);
const some = fc.uniqueArray(component, { maxLength: 2 });
const terms = fc.record({ all: some, not: some, or: some });
const step = (weight, type: string, fields = {}) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), pick, ...fields }),
});

export const programs = fc.array(
  fc.oneof(
    step(24, 'spawn'),
    step(14, 'kill'),
    step(12, 'endTick'),
    step(8, 'compare'),
    step(6, 'query', { terms, buffered: fc.boolean(), cached: fc.boolean() }),
    step(4, 'hierarchy', { terms, buffered: fc.boolean(), relation: fc.nat(2) }),
    step(2, 'observe', { terms, hook: fc.constantFrom('onAdd', 'onRemove') }),
    step(2, 'unobserve'),
    step(5, 'addComponent', { component }),
    step(3, 'removeComponent', { component }),
    step(6, 'relate', { other: pick, relation: fc.nat(2) }),
    step(4, 'removeEntity'),
    step(3, 'addEntity'),
    step(2, 'addPrefab'),
    step(2, 'inherit', { other: pick }),
    step(1, 'removeQuery'),
    step(1, 'resetWorld'),
  ),
  { minLength: 30, maxLength: 120, size: 'max' },
);

function makeSide(world, components) {
  const calls: string[] = [];
  const relations = [
    ecs.createRelation(ecs.withAutoRemoveSubject),
    ecs.createRelation(ecs.makeExclusive),
    ecs.createRelation(ecs.withOnTargetRemoved((_, subject, target) => calls.push(`${subject} lost ${target}`))),
  ];
  ecs.registerComponents(world, components);
  const of = (indices) => indices.map((index) => components[index]);
  const termsOf = ({ all, not, or }) => [
    ...of(all),
    ...(not.length ? [ecs.Not(...of(not))] : []),
    ...(or.length ? [ecs.Or(...of(or))] : []),
  ];
  const describe = (eid: number) =>
    ecs.entityExists(world, eid)
      ? {
          has: USED.filter((index) => ecs.hasComponent(world, eid, components[index])),
          count: ecs.getEntityComponents(world, eid).length,
          targets: relations.map((relation) => sorted(ecs.getRelationTargets(world, eid, relation))),
        }
      : undefined;
  return { world, components, relations, calls, of, termsOf, describe, subscriptions: [] as (() => void)[] };
}

class BitecsFailed extends Error {}

/** bitECS throws on some programs of its own, such as those whose heirs inherit a pair with a dead target. */
function inPlainBitecs(action) {
  try {
    return action();
  } catch (cause) {
    throw new BitecsFailed('', { cause });
  }
}

/** Plain bitECS keeps a removed entity's depth, and gives it to the next with that id. An arena world does not. */
function forgetDepthsOfRemoved(world) {
  const { entityComponents, hierarchyData } = world[ecs.$internal];
  entityComponents.delete = (eid) => {
    for (const { depths, dirty, depthToEntities } of hierarchyData.values()) {
      for (const set of [dirty, ...depthToEntities.values()]) set.remove(eid);
      depths[eid] = -1;
    }
    return Map.prototype.delete.call(entityComponents, eid);
  };
}

/** Runs one program through entity pools and through plain bitECS, and throws at the first difference. */
export function runTwins(program, { checked = false, Pool = EntityPool } = {}) {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 15, checked });
  const world = createArenaWorld(memory.level, { maxEntities: MAX_ENTITIES });
  const many = (make) => Array.from({ length: COMPONENTS }, make);
  const stores = many(() => createStore(world, { columns: { value: Int16Array } }));
  const ours = makeSide(world, stores);
  const pools = ARCHETYPES.map((indices) => new Pool(world, { capacity: CAPACITY, components: ours.of(indices) }));

  const plain = makeSide(
    ecs.createWorld(),
    many(() => ({})),
  );
  forgetDepthsOfRemoved(plain.world);
  const both = (action) => {
    const expected = inPlainBitecs(() => action(plain));
    same(action(ours), expected);
  };
  /** Has the plain world issue the same id next, so that results compare directly. */
  const steer = (eid: number) => {
    const { dense, sparse, aliveCount } = plain.world[ecs.$internal].entityIndex;
    if (!dense.includes(eid)) sparse[eid] = dense.push(eid) - 1;
    const displaced = dense[aliveCount];
    [dense[aliveCount], dense[sparse[eid]]] = [eid, displaced];
    [sparse[displaced], sparse[eid]] = [sparse[eid], aliveCount];
  };

  const queries = [];
  const spawns = [];
  const awaitingSweep = pools.map(() => new Set<{ eid: number; gone: boolean }>());
  const inWorld = (pool?: number) => spawns.filter((spawn) => !spawn.gone && spawn.pool === (pool ?? spawn.pool));
  const entity = (choice: number) => {
    const all = ecs.getAllEntities(plain.world);
    return all[choice % all.length];
  };
  const readZeroThenDirty = (eid: number, gained) => {
    for (const { value } of gained) {
      same(value[eid], 0);
      value[eid] = 7;
    }
  };
  const addBare = (add) => {
    if (ecs.getAllEntities(world).length - inWorld().length === MAX_ENTITIES - pools.length * CAPACITY) return;
    steer(add(world));
    add(plain.world);
  };

  const steps = {
    spawn({ pick }) {
      const pool = pick % pools.length;
      const eid = pools[pool].trySpawn();
      same(eid === NONE, inWorld(pool).length === CAPACITY);
      if (eid === NONE) return;
      steer(eid);
      same(ecs.addEntity(plain.world, ...plain.of(ARCHETYPES[pool])), eid);
      readZeroThenDirty(eid, ours.of(ARCHETYPES[pool]));
      spawns.push({ pool, eid, handle: pools[pool].handle(eid), killed: false, gone: false });
    },
    kill({ pick }) {
      const spawn = inWorld()[pick % inWorld().length];
      if (!spawn) return;
      pools[spawn.pool].kill(spawn.eid);
      spawn.killed = true;
      awaitingSweep[spawn.pool].add(spawn);
    },
    endTick() {
      for (const awaiting of awaitingSweep) {
        for (const { eid, gone } of awaiting) if (!gone) inPlainBitecs(() => ecs.removeEntity(plain.world, eid));
        awaiting.clear();
        ecs.commitRemovals(plain.world);
      }
      memory.endTick();
    },
    compare({ pick }) {
      for (const { terms, buffered, cached } of queries) {
        if (cached) same(sorted(cached()), sorted(ecs.query(plain.world, plain.termsOf(terms))));
        both((side) => sorted(ecs.query(side.world, side.termsOf(terms), { buffered })));
      }
      for (const relation of [0, 1, 2]) {
        both((side) => sorted(ecs.query(side.world, [side.relations[relation](ecs.Wildcard)])));
      }
      // Listing an entity's components sends its kill through bitECS, so most are left alone.
      both((side) => side.describe(pick % MAX_ENTITIES));
    },
    query({ terms, buffered, cached }) {
      both((side) => sorted(ecs.query(side.world, side.termsOf(terms), { buffered })));
      queries.push({ terms, buffered, cached: cached && cachedQuery(world, ours.termsOf(terms)) });
    },
    hierarchy({ pick, terms, buffered, relation }) {
      both(({ world, termsOf, relations }) => {
        // A hierarchy's query commits nothing, and a spawn through bitECS leaves removals waiting in `Not` queries.
        ecs.commitRemovals(world);
        const depth = pick % 2 ? undefined : pick % 3;
        return sorted(ecs.query(world, [...termsOf(terms), ecs.Hierarchy(relations[relation], depth)], { buffered }));
      });
    },
    inherit({ pick, other }) {
      const prefabs = ecs.getAllEntities(world).filter((eid) => ecs.hasComponent(world, eid, ecs.Prefab));
      const [heir, prefab] = [entity(pick), prefabs[other % prefabs.length]];
      if (prefab && !prefabs.includes(heir)) both((side) => ecs.addComponent(side.world, heir, ecs.IsA(prefab)));
    },
    observe: ({ terms, hook }) =>
      both(({ world, termsOf, calls, subscriptions }) => {
        const name = `${hook} ${subscriptions.length}`;
        subscriptions.push(ecs.observe(world, HOOKS[hook](...termsOf(terms)), (eid) => calls.push(`${name}: ${eid}`)));
      }),
    unobserve: ({ pick }) => both(({ subscriptions }) => subscriptions[pick % subscriptions.length]?.()),
    addComponent({ pick, component }) {
      const eid = entity(pick);
      if (!eid) return;
      if (!ecs.addComponent(plain.world, eid, plain.components[component])) return;
      same(ecs.addComponent(world, eid, stores[component]), true);
      readZeroThenDirty(eid, [stores[component]]);
    },
    removeComponent({ pick, component }) {
      if (entity(pick)) both((side) => ecs.removeComponent(side.world, entity(pick), side.components[component]));
    },
    relate({ pick, other, relation }) {
      const [subject, target] = [entity(pick), entity(other)];
      if (subject !== target) both((side) => ecs.addComponent(side.world, subject, side.relations[relation](target)));
    },
    removeEntity({ pick }) {
      const eid = entity(pick);
      if (eid) both((side) => ecs.removeEntity(side.world, eid));
    },
    addEntity: () => addBare(ecs.addEntity),
    addPrefab: () => addBare(ecs.addPrefab),
    removeQuery({ pick }) {
      const removed = queries[pick % queries.length];
      if (removed) both((side) => ecs.removeQuery(side.world, side.termsOf(removed.terms)));
      // Plain bitECS would go on giving the removed query as a hierarchy's result.
      for (const { world, relations } of [ours, plain]) {
        for (const relation of relations) world[ecs.$internal].hierarchyQueryCache.delete(relation);
      }
      // bitECS goes on updating half of a removed query, so what its observers hear is not worth matching.
      for (const side of [ours, plain]) for (const unsubscribe of side.subscriptions) unsubscribe();
    },
    resetWorld({ pick }) {
      if (pick % 3) return;
      both((side) => void ecs.resetWorld(side.world));
      forgetDepthsOfRemoved(plain.world);
    },
  };

  for (const next of [...program, { type: 'endTick' }, { type: 'compare', pick: 1 }]) {
    try {
      steps[next.type](next);
    } catch (error) {
      if (error instanceof BitecsFailed) return;
      throw error;
    }
    both((side) => side.calls.splice(0));
    both((side) => ecs.getAllEntities(side.world));
    for (let eid = 1; eid <= MAX_ENTITIES; eid++) {
      both(({ world, components }) => [
        ecs.entityExists(world, eid),
        USED.filter((used) => ecs.hasComponent(world, eid, components[used])).join(),
      ]);
    }
    for (const spawn of spawns) {
      spawn.gone ||= !ecs.entityExists(plain.world, spawn.eid);
      same(pools[spawn.pool].entityOf(spawn.handle), spawn.gone || spawn.killed ? NONE : spawn.eid);
      if (!spawn.gone) same(pools[spawn.pool].isAlive(spawn.eid), !spawn.killed);
    }
    for (const [at, { count, liveCount }] of pools.entries()) {
      same([count, liveCount], [inWorld(at).length, inWorld(at).filter(({ killed }) => !killed).length]);
    }
  }
  for (let eid = 1; eid <= MAX_ENTITIES; eid++) both((side) => side.describe(eid));
}
