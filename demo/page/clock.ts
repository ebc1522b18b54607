import { TICKS_PER_SECOND } from '../game/units.js';

const TICK_MS = 1000 / TICKS_PER_SECOND;

/** After a longer gap the game loses the time. Making it all up would make the next frame later still. */
export const MAX_TICKS_PER_FRAME = 5;

/** Turns frames at any rate into ticks at a fixed one. */
export class Clock {
  private lastMs = Number.NaN;
  private owedMs = 0.5 * TICK_MS;

  /** How many ticks to run in the frame at this time. */
  advance(nowMs: number): number {
    const owedMs = this.owedMs + (nowMs > this.lastMs ? nowMs - this.lastMs : 0);
    const ticks = Math.floor(owedMs / TICK_MS);
    this.lastMs = nowMs;
    this.owedMs = owedMs - ticks * TICK_MS;
    return Math.min(ticks, MAX_TICKS_PER_FRAME);
  }

  /** Lets the time up to now pass with no ticks. */
  skip(nowMs: number): number {
    this.lastMs = nowMs;
    return 0;
  }

  /** The moment to draw, in ticks after the last one: from -1, which is the tick before, to 0. */
  get offsetTicks(): number {
    return this.owedMs / TICK_MS - 1;
  }
}
