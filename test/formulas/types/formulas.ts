import { Arena, addScaled, compileKernel, compileSpawner, Pool } from 'framemem';
import { createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';

const arena = new Arena({ bytes: 1 << 16 });
const pool = new Pool(arena, { capacity: 1, columns: { x: Float32Array } });

const kernel = compileKernel(pool, ['p', 'q'], '');
kernel(1, 2);
// @ts-expect-error one number for each parameter
kernel(1);
// @ts-expect-error no more
kernel(1, 2, 3);

const world = createArenaWorld(arena, { maxEntities: 4 });
const Position = createStore(world, { columns: { x: Float32Array, id: Int32Array } });
const view = new EntityPool(world, { capacity: 1, components: [Position] }).view({ x: Position.x, id: Position.id });
const spawner = compileSpawner(view, ['p'], '');
export const made: number = spawner(5, 1);
// @ts-expect-error the count comes first
spawner(1);

addScaled(view, 'x', 'x', 1);
// @ts-expect-error kernels need Float32 columns
addScaled(view, 'x', 'id', 1);
