import { deepStrictEqual as same } from 'node:assert';
import * as ecs from 'bitecs';
import fc from 'fast-check';
import { FrameMemory, HandleArray, OutOfMemoryError, Snapshot } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool, nameComponents } from 'framemem/bitecs';

const MAX_ENTITIES = 28;
const TYPES = [Float32Array, Float64Array, Uint8Array, Int16Array];
/** Indices into a game's components: stores, and then tags. */
const COMPONENTS = 7;

const pick = fc.nat(1000);
const some = fc.uniqueArray(fc.nat(COMPONENTS - 1), { maxLength: 2 });
const terms = fc.record({ all: some, not: some, or: some });
const buffered = fc.constantFrom(false, false, true);
const WEIGHTS = {
  spawn: 16,
  kill: 8,
  endTick: 8,
  handle: 3,
  write: 4,
  addEntity: 3,
  addPrefab: 1,
  inherit: 2,
  removeEntity: 3,
  addComponent: 4,
  removeComponent: 3,
  relate: 6,
  unrelate: 2,
  query: 4,
  pairQuery: 2,
  requery: 6,
  cache: 2,
  hierarchy: 4,
  depth: 2,
  inspect: 2,
  observe: 1,
  addStore: 1,
  addPool: 1,
  removeQuery: 1,
  resetWorld: 1,
};
const step = fc.record({
  type: fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([type, weight]) => Array(weight).fill(type))),
  pick,
  other: pick,
  terms,
  buffered,
});
const steps = (maxLength: number) => fc.array(step, { maxLength, size: 'max' });

/** Each leg is played, perhaps after a detour that is rolled back, and perhaps more than once. */
export const journeys = fc.record({
  legs: fc.array(fc.record({ steps: steps(24), detour: steps(16), way: fc.nat(3) }), { maxLength: 8, size: 'max' }),
  observed: fc.boolean(),
  checked: fc.boolean(),
});

