// What both baselines share: the player, random numbers, and the counting sort of a bounded grid.

import * as map from '../../../docs/examples/survivors/map.js';
import * as tuning from '../../../docs/examples/survivors/tuning.js';

const { MIDDLE, SIDE, TILE, WALLS } = map;
const { HORDE, LEVEL_EXPERIENCE, LONGEST_STEP, PLAYER_HEALTH, PLAYER_SPEED, SPACING, TOP_LEVEL } = tuning;

/** Nothing that walks has a negative position, so `| 0` rounds down. */
export const tileAt = (x: number, y: number): number => ((y / TILE) | 0) * SIDE + ((x / TILE) | 0);

export const limited = (step: number): number =>
  Math.abs(step) <= LONGEST_STEP ? step : Math.sign(step) * LONGEST_STEP;

const seed = Int32Array.of(1);

export function random(): number {
  let bits = seed[0];
  bits ^= bits << 13;
  bits ^= bits >>> 17;
  seed[0] = bits ^= bits << 5;
  return (bits >>> 8) / 0x1000000;
}

export class Player {
  x = MIDDLE;
  y = MIDDLE;
  previousX = MIDDLE;
  previousY = MIDDLE;
  facing = 1;
  tile = 0;
  health = PLAYER_HEALTH;
  experience = 0;
  level = TOP_LEVEL;
  kills = 0;
  ticks = 0;

  walk(towardX: number, towardY: number): void {
    const pace = PLAYER_SPEED / Math.max(Math.sqrt(towardX * towardX + towardY * towardY), 1);
    this.previousX = this.x;
    this.previousY = this.y;
    if (!WALLS[tileAt(this.x + towardX * pace, this.y)]) this.x += towardX * pace;
    if (!WALLS[tileAt(this.x, this.y + towardY * pace)]) this.y += towardY * pace;
    if (towardX !== 0) this.facing = towardX < 0 ? -1 : 1;
    this.tile = tileAt(this.x, this.y);
    this.ticks++;
  }

  recover(): void {
    this.health = Math.min(this.health + 1, PLAYER_HEALTH);
    if (this.level < TOP_LEVEL && this.experience >= LEVEL_EXPERIENCE * this.level ** 2) this.level++;
  }
}

export const CELL = SPACING;
export const CELLS_ACROSS = Math.ceil((SIDE * TILE) / CELL);

/** The column or the line of cells that holds a coordinate, or the nearest one. */
export const cellAt = (value: number): number => Math.min(Math.max((value / CELL) | 0, 0), CELLS_ACROSS - 1);

export class CellSort {
  /** The caller fills this, by row. */
  readonly cells = new Uint16Array(HORDE);
  /** By slot, its row. */
  readonly rows = new Uint16Array(HORDE);
  /** By cell, its first slot. */
  readonly starts = new Uint16Array(CELLS_ACROSS * CELLS_ACROSS + 1);

  sort(count: number): void {
    const { cells, rows, starts } = this;
    starts.fill(0);
    for (let row = 0; row < count; row++) starts[cells[row]]++;
    for (let cell = 0, end = 0; cell < starts.length; cell++) starts[cell] = end += starts[cell];
    for (let row = count - 1; row >= 0; row--) rows[--starts[cells[row]]] = row;
  }
}

/** The slots that a search found. */
export class Found {
  readonly slots = new Uint16Array(HORDE);
  count = 0;
  private readonly moments = new Float64Array(HORDE);

  /** Keeps a slot, first touched first, if a circle that starts at 0, 0 and moves by `vx`, `vy` comes within `reach` of `x`, `y`. */
  addIfSwept(slot: number, x: number, y: number, reach: number, vx: number, vy: number): void {
    const outside = x * x + y * y - reach * reach;
    const ahead = x * vx + y * vy;
    const lengthSquared = vx * vx + vy * vy;
    const room = ahead * ahead - lengthSquared * outside;
    if (outside > 0 && (room < 0 || ahead < 0)) return;
    const moment = outside > 0 ? (ahead - Math.sqrt(room)) / lengthSquared : 0;
    if (moment > 1) return;
    const { slots, moments } = this;
    let place = this.count++;
    for (; place > 0 && moments[place - 1] > moment; place--) {
      slots[place] = slots[place - 1];
      moments[place] = moments[place - 1];
    }
    slots[place] = slot;
    moments[place] = moment;
  }
}
