import { NONE } from 'framemem';
import type { Storage } from '../storage/storage.js';
import { ENEMY_TYPES } from './content/enemies.js';
import { clamp, HEIGHT, isWithin, PIXEL_BITS, px, WIDTH } from './units.js';

/** Cells of 64 pixels. */
const CELL_BITS = PIXEL_BITS + 6;
const COLUMNS = (WIDTH >> CELL_BITS) + 1;
const ROWS = (HEIGHT >> CELL_BITS) + 1;
const SHOT_RADIUS = px(5);

const columnAt = (x: number): number => clamp(x >> CELL_BITS, 0, COLUMNS - 1);
const rowAt = (y: number): number => clamp(y >> CELL_BITS, 0, ROWS - 1);

/** Which enemies a shot could touch, by where it is. It is built from scratch memory in every tick. */
export const enemyGrid = {
  /** Each cell starts a chain through `gridLinks`, whose pairs are an enemy and the next link. 0 ends a chain. */
  build(storage: Storage): Int32Array {
    const { Position, Enemy } = storage.components;
    const { gridLinks } = storage;
    const cells = storage.gridCells(COLUMNS * ROWS);
    const enemies = storage.enemies.all();
    for (let index = 0; index < enemies.length; index++) {
      const eid = enemies[index];
      const x = Position.x[eid];
      const y = Position.y[eid];
      if (y < 0 || Enemy.health[eid] <= 0) continue;
      const reach = ENEMY_TYPES[Enemy.kind[eid]].radius + SHOT_RADIUS;
      for (let row = rowAt(y - reach); row <= rowAt(y + reach); row++) {
        for (let column = columnAt(x - reach); column <= columnAt(x + reach); column++) {
          gridLinks.push(eid);
          gridLinks.push(cells[row * COLUMNS + column]);
          cells[row * COLUMNS + column] = gridLinks.length;
        }
      }
    }
    return cells;
  },

  /** The oldest enemy that a shot at this point touches, or `NONE`. */
  enemyAt({ components, gridLinks }: Storage, cells: Int32Array, x: number, y: number): number {
    const { Position, Enemy } = components;
    let struck: number = NONE;
    for (let link = cells[rowAt(y) * COLUMNS + columnAt(x)]; link !== 0; link = gridLinks.get(link - 1)) {
      const eid = gridLinks.get(link - 2);
      const reach = ENEMY_TYPES[Enemy.kind[eid]].radius + SHOT_RADIUS;
      if (!isWithin(Position.x[eid] - x, Position.y[eid] - y, reach)) continue;
      if (struck === NONE || Enemy.serial[eid] < Enemy.serial[struck]) struck = eid;
    }
    return struck;
  },
};
