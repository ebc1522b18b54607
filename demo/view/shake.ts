import { Cue } from '../game/effects.js';

const BLAST_TICKS = 24;
const KILL_TICKS = 6;

/** By ticks left. Ready-made strings, so that shaking makes no garbage. */
const OFFSETS = Array.from({ length: BLAST_TICKS + 1 }, (_, left) => {
  const reach = 0.06 * left;
  return left === 0
    ? ''
    : `${(reach * Math.cos(2.4 * left)).toFixed(2)}% ${(0.75 * reach * Math.sin(2.4 * left)).toFixed(2)}%`;
});

/** Shakes the canvas after explosions, unless the visitor has asked for reduced motion. */
export class Shake {
  private ticksLeft = 0;
  private shown = 0;
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(private readonly canvas: HTMLElement) {}

  update(cues: number, ticks: number): void {
    const kick = cues & Cue.Blast ? BLAST_TICKS : cues & Cue.Kill ? KILL_TICKS : 0;
    this.ticksLeft = this.reducedMotion.matches ? 0 : Math.max(this.ticksLeft - ticks, kick);
    if (this.ticksLeft === this.shown) return;
    this.shown = this.ticksLeft;
    this.canvas.style.translate = OFFSETS[this.shown];
  }
}
