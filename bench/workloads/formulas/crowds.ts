// Rows that look beyond themselves. They start again every few ticks, between ticks, so that a crowd keeps its density.

import { meanOf, scattered } from './scene.js';

export const REACH = 16;
/** Flockmates that are nearer than this push each other away. */
export const PERSONAL_SPACE = 6;
export const COHESION = 0.02;
export const ALIGNMENT = 0.05;
export const SEPARATION = 0.1;
/** The share of an overlap that each of two rows gives up in a tick. */
export const STIFFNESS = 0.02;
export const TICKS_PER_ROUND = 10;

export type Motion = Record<'x' | 'y' | 'z' | 'vx' | 'vy' | 'vz', Float32Array>;

export interface Crowd {
  count: number;
  /** Of the square or the cube that it starts in. */
  side: number;
  start: Motion;
}

function crowdIn(count: number, side: number): Crowd {
  const [x, y, z] = [1, 2, 3].map((seed) => scattered(seed, 0, side, count));
  const [vx, vy, vz] = [4, 5, 6].map((seed) => scattered(seed, -40, 40, count));
  return { count, side, start: { x, y, z, vx, vy, vz } };
}

/** Each row has `neighbours` others within `REACH`, on average. */
export const crowdOf = (count: number, neighbours: number): Crowd =>
  crowdIn(count, REACH * Math.sqrt((Math.PI * count) / neighbours));

export const crowd3DOf = (count: number, neighbours: number): Crowd =>
  crowdIn(count, REACH * Math.cbrt(((4 / 3) * Math.PI * count) / neighbours));

const NAMES = ['x', 'y', 'z', 'vx', 'vy', 'vz'] as const;

export function regroup({ start }: Crowd, motion: Motion): void {
  for (let index = 0; index < NAMES.length; index++) motion[NAMES[index]].set(start[NAMES[index]]);
}

/** How far the rows have gone since the round began. */
export const checksumOfCrowd = ({ count, start }: Crowd, { x, y, z }: Motion): number =>
  meanOf(count, (row) => Math.hypot(x[row] - start.x[row], y[row] - start.y[row], z[row] - start.z[row]));

export const TILE = 32;
export const MAP_SIDE = 128;
export const WALKER_SPEED = 90;
export const walkers = (): Crowd => crowdIn(20_000, TILE * MAP_SIDE);

/** One tile in eight is a wall, and the flow swirls round the middle. They are plain arrays, outside any arena. */
export function tileMap(): { walls: Uint8Array; flowX: Float32Array; flowY: Float32Array } {
  const tiles = MAP_SIDE * MAP_SIDE;
  const walls = Uint8Array.from(scattered(7, 0, 8, tiles), (chance) => Number(chance < 1));
  const angles = scattered(8, 1, 2, tiles).map(
    (turn, tile) => turn + Math.atan2(Math.floor(tile / MAP_SIDE) - MAP_SIDE / 2, (tile % MAP_SIDE) - MAP_SIDE / 2),
  );
  return { walls, flowX: angles.map(Math.cos), flowY: angles.map(Math.sin) };
}
