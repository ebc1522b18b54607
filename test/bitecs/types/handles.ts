import { addComponent, Not, query } from 'bitecs';
import { Arena, type Gauge, HandleArray, NO_HANDLE, type Rows } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';

const world = createArenaWorld(new Arena({ bytes: 4096 }), { maxEntities: 8, context: { score: 0 } });
const Homing = createStore(world, { columns: { speed: Float32Array, target: HandleArray } });
const ships = new EntityPool(world, { capacity: 4, components: [Homing] });
const eid = ships.spawn();

world.score satisfies number;
Homing.speed satisfies Float32Array;
ships satisfies Gauge;
addComponent(world, eid, Homing);
Homing.target[eid] = ships.handle(eid);
Homing.target[eid] = NO_HANDLE;
ships.kill(ships.entityOf(Homing.target[eid]));
for (const found of query(world, [Homing])) ships.kill(found);
for (const found of cachedQuery(world, [Not(Homing)])()) ships.kill(found);

// @ts-expect-error an entity is not a handle
ships.entityOf(eid);
// @ts-expect-error a handle is not an entity
ships.kill(ships.handle(eid));
// @ts-expect-error nor is one from a store
ships.isAlive(Homing.target[eid]);
// @ts-expect-error a handle column takes no entity
Homing.target[eid] = eid;
// @ts-expect-error there is no such column
Homing.range;
// @ts-expect-error there is no such field in the context
world.lives;
// @ts-expect-error the result is bitECS's own array
cachedQuery(world, [Homing])().pop();

const view = ships.view({ speed: Homing.speed, target: Homing.target });
view satisfies Rows<{ speed: typeof Float32Array }>;
ships.entityOf(view.columns.target[view.trySpawn()]);
// @ts-expect-error the view has no such column
view.columns.range;
