import { type Arena, Grid, HandleArray, Pool } from 'framemem';
import { HORDE, SPACING } from './tuning.js';

const F = Float32Array;
const WALKER = { x: F, y: F, previousX: F, previousY: F };
const FLYER = { x: F, y: F, vx: F, vy: F, life: Int32Array };
const I = Int32Array;

/** All of a game's state. */
export function makeTables(level: Arena) {
  const enemies = new Pool(level, {
    name: 'enemies',
    capacity: HORDE,
    columns: { ...WALKER, vx: F, vy: F, health: Int16Array, kind: Uint8Array },
  });
  return {
    /** Its one row holds the game's counters too. */
    players: new Pool(level, {
      name: 'player',
      capacity: 1,
      columns: { ...WALKER, facing: F, tile: I, health: I, experience: I, level: I, kills: I, ticks: I },
    }),
    enemies,
    crowd: new Grid(enemies, { x: 'x', y: 'y', cellSize: SPACING }),
    shots: new Pool(level, { name: 'shots', capacity: 100, columns: { ...FLYER, angle: F, hitsLeft: I } }),
    missiles: new Pool(level, { name: 'missiles', capacity: 200, columns: { ...FLYER, target: HandleArray } }),
    gems: new Pool(level, { name: 'gems', capacity: 20_000, columns: { x: F, y: F, life: I, kind: Uint8Array } }),
    sparks: new Pool(level, { name: 'sparks', capacity: 20_000, columns: { ...FLYER, size: F } }),
    digits: new Pool(level, { name: 'digits', capacity: 10_000, columns: { x: F, y: F, life: I, digit: Uint8Array } }),
  };
}

export type Tables = ReturnType<typeof makeTables>;