/** A level that uses every feature. What a game keeps on the heap is in `heap`, whose lists only grow. */
export function createGame({ observed = false, checked = false, spare = 0 } = {}) {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 15, checked });
  const world = createArenaWorld(memory.level, { maxEntities: MAX_ENTITIES + spare });
  const calls: string[] = [];
  const stores = TYPES.map((type) => createStore(world, { columns: { value: type, link: HandleArray } }));
  const tags = { Enemy: {}, Frozen: {}, Boss: {} };
  const relations = {
    ChildOf: ecs.createRelation(ecs.withAutoRemoveSubject),
    Targets: ecs.createRelation(ecs.makeExclusive),
    Holds: ecs.createRelation(ecs.withOnTargetRemoved((_, subject, target) => calls.push(`${subject} lost ${target}`))),
  };
  nameComponents(world, { ...tags, ...relations, gold: 'gold' });
  const components = [...stores, ...Object.values(tags)];
  const prefab = ecs.addPrefab(world);
  ecs.addComponents(world, prefab, stores[3], tags.Boss);
  const pools = [[stores[0], stores[1], tags.Enemy], [stores[2], stores[0]], [ecs.set(stores[1], {})]].map(
    (list, at) => new EntityPool(world, { name: `pool ${at}`, capacity: 5, components: list }),
  );
  const view = pools[0].view({ value: stores[0].value });
  const heap = { handles: [], queries: [], builds: [], stores, pools, unsubscribes: [] };

  const of = (indices) => indices.map((index) => components[index]);
  const termsOf = ({ all, not, or }) => [
    ...of(all),
    ...(not.length ? [ecs.Not(...of(not))] : []),
    ...(or.length ? [ecs.Or(...of(or))] : []),
  ];
  const among = (list, choice: number) => list[choice % list.length];
  const entity = (choice: number) => among(ecs.getAllEntities(world), choice);
  const isPrefab = (eid: number) => ecs.hasComponent(world, eid, ecs.Prefab);
  const relationOf = (choice: number) => among(Object.values(relations), choice);
  const storesOf = (eid: number) => stores.filter((store) => ecs.hasComponent(world, eid, store));
  const ask = (list, options) => [...ecs.query(world, list, options)];
  const nameOf = (component) => {
    const relation = component[Symbol.for('bitecs-relation')];
    const known = [...components, ...stores, ...Object.values(relations), ecs.Prefab, ecs.IsA, ecs.Wildcard];
    const target = component[Symbol.for('bitecs-pairTarget')];
    return relation
      ? `${known.indexOf(relation)}(${known.includes(target) ? nameOf(target) : target})`
      : `#${known.indexOf(component)}`;
  };
  const build = (make) => (next) => {
    if (heap.builds.length === 4) return;
    make(next);
    heap.builds.push(next);
  };

  const actions = {
    spawn: ({ pick }) => among(pools, pick).trySpawn(),
    kill: ({ pick }) => pools.find((pool) => pool.isAlive(entity(pick)))?.kill(entity(pick)),
    endTick: () => memory.endTick(),
    handle({ pick }) {
      const pool = pools.findIndex((pool) => pool.isAlive(entity(pick)));
      if (pool >= 0) heap.handles.push([pool, pools[pool].handle(entity(pick))]);
      return heap.handles.at(-1);
    },
    write({ pick, other }) {
      for (const store of storesOf(entity(pick))) store.value[entity(pick)] = other / 3;
    },
    addEntity: () => ecs.addEntity(world),
    addPrefab: () => ecs.addPrefab(world),
    inherit({ pick, other }) {
      const base = among(ecs.getAllEntities(world).filter(isPrefab), other);
      if (base && !isPrefab(entity(pick))) ecs.addComponent(world, entity(pick), ecs.IsA(base));
    },
    removeEntity: ({ pick }) => entity(pick) && ecs.removeEntity(world, entity(pick)),
    addComponent: ({ pick, other }) =>
      entity(pick) && ecs.addComponent(world, entity(pick), among([...components, ...stores], other)),
    removeComponent: ({ pick, other }) =>
      entity(pick) && ecs.removeComponent(world, entity(pick), among(components, other)),
    relate({ pick, other, terms }) {
      const [subject, target] = [entity(pick), other % 9 ? entity(other) : 'gold'];
      const relation = target === 'gold' ? relations.Holds : relationOf(terms.all.length);
      if (subject && subject !== target && !isPrefab(subject) && !isPrefab(target)) {
        ecs.addComponent(world, subject, relation(target));
      }
    },
    unrelate({ pick, other }) {
      const [target] = entity(pick) ? ecs.getRelationTargets(world, entity(pick), relationOf(other)) : [];
      if (target) ecs.removeComponent(world, entity(pick), relationOf(other)(target));
    },
    query({ terms, buffered, pick }) {
      heap.queries.push({ terms, buffered });
      return ask(termsOf(terms), { buffered, commit: pick % 2 === 0 });
    },
    cache({ terms }) {
      heap.queries.push({ terms, cached: cachedQuery(world, termsOf(terms)) });
    },
    requery({ pick }) {
      const { terms, buffered, cached } = among(heap.queries, pick) ?? {};
      return cached ? [...cached()] : terms && ask(termsOf(terms), { buffered, commit: pick % 3 === 0 });
    },
    pairQuery: ({ pick, other }) => ask([relationOf(pick)(other % 2 ? ecs.Wildcard : (entity(other) ?? 1))], {}),
    hierarchy: ({ pick, other, buffered }) =>
      ask([among(components, other % 2), ecs.Hierarchy(relationOf(pick % 2), other % 3 ? undefined : pick % 3)], {
        buffered,
      }),
    depth: ({ pick, other }) =>
      entity(pick) && [
        ecs.getHierarchyDepth(world, entity(pick), relationOf(other % 2)),
        ecs.getMaxHierarchyDepth(world, relationOf(other % 2)),
      ],
    inspect: ({ pick }) => entity(pick) && ecs.getEntityComponents(world, entity(pick)).map(nameOf),
    observe: build(({ pick, other }) => {
      // The `And` keeps these queries apart from those that `asBuffer` replaces.
      const hook = among([ecs.onAdd, ecs.onRemove], pick)(ecs.And(among(components, other)));
      if (observed) heap.unsubscribes.push(ecs.observe(world, hook, (eid) => calls.push(`${pick}: ${eid}`)));
    }),
    addStore: build(() =>
      stores.push(
        createStore(world, { name: `store ${stores.length}`, columns: { value: Int32Array, link: HandleArray } }),
      ),
    ),
    addPool: build(({ pick }) =>
      pools.push(
        new EntityPool(world, { name: `pool ${pools.length}`, capacity: 2, components: [among(stores, pick)] }),
      ),
    ),
    removeQuery({ pick }) {
      if (heap.queries.length > 0) ecs.removeQuery(world, termsOf(among(heap.queries, pick).terms));
    },
    // It drops the observers, which are the game's own to bring back.
    resetWorld: ({ pick }) => void (observed || pick % 3 || ecs.resetWorld(world)),
  };

  /** All that can be seen without changing the world. */
  const look = () => ({
    calls: calls.splice(0),
    entities: ecs.getAllEntities(world).map((eid) => {
      const values = storesOf(eid).map(({ value }) => value[eid]);
      const has = components.map((component) => Number(ecs.hasComponent(world, eid, component))).join('');
      return `${eid} ${has} ${values} ${pools.findIndex((pool) => pool.isAlive(eid))}`;
    }),
    counts: pools.map(({ count, liveCount }) => `${count} ${liveCount}`),
    handles: heap.handles.map(([pool, handle]) => pools[pool].entityOf(handle)),
    view: [view.firstRow, ...view.rowStates.subarray(view.firstRow, view.endRow)],
  });

  function play(program) {
    return program.map((next) => {
      try {
        return JSON.stringify([next.type, actions[next.type](next), look()]);
      } catch (error) {
        // bitECS throws when an heir inherits a pair whose target has gone.
        if (!(error instanceof OutOfMemoryError || error.message.includes('does not exist'))) throw error;
        return JSON.stringify([error.message, calls.splice(0)]);
      }
    });
  }

  /** Saves the level and the heap. Returns the call that restores both. */
  function save() {
    const snapshot = new Snapshot(memory.level);
    const lengths = Object.values(heap).map(({ length }) => length);
    const subscribed = heap.unsubscribes.length;
    snapshot.save();
    const restore = () => {
      snapshot.restore();
      for (const unsubscribe of heap.unsubscribes.slice(subscribed)) unsubscribe();
      for (const [at, list] of Object.values(heap).entries()) list.length = lengths[at];
    };
    return { snapshot, restore };
  }

  /** The checksum, and also the queries and hierarchies that it leaves out. */
  function fingerprint() {
    const { snapshot } = save();
    const incidental = snapshot.arrays().filter(({ field }) => field.incidental && !field.name.includes('handle'));
    return [snapshot.checksum(), ...incidental.map(({ field, values }) => `${field.name} ${values}`)];
  }

  /** A level that is built the same way, and loaded from this one's bytes. */
  function emigrate() {
    const next = createGame({ observed, checked, spare });
    next.play(heap.builds);
    next.heap.handles.push(...heap.handles);
    for (const query of heap.queries) {
      next.heap.queries.push({ ...query, cached: query.cached && cachedQuery(next.world, next.termsOf(query.terms)) });
    }
    const snapshot = new Snapshot(next.memory.level);
    snapshot.fromBytes(save().snapshot.toBytes());
    snapshot.restore();
    return next;
  }

  return { memory, world, heap, termsOf, play, save, emigrate, fingerprint };
}

