import { type Arena, History } from 'framemem';
import { Cue, type Effects } from './effects.js';
import { Phase, type State } from './state.js';
import { seconds } from './units.js';

export const MAX_REWIND_TICKS = seconds(5);
/** It takes eight ticks of play to earn one of rewind. A shift divides by that without making a fraction. */
const PRICE_BITS = 3;
const PRICE = 1 << PRICE_BITS;
export const FULL_CHARGE = PRICE * MAX_REWIND_TICKS;
/**
 * After the last ship is lost, the saves stop this soon, so that the result screen cannot push the fight out of reach.
 */
const AFTERMATH_TICKS = 20;
/** A death is undone only by going back far enough to dodge. */
const DODGE_TICKS = 25;
/** With less than this in the meter, a rewind could not undo a death. */
const MIN_REWIND_TICKS = AFTERMATH_TICKS + DODGE_TICKS;

/** Saves the level arena after every tick, and plays the saves backwards. No system knows about it. */
export class Rewind {
  /** The meter. It is outside the arena, or a rewind would refund itself. */
  charge = FULL_CHARGE;
  /** From the press to the release. When it can go back no further, the world stands still. */
  isActive = false;
  private readonly history: History;
  /** The last tick that was saved or restored. */
  private tick = 0;
  private wasHeld = false;

  constructor(
    level: Arena,
    private readonly effects: Effects,
  ) {
    // A save costs what is in use, so this is room for five seconds of the thickest attack.
    this.history = new History(level, { name: 'past ticks', bytes: 48 << 20 });
  }

  /** How far back the meter and the saves reach. */
  get ticksLeft(): number {
    return Math.min(this.charge >> PRICE_BITS, this.tick - this.history.oldestTick);
  }

  get isReady(): boolean {
    return this.charge >= PRICE * MIN_REWIND_TICKS && this.ticksLeft > 0;
  }

  /** Whether a press would undo a death that came in the tick `diedAt`. */
  canUndo(diedAt: number): boolean {
    return this.isReady && this.tick - this.ticksLeft <= diedAt - DODGE_TICKS;
  }

  /** Makes the present the earliest tick that a rewind can reach. */
  start(state: State): void {
    this.isActive = false;
    this.history.clear();
    this.save(state.ticks);
  }

  /** Call it after every tick that ran forwards. */
  record(state: State): void {
    if (state.phase === Phase.GameOver && state.phaseTicks > AFTERMATH_TICKS) return;
    // Nobody may undo a win.
    if (state.phase === Phase.Victory) this.history.clear();
    this.save(state.ticks);
    this.charge = Math.min(this.charge + 1, FULL_CHARGE);
  }

  /** Follows the button. Only a new press starts a rewind, so a held one cannot eat the meter as it refills. */
  hold(isHeld: boolean): void {
    const isActive = isHeld && (this.isActive || (!this.wasHeld && this.isReady));
    this.wasHeld = isHeld;
    if (isActive === this.isActive) return;
    this.isActive = isActive;
    this.effects.play(isActive ? Cue.RewindStart : Cue.RewindEnd);
  }

  stepBack(): void {
    this.charge -= PRICE;
    this.history.restore(--this.tick);
    this.effects.particles.rewindSparks(this.tick);
  }

  private save(tick: number): void {
    this.tick = tick;
    this.history.save(tick);
    this.effects.particles.saveSparks(tick);
  }
}
