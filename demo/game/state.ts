import { type Arena, Pool } from 'framemem';

export enum Phase {
  Waves,
  Warning,
  Boss,
  LevelClear,
  GameOver,
  Victory,
}

export const NEW_GAME = {
  seed: 0,
  ticks: 0,
  level: 0,
  levelTicks: 0,
  phase: Phase.Waves as Phase,
  phaseTicks: 0,
  score: 0,
  lives: 3,
  bombs: 3,
  power: 1,
  /** Gems since the last death. They raise the score multiplier. */
  gems: 0,
  bossHealth: 0,
};

/** The game's single values, all whole numbers. */
export type State = typeof NEW_GAME;

/** The same values as arrays of one element, which a formula can add to. */
export type Totals = Record<keyof State, Int32Array<ArrayBuffer>>;

/**
 * A snapshot covers only its arena, so a score in an ordinary object would not be rewound or saved. This object's
 * properties read and write a pool of one row. Saves match columns by name, so a later release may add more.
 */
export function createState(arena: Arena, values: State): { state: State; totals: Totals } {
  const names = Object.keys(NEW_GAME);
  const columns = Object.fromEntries(names.map((name) => [name, Int32Array]));
  const pool = new Pool(arena, { name: 'state', capacity: 1, columns });
  const row = pool.spawn();
  const state = {};
  for (const name of names) {
    const column = pool.columns[name];
    Object.defineProperty(state, name, {
      enumerable: true,
      get: () => column[row],
      set: (value: number) => {
        column[row] = value;
      },
    });
  }
  return { state: Object.assign(state, values), totals: pool.columns as Totals };
}

export function enterPhase(state: State, phase: Phase): void {
  state.phase = phase;
  state.phaseTicks = 0;
}

export const isOver = (state: State): boolean => state.phase === Phase.GameOver || state.phase === Phase.Victory;

export function multiplierOf(gems: number): number {
  'use formula';
  return Math.min(1 + (gems >> 5), 9);
}
