import { degrees, TURN } from '../angles.js';
import { Frame } from '../frames.js';
import { px } from '../units.js';

const DEFAULTS = {
  frame: Frame.Pellet,
  /** Ticks between volleys, and before the first. */
  every: 60,
  delay: 30,
  /** After this many volleys the gun skips `rest` of them. */
  burst: 1,
  rest: 0,
  /** Bullets in a volley, and the degrees between them. With no gap they make a ring. */
  count: 1,
  gap: 0,
  /** Pixels a tick. Each further layer is half a pixel faster. */
  speed: 2.5,
  layers: 1,
  /** At the player, or else straight down. */
  aimed: false,
  /** Degrees that each volley turns, swings to either side, or strays at random. */
  spin: 0,
  swing: 0,
  scatter: 0,
  /** Fires from two mirrored muzzles, this many pixels from the middle. */
  wing: 0,
  /** In 128ths of a pixel a tick, each tick. */
  gravity: 0,
};

export type Gun = Readonly<typeof DEFAULTS>;

/** A bullet pattern, written in pixels and degrees and kept in the rules' units. */
export function gun(options: Partial<Gun>): Gun {
  const written = { ...DEFAULTS, ...options };
  return Object.assign(written, {
    gap: written.gap ? degrees(written.gap) : Math.round(TURN / written.count) | 0,
    speed: px(written.speed),
    spin: degrees(written.spin),
    swing: degrees(written.swing),
    scatter: degrees(written.scatter),
    wing: px(written.wing),
  });
}

/** By frame. Each is well inside the picture, as players of the genre expect. */
export const BULLET_RADII = Int32Array.from([3, 5, 3, 10], px);
