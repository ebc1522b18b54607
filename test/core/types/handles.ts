import { Arena, addScaled, type Handle, HandleArray, List, NO_HANDLE, Pool, padding, Struct } from 'framemem';

const arena = new Arena({ bytes: 4096 });
const pool = new Pool(arena, { capacity: 4, columns: { x: Float32Array, id: Int32Array, target: HandleArray } });
const { x, target } = pool.columns;
const row = pool.spawn();

x satisfies Float32Array;
target[row] = pool.handle(row);
target[row] = NO_HANDLE;
pool.kill(pool.rowOf(target[row]));
addScaled(pool, 'x', 'x', 1);

// @ts-expect-error a row is not a handle
pool.rowOf(row);
// @ts-expect-error a handle is not a row
pool.kill(pool.handle(row));
// @ts-expect-error nor is one from a column
pool.isAlive(target[row]);
// @ts-expect-error a handle column takes no row
target[row] = row;
// @ts-expect-error kernels need Float32 columns
addScaled(pool, 'x', 'id', 1);
// @ts-expect-error there is no such column
pool.columns.y;

const handles = new List(HandleArray, arena);
handles.get(0) satisfies Handle;
// @ts-expect-error a list of handles takes no row
handles.push(row);

const fields = new Struct({ gap: padding(4), victim: HandleArray, damage: Float32Array }).fields(arena);
fields.victim.get(0) satisfies Handle;
fields.damage.set(0, 1.5);
// @ts-expect-error padding is no field
fields.gap;
