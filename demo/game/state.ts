import type { Storage } from '../storage/storage.js';

export enum Phase {
  Waves,
  Warning,
  Boss,
  LevelClear,
  GameOver,
  Victory,
}

/** Things that happened, for the page to play and to shake. One bit each. */
export enum Cue {
  Shot = 1,
  Hit = 2,
  Kill = 4,
  Blast = 8,
  Gem = 16,
  Upgrade = 32,
  Graze = 64,
  Alarm = 128,
}

export const FULL_TILT = 64;

/** All that a player, or the bot, can do. */
export class Input {
  /** From -64 to 64. */
  moveX = 0;
  moveY = 0;
  fire = false;
  bomb = false;
  /** Slows the ship and narrows its fire. */
  focus = false;
}

/** What outlives a level, and the level's few single values. Small integers only. */
export class State {
  ticks = 0;
  level = 0;
  levelTicks = 0;
  phase = Phase.Waves;
  phaseTicks = 0;
  /** Where the wave table's next row starts. */
  nextWave = 0;
  /** Numbers the enemies in order of arrival. Entity ids differ between the storages; this does not. */
  lastSerial = 0;
  score = 0;
  lives = 3;
  bombs = 3;
  power = 1;
  /** Gems since the last death. They raise the score multiplier. */
  gems = 0;
  /** In hundredths. */
  bossHealth = 0;
  shockX = 0;
  shockY = 0;
  /** 0 while there is no shock wave. */
  shockRadius = 0;
  shockDamage = 0;
  /** Counts the dust particles made so far, which seeds the next. */
  lastMote = 0;

  constructor(readonly seed: number) {}
}

/** What a system works on. */
export interface Scene {
  readonly state: State;
  readonly storage: Storage;
  readonly input: Input;
  /** `Cue` bits, until the page clears them. */
  cues: number;
}

export function enterPhase(state: State, phase: Phase): void {
  state.phase = phase;
  state.phaseTicks = 0;
}

export const isOver = (state: State): boolean => state.phase === Phase.GameOver || state.phase === Phase.Victory;

export const multiplierOf = (state: State): number => Math.min(1 + (state.gems >> 5), 9);