const finale = ['spawn', 'addEntity', 'handle', 'endTick']
  .concat(Array(6).fill(['inspect', 'requery']).flat())
  .map((type, pick) => ({ type, pick }));

/** Plays a journey straight, and with restores and bytes, and throws at the first difference. `meddle` is for controls. */
export function travel({ legs, ...options }, meddle = (_game) => {}) {
  // One never saves, which shows that a save changes nothing.
  const [straight, checksummed] = [createGame(options), createGame(options)];
  let game = createGame(options);
  for (const { steps, detour, way } of [...legs, { steps: finale, detour: [], way: 1 }]) {
    const expected = straight.play(steps);
    const before = checksummed.fingerprint();
    checksummed.play(steps);
    if (way === 0) game = game.emigrate();
    const start = game.save();
    if (way > 0) {
      game.play(detour);
      start.restore();
      meddle(game);
    }
    same(game.fingerprint(), before);
    same(game.play(steps), expected);
    if (way === 2) {
      start.restore();
      same(game.play(steps), expected);
    }
    // Forward again, unless going back has ended something or dropped an observer.
    if (way === 3 && !steps.some(({ type }) => ['addStore', 'addPool', 'observe'].includes(type))) {
      const end = game.save();
      start.snapshot.restore();
      end.restore();
    }
    same(game.fingerprint(), checksummed.fingerprint());
  }
}
