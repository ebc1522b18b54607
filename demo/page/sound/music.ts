import { Phase, type State } from '../../game/state.js';
import { Voice } from './voice.js';

const STEP_SECONDS = 0.11;
const LOOK_AHEAD_SECONDS = 0.15;
/** A little less than a step, so that each swell ends before the next begins. */
const SWELL_SECONDS = 0.105;
const STEPS_PER_BAR = 16;
const STEPS = 4 * STEPS_PER_BAR;
const MINOR = [0, 3, 7, 12];
const MAJOR = [0, 4, 7, 12];
const ARPEGGIO = [0, 2, 3, 2, 1, 2, 3, 1];

/** Each level's four bars, as semitones above A. The first chord is minor and the others major. */
const ROOTS = [
  [0, -4, 3, -2],
  [5, 3, 1, 0],
  [2, 3, -2, -3],
];

const hertz = (semitones: number): number => 55 * 2 ** (semitones / 12);

/** A bass line, an arpeggio and a drum, scheduled a little ahead on the audio clock. */
export class Music {
  private readonly bass: Voice;
  private readonly lead: Voice;
  private readonly drum: Voice;
  private readonly hiss: Voice;
  private step = 0;
  private dueSeconds = 0;

  constructor(output: AudioNode) {
    this.bass = new Voice(output, 'sawtooth', 0.14);
    this.lead = new Voice(output, 'triangle', 0.12);
    this.drum = new Voice(output, 'sine', 0.5);
    this.hiss = new Voice(output, 'noise', 0.3);
  }

  /** `direction` is the game's. In a rewind the tune runs backwards, an octave up, over a hiss. */
  update(nowSeconds: number, { level, phase }: State, direction: number): void {
    if (direction === 0 || (direction > 0 && phase !== Phase.Waves && phase !== Phase.Boss)) return;
    this.dueSeconds = Math.max(this.dueSeconds, nowSeconds);
    for (; this.dueSeconds < nowSeconds + LOOK_AHEAD_SECONDS; this.dueSeconds += STEP_SECONDS) {
      const { step, dueSeconds } = this;
      this.step = (step + direction + STEPS) % STEPS;
      const bar = Math.floor(step / STEPS_PER_BAR);
      const root = ROOTS[level][bar];
      const low = hertz(root + (step % 4 === 2 ? 12 : 0));
      const high = hertz(root + 24 + (bar === 0 ? MINOR : MAJOR)[ARPEGGIO[step % 8]] + (phase === Phase.Boss ? 12 : 0));
      if (direction > 0) {
        if (step % 2 === 0 || phase === Phase.Boss) this.bass.play(dueSeconds, low, low, 0.5);
        if (step % 4 === 0) this.drum.play(dueSeconds, 130, 30, 0.3);
        this.lead.play(dueSeconds, high, high, 0.4);
      } else {
        this.bass.playBackwards(dueSeconds, 2 * low, low, SWELL_SECONDS);
        this.lead.playBackwards(dueSeconds, 2 * high, 1.5 * high, SWELL_SECONDS);
        if (step % 4 === 0) this.hiss.playBackwards(dueSeconds, 7000, 400, 4 * SWELL_SECONDS);
      }
    }
  }
}
