import { Grid, HandleArray, Pool } from 'framemem';
import { arenaFor } from '../formulas/tables.js';

const F = Float32Array;

/** A pool with a row at each of `xs`, and a grid of it. */
export function levelOf(backend = 'simd', xs = [1, 2, 30]) {
  const arena = arenaFor(backend);
  const columns = { x: F, y: F, hp: Int32Array, target: HandleArray };
  const ships = new Pool(arena, { name: 'ships', capacity: 16, columns });
  ships.spawnMany(xs.length);
  ships.columns.x.set(xs);
  const grid = new Grid(ships, { x: 'x', y: 'y', cellSize: 8 });
  grid.rebuild();
  const column = (name: keyof typeof columns) => [...ships.columns[name].subarray(0, ships.count)];
  return { arena, ships, grid, column };
}
