import { packColor } from 'framemem';
import type { Frame } from '../frames.js';

/** Sparks and dust, which is what the storage switch switches. Every argument is a whole number. */
export interface Particles {
  readonly sparkCount: number;
  readonly dustCount: number;
  /** Throws sparks in all directions. `speed`, in pixels a second, and `ticks` are upper limits. */
  scatter(
    count: number,
    x: number,
    y: number,
    frame: Frame,
    color: number,
    speed: number,
    ticks: number,
    sizePercent: number,
  ): void;
  /** One stroke behind an engine that points along `degrees`. */
  trail(x: number, y: number, degrees: number, color: number): void;
  /** The front of a shock wave, as short strokes: one quad of that size would cost a whole screen of fill. */
  ring(x: number, y: number, color: number): void;
  /** Moves the sparks, and drops those whose time is up. */
  moveSparks(): void;
  saveSparks(tick: number): void;
  /** Brings back the sparks of that tick, or none if they were not saved. */
  rewindSparks(tick: number): void;
  clearSparks(): void;
  /** Moves the dust, which the ship stirs, and replaces the grains whose time is up. `direction` is -1 in a rewind. */
  moveDust(tick: number, direction: number, shipX: number, shipY: number): void;
}

export const SPARK_DRAG = 15 / 16;
export const RING_STROKES = 128;

/** The dust is a galaxy with two arms, which turns slowly. */
export const GALAXY_Y = 330;
export const GALAXY_RADIUS = 450;
export const STIR_RADIUS = 80;
/** Like all dust it is cool in colour, so that bullets stand out however thick the dust gets. */
export const STIRRED_COLOR = packColor(0x8ff0ff);
