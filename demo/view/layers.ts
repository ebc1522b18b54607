import type { Container } from 'pixi.js';
import { Frame } from '../game/frames.js';

/** What draws one storage's swarms. */
export interface Layers {
  readonly dust: Container;
  readonly sparks: Container;
  readonly shots: Container;
  readonly bullets: Container;
  /** Gets ready to draw the moment `ticks` after the last tick: from -1 to 0. */
  update(ticks: number): void;
}

/** The more dust, the finer and fainter each grain, so that the galaxy never outshines the bullets. */
export const dustFrame = (stress: number): Frame => (stress <= 30_000 ? Frame.Star : Frame.Mote);
export const dustAlpha = (stress: number): number => (stress <= 30_000 ? 0.7 : Math.min(0.9, 240 / Math.sqrt(stress)));
