// The same rules as a careful programmer writes them by hand: `sqrt` and not the slow `Math.hypot`, constants worked
// out beforehand, and one division where the formula has two.

import type { Run } from '../../harness/workload.js';
import {
  checksumOfGems,
  checksumOfMissiles,
  checksumOfSparks,
  DT,
  eachRound,
  type Floats,
  meanOf,
  ROWS,
  restart,
  SPAWNED_ROWS,
  START,
  TARGET_X,
  TARGET_Y,
  weighGem,
} from './scene.js';

const ORANGE = 0x3399ff;
const TURN = 2 * Math.PI;

function floats(rows: number): Floats {
  const column = (): Float32Array => new Float32Array(rows);
  return { x: column(), y: column(), vx: column(), vy: column(), life: column(), rotation: column() };
}

function attractColumns(
  { x, y, vx, vy, life }: Floats,
  color: Uint32Array,
  killed: Uint8Array,
  px: number,
  py: number,
): void {
  for (let row = 0; row < ROWS; row++) {
    const dx = px - x[row];
    const dy = py - y[row];
    const distance = Math.sqrt(dx * dx + dy * dy) + 1;
    if (distance < 200) {
      const pull = (900 * DT) / distance;
      vx[row] += dx * pull;
      vy[row] += dy * pull;
    }
    x[row] += vx[row] * DT;
    y[row] += vy[row] * DT;
    const left = life[row] - DT;
    life[row] = left;
    color[row] = ((Math.max(Math.min(left, 1), 0) * 255 + 0.5) << 24) | ORANGE;
    if (left <= 0) killed[row] = 1;
  }
}

export function attract(): Run {
  const columns = floats(ROWS);
  const color = new Uint32Array(ROWS);
  const killed = new Uint8Array(ROWS);
  return {
    settle: eachRound(() => restart(columns)),
    tick: () => attractColumns(columns, color, killed, TARGET_X, TARGET_Y),
    checksum: () => checksumOfGems(columns, color),
  };
}

class Gem {
  x = 0.5;
  y = 0.5;
  vx = 0.5;
  vy = 0.5;
  life = 0.5;
  /** Apart from the colour, because Chromium would box all 32 bits together. */
  alpha = 0;
  rgb = 0;
  isKilled = false;

  restart(row: number): void {
    this.x = START.x[row];
    this.y = START.y[row];
    this.vx = START.vx[row];
    this.vy = START.vy[row];
    this.life = START.life[row];
  }

  attract(px: number, py: number): void {
    const dx = px - this.x;
    const dy = py - this.y;
    const distance = Math.sqrt(dx * dx + dy * dy) + 1;
    if (distance < 200) {
      const pull = (900 * DT) / distance;
      this.vx += dx * pull;
      this.vy += dy * pull;
    }
    this.x += this.vx * DT;
    this.y += this.vy * DT;
    this.life -= DT;
    this.alpha = (Math.max(Math.min(this.life, 1), 0) * 255 + 0.5) | 0;
    this.rgb = ORANGE;
    if (this.life <= 0) this.isKilled = true;
  }
}

export function attractObjects(): Run {
  const gems = Array.from({ length: ROWS }, () => new Gem());
  return {
    settle: eachRound(() => {
      for (let row = 0; row < ROWS; row++) gems[row].restart(row);
    }),
    tick() {
      for (let row = 0; row < ROWS; row++) gems[row].attract(TARGET_X, TARGET_Y);
    },
    checksum: () =>
      meanOf(ROWS, (row) => {
        const { x, y, vx, alpha, rgb } = gems[row];
        return weighGem(x, y, vx, (alpha << 24) | rgb);
      }),
  };
}

function homeColumns({ x, y, rotation }: Floats, px: number, py: number): void {
  for (let row = 0; row < ROWS; row++) {
    let turn = Math.atan2(py - y[row], px - x[row]) - rotation[row];
    turn -= TURN * Math.round(turn / TURN);
    const heading = rotation[row] + Math.min(Math.max(turn, -4 * DT), 4 * DT);
    rotation[row] = heading;
    x[row] += 200 * DT * Math.cos(heading);
    y[row] += 200 * DT * Math.sin(heading);
  }
}

export function home(): Run {
  const columns = floats(ROWS);
  return {
    settle: eachRound(() => restart(columns)),
    tick: () => homeColumns(columns, TARGET_X, TARGET_Y),
    checksum: () => checksumOfMissiles(columns),
  };
}

/** With a linear congruential generator, the cheapest that can be seeded. */
function burstColumns({ x, y, vx, vy, life }: Floats, seed: Int32Array, px: number, py: number): void {
  let state = seed[0];
  for (let row = 0; row < SPAWNED_ROWS; row++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    const angle = (state >>> 8) * (TURN / 2 ** 24);
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    x[row] = px;
    y[row] = py;
    vx[row] = 80 * Math.cos(angle);
    vy[row] = 80 * Math.sin(angle);
    life[row] = 0.3 + (state >>> 8) * (0.3 / 2 ** 24);
  }
  seed[0] = state;
}

export function burst(): Run {
  const columns = floats(SPAWNED_ROWS);
  const seed = Int32Array.of(7);
  return { tick: () => burstColumns(columns, seed, 10, 20), checksum: () => checksumOfSparks(columns) };
}
