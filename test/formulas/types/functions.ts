// Only type-checked. Each @ts-expect-error fails the check unless its line is an error.

import {
  Arena,
  compileKernel,
  compileSpawner,
  Grid,
  Grid3D,
  type Handle,
  HandleArray,
  type Kernel,
  NO_HANDLE,
  Pool,
  type Spawner,
} from 'framemem';
import { createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { along, count, follow, handle, index, kill, nearest, type RowOf, within } from 'framemem/formulas';

const F = Float32Array;
const arena = new Arena({ bytes: 1 << 16 });
const ships = new Pool(arena, { capacity: 1, columns: { x: F, y: F, target: HandleArray } });
const rocks = new Pool(arena, { capacity: 1, columns: { x: F, y: F, z: F, hp: Int16Array } });
const flat = new Grid(rocks, { x: 'x', y: 'y', cellSize: 1 });
const space = new Grid3D(rocks, { x: 'x', y: 'y', z: 'z', cellSize: 1 });
declare function report(rock: Handle): void;

const launch = compileSpawner(ships, (ship, target: Handle) => {
  ship.x = index() / count();
  ship.target = target;
});

const fly = compileKernel(ships, (ship, dt: number, boss: Handle) => {
  // @ts-expect-error no such column
  ship.z += dt;
  // @ts-expect-error a handle is no number
  ship.x = ship.target + 1;
  // @ts-expect-error nor the reverse
  ship.target = 1;
  if (ship.target === boss) ship.target = NO_HANDLE;
  launch(1, ship.target);

  const prey = follow(rocks, ship.target);
  // @ts-expect-error it may be null
  prey.hp -= 1;
  // @ts-expect-error a number is no handle
  follow(rocks, ship.x);
  if (prey) {
    ship.target = handle(prey);
    report(handle(prey));
    kill(prey);
  }
  // @ts-expect-error it may be null
  ship.x = nearest(flat, 0, 0).x;
  // @ts-expect-error rocks have no target
  nearest(space, 0, 0, 0, 9, (rock) => rock.target === boss);

  for (const rock of within(flat, 0, 0, 1)) rock.hp -= 1;
  for (const rock of along(space, 0, 0, 0, 1, 1, 1, 1)) rock.hp -= 1;
  // @ts-expect-error rocks have no target
  for (const rock of within(space, 0, 0, 0, 1)) rock.target = boss;
  // @ts-expect-error a Grid3D takes z
  within(space, 0, 0, 1);
  // @ts-expect-error a Grid does not
  within(flat, 0, 0, 0, 1);
});

fly(1, ships.handle(0));
// @ts-expect-error one for each parameter
fly(1);
// @ts-expect-error a row's number is no handle
fly(1, 0);
// @ts-expect-error the count comes first
launch(NO_HANDLE);

fly.replace((ship, dt) => {
  ship.x += dt;
  // @ts-expect-error no such column
  ship.z = 0;
});

const unannotated = compileKernel(ships, (ship, dt) => {
  ship.x += dt;
  // @ts-expect-error it is a number, and not `any`
  ship.target = dt;
});
unannotated(1);
// @ts-expect-error no more
unannotated(1, 2);
// @ts-expect-error parameters are numbers
compileKernel(ships, (_ship, _name: string) => {});

function crumble(rock: RowOf<typeof rocks>, amount: number): void {
  'use formula';
  rock.hp -= amount;
}
export const kept: Kernel<[amount: number]> = compileKernel(rocks, crumble);
export const keptAsForText: Kernel<['amount']> = compileKernel(rocks, crumble);
export const spawner: Spawner<[target: Handle]> = launch;
kept.replace(crumble);
// @ts-expect-error ships have no hp
compileKernel(ships, crumble);

const world = createArenaWorld(arena, { maxEntities: 4 });
const Body = createStore(world, { columns: { x: F, prey: HandleArray } });
const view = new EntityPool(world, { capacity: 1, components: [Body] }).view({ left: Body.x, prey: Body.prey });
compileSpawner(view, (body) => {
  body.left = follow(view, body.prey) ? 1 : 0;
  // @ts-expect-error the view has renamed it
  body.x = 0;
});
