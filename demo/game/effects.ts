import { packColor } from 'framemem';
import { Frame } from './frames.js';
import type { Particles } from './particles/particles.js';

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
  RewindStart = 256,
  RewindEnd = 512,
}

const WHITE_HOT = packColor(0xfff2dc);
/** In pixels a second. */
const SPRAY_SPEED = 270;

/** What the rules show and sound. They never read any of it back, so it need not be in the level arena. */
export class Effects {
  /** `Cue` bits, until the page clears them. */
  cues = 0;

  constructor(public particles: Particles) {}

  play(cue: Cue): void {
    this.cues |= cue;
  }

  trail(x: number, y: number, degrees: number, color: number): void {
    this.particles.trail(x, y, degrees, color);
  }

  /** A fireball, shrapnel and a flash, for a ship of this radius. */
  explode(x: number, y: number, color: number, radius: number): void {
    const { particles } = this;
    const shrapnelSpeed = 15 * radius + SPRAY_SPEED;
    particles.scatter(radius >> 1, x, y, Frame.Glow, color, 8 * radius, 30 + (radius >> 1), 100 + 4 * radius);
    particles.scatter((radius * radius) >> 3, x, y, Frame.Streak, color, shrapnelSpeed, 36 + radius, 110);
    particles.scatter(radius >> 1, x, y, Frame.Streak, WHITE_HOT, shrapnelSpeed, 30, 80);
    particles.scatter(2, x, y, Frame.Glow, WHITE_HOT, 0, 18, 20 * radius);
  }

  spray(x: number, y: number, color: number, count: number): void {
    this.particles.scatter(count, x, y, Frame.Streak, color, SPRAY_SPEED, 24, 70);
  }
}
