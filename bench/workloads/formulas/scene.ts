// 100,000 things scattered over a screen. They start again every second, between ticks, so that they stay on it.

export const ROWS = 100_000;
export const SPAWNED_ROWS = 10_000;
export const DT = 1 / 60;
export const TARGET_X = 960;
export const TARGET_Y = 540;
const TICKS_PER_ROUND = 60;

export function scattered(seed: number, low: number, high: number, length = ROWS): Float32Array {
  let state = seed;
  return Float32Array.from({ length }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + (high - low) * (state / 2 ** 32);
  });
}

export const START = {
  x: scattered(1, 0, 1920),
  y: scattered(2, 0, 1080),
  vx: scattered(3, -40, 40),
  vy: scattered(4, -40, 40),
  life: scattered(5, 0.98, 2),
  rotation: scattered(6, -Math.PI, Math.PI),
};

export type Floats = Record<keyof typeof START, Float32Array>;

const NAMES = Object.keys(START) as (keyof Floats)[];

export function restart(columns: Floats): void {
  for (let index = 0; index < NAMES.length; index++) columns[NAMES[index]].set(START[NAMES[index]]);
}

/** A `settle` that calls `begin` before the first tick of each round. */
export function eachRound(begin: () => void, ticksPerRound = TICKS_PER_ROUND): () => void {
  let ticks = 0;
  return () => {
    if (ticks++ % ticksPerRound === 0) begin();
  };
}

/** Contenders in 64-bit floats, or with `Math.sin`, differ in the last bits. So a checksum is a mean, to four digits. */
export function meanOf(rows: number, valueAt: (row: number) => number): number {
  let sum = 0;
  for (let row = 0; row < rows; row++) sum += valueAt(row);
  return Number((sum / rows).toPrecision(4));
}

export const weighGem = (x: number, y: number, vx: number, color: number): number =>
  x - y + 10 * Math.abs(vx) + (color >>> 24) + (color & 0xffffff) / 0x1000;

export const checksumOfGems = ({ x, y, vx }: Floats, color: Uint32Array): number =>
  meanOf(ROWS, (row) => weighGem(x[row], y[row], vx[row], color[row]));

export const checksumOfMissiles = ({ x, y }: Floats): number =>
  meanOf(ROWS, (row) => Math.hypot(x[row] - TARGET_X, y[row] - TARGET_Y));

/** Each contender draws its own random numbers, so this compares what their sparks have in common. */
export const checksumOfSparks = ({ x, y, vx, vy, life }: Omit<Floats, 'rotation'>): number =>
  meanOf(SPAWNED_ROWS, (row) => x[row] + y[row] + Math.hypot(vx[row], vy[row]) + Number(life[row] > 0.29));
