import { packColor } from 'framemem';
import { Frame } from '../frames.js';
import { byIndex } from './by-index.js';
import { type Gun, gun, MAELSTROM, WREATHS } from './guns.js';

const { Orb, Needle, Globe } = Frame;

/** Saved games hold these numbers, and those of `Flight`, so add new ones at the end. */
export enum Kind {
  Dart,
  Swooper,
  Gunship,
  Spinner,
  Mine,
  Carrier,
  Scavenger,
  Sweeper,
  Compactor,
}

export enum Flight {
  Weave,
  Swoop,
  Hover,
  Drift,
  Patrol,
}

export interface EnemyType {
  readonly frame: Frame;
  readonly flight: Flight;
  readonly health: number;
  readonly radius: number;
  readonly score: number;
  readonly gems: number;
  readonly color: number;
  /** The guns of each attack, three at most. Only bosses have more than one. */
  readonly stages: readonly (readonly Gun[])[];
}

function enemy(
  frame: Frame,
  flight: Flight,
  health: number,
  radius: number,
  rgb: number,
  ...stages: Gun[][]
): EnemyType {
  const gems = Math.min(1 + (health >> 4), 30);
  return { frame, flight, health, radius, score: health * 50, gems, color: packColor(rgb), stages };
}

export const isBoss = (kind: Kind): boolean => ENEMY_TYPES[kind].flight === Flight.Patrol;

/** By `Kind`. */
export const ENEMY_TYPES: readonly EnemyType[] = [
  enemy(Frame.Dart, Flight.Weave, 3, 16, 0xff5c8a, [gun({ aimed: 1, delay: 45, every: 130, speed: 2.4 })]),
  enemy(Frame.Swooper, Flight.Swoop, 4, 18, 0xffb13d, [
    gun({ frame: Needle, aimed: 1, delay: 50, every: 7, burst: 2, rest: 20, speed: 3.4 }),
  ]),
  enemy(Frame.Gunship, Flight.Hover, 36, 26, 0xc77dff, [
    gun({ frame: Orb, aimed: 1, delay: 50, every: 16, burst: 3, rest: 4, count: 5, gap: 16, speed: 2.4 }),
  ]),
  enemy(Frame.Spinner, Flight.Drift, 60, 24, 0xff7a45, [gun({ delay: 60, every: 9, count: 4, spin: 13, speed: 1.8 })]),
  enemy(Frame.Mine, Flight.Drift, 22, 18, 0xffe14d, [
    gun({ frame: Needle, delay: 110, every: 130, count: 12, scatter: 15, speed: 1.9 }),
  ]),
  enemy(Frame.Carrier, Flight.Hover, 160, 40, 0xff4fd8, [
    gun({ delay: 60, every: 45, count: 24, spin: 7.5, speed: 1.8 }),
    gun({ frame: Globe, aimed: 1, delay: 90, every: 110, wing: 34, speed: 2.6 }),
  ]),
  enemy(
    Frame.Scavenger,
    Flight.Patrol,
    1100,
    58,
    0xff5c8a,
    [
      gun({ every: 40, count: 28, spin: 6.4, speed: 1.9 }),
      gun({ frame: Needle, aimed: 1, every: 8, burst: 3, rest: 11, wing: 56, speed: 3.6 }),
    ],
    [
      gun({ frame: Orb, every: 8, burst: 6, rest: 3, count: 3, gap: 34, swing: 42, wing: 56, speed: 2.4 }),
      gun({ frame: Globe, aimed: 1, every: 120, count: 3, gap: 26, speed: 2 }),
    ],
    [
      gun({ every: 6, count: 6, spin: 8.5, curve: -0.5, speed: 2.1 }),
      gun({ frame: Orb, every: 70, count: 18, scatter: 10, layers: 2, speed: 1.5 }),
    ],
  ),
  enemy(
    Frame.Sweeper,
    Flight.Patrol,
    1700,
    60,
    0xffa23d,
    [
      gun({ frame: Needle, every: 4, burst: 7, rest: 4, count: 5, gap: 30, swing: 36, speed: 3.2 }),
      gun({ frame: Orb, every: 64, count: 14, scatter: 12, wing: 78, speed: 1.6 }),
    ],
    [
      gun({ frame: Orb, every: 10, count: 7, spin: 17, scatter: 8, gravity: 1 / 64, speed: 2 }),
      gun({ frame: Needle, aimed: 1, every: 90, count: 3, gap: 12, layers: 4, speed: 2.4 }),
    ],
    [
      gun({ every: 8, count: 5, spin: 9.5, wing: 78, speed: 2 }),
      gun({ frame: Globe, aimed: 1, every: 100, count: 5, gap: 24, speed: 2.2 }),
    ],
  ),
  enemy(
    Frame.Compactor,
    Flight.Patrol,
    4200,
    66,
    0xd96bff,
    [MAELSTROM],
    [gun({ every: 9, count: 8, spin: 5.5, speed: 2 }), gun({ frame: Orb, every: 13, count: 6, spin: -9, speed: 1.6 })],
    [
      gun({ frame: Needle, every: 5, burst: 4, rest: 6, count: 22, spin: 1.6, speed: 2.7 }),
      gun({ frame: Globe, aimed: 1, every: 80, count: 2, gap: 30, wing: 84, speed: 2.1 }),
    ],
    [
      gun({ frame: Orb, every: 11, count: 5, spin: 11, wing: 84, speed: 1.8 }),
      gun({ frame: Needle, aimed: 1, every: 75, count: 5, gap: 14, layers: 3, speed: 2.6 }),
    ],
    [
      gun({ every: 7, count: 12, swing: 50, speed: 2.1 }),
      gun({ frame: Orb, every: 42, count: 20, spin: 9, speed: 1.4 }),
      gun({ frame: Globe, every: 140, count: 10, scatter: 18, speed: 2.4 }),
    ],
    [WREATHS],
  ),
];

const ALL_ATTACKS = ENEMY_TYPES.flatMap(({ stages }) => stages);

// The same as typed arrays, for formulas: by kind, by attack and by gun.
export const KIND = byIndex(
  ENEMY_TYPES.map(({ health, score, gems, stages }) => ({
    health,
    score,
    gems,
    firstAttack: ALL_ATTACKS.indexOf(stages[0]),
    attackCount: stages.length,
  })),
);
export const ATTACK = byIndex(
  ALL_ATTACKS.map((guns) => ({ firstGun: ALL_ATTACKS.flat().indexOf(guns[0]), gunCount: guns.length })),
);
export const GUN = byIndex(ALL_ATTACKS.flat());
