import { Frame } from '../frames.js';
import { radians } from '../units.js';

const TIMING = {
  /** Ticks between volleys, and before the first. */
  every: 60,
  delay: 30,
  /** After this many volleys the gun skips `rest` of them. */
  burst: 1,
  rest: 0,
  /** Bullets in a volley. */
  count: 1,
  /** Degrees that each volley strays at random. */
  scatter: 0,
  /** Fires from two mirrored muzzles, this many pixels from the middle. */
  wing: 0,
};

export type Gun = Readonly<typeof TIMING> & {
  /**
   * A formula for one bullet of a volley. It declares `heading` and `speed`, and sets `frame`, and `curve` and
   * `gravity` if it likes. It can use `index` and `count`, the `volley`'s number, `side` (1, or -1 for the mirror
   * image), `stray` in degrees, and the heading `toPlayer`.
   */
  readonly pattern: string;
};

const SHAPE = {
  frame: Frame.Pellet,
  /** Degrees between the bullets. With no gap they make a ring. */
  gap: 0,
  /** Pixels a tick. Each further layer has `count` more bullets, half a pixel faster. */
  speed: 2.5,
  layers: 1,
  /** At the player, or else straight down. */
  aimed: false,
  /** Degrees that each volley turns, or swings to either side. */
  spin: 0,
  swing: 0,
  /** Degrees that a bullet turns in its first tick. */
  curve: 0,
  /** Pixels a tick, each tick. */
  gravity: 0,
};

/** A fan or a ring. Its numbers are written into the formula's text, so firing it passes no fractions. */
export function gun(options: Partial<typeof TIMING & typeof SHAPE>): Gun {
  const { frame, gap, speed, layers, aimed, spin, swing, curve, gravity, ...timing } = {
    ...TIMING,
    ...SHAPE,
    ...options,
  };
  const { count, every } = timing;
  const pattern = `
    const turn = volley * ${spin} + ${swing} * sin(volley * ${every} / 38.3) + stray;
    const place = index % ${count} - ${(count - 1) / 2};
    const heading = ${aimed ? 'toPlayer' : 'PI / 2'} + (side * turn + place * ${gap || 360 / count}) * PI / 180;
    const speed = ${speed} + floor(index / ${count}) / 2;
    frame = ${frame};
    curve = side * ${radians(curve)};
    gravity = ${gravity};`;
  return { ...timing, count: count * layers, pattern };
}

// Thousands of bullets are fair only in tight groups, with lanes between them that move slower than the ship.

/** Nine arms of crescents, which wind out like a whirlpool and sway from side to side. */
export const MAELSTROM: Gun = {
  ...TIMING,
  every: 22,
  count: 9 * 24,
  pattern: `
    const arm = floor(index / 24), across = index % 24 / 23 - 0.5;
    const heading = 2 * PI * (arm + 0.38 * across) / 9 + 0.4 * sin(volley / 11);
    const speed = 1.55 - 0.3 * across * across;
    curve = 0.014;
    frame = volley % 2 == 0 ? ${Frame.Bead} : ${Frame.Pearl};`,
};

/** Nine wreaths at a time, which open as they fly. Each volley curls the other way from the last. */
export const WREATHS: Gun = {
  ...TIMING,
  every: 54,
  count: 9 * 60,
  pattern: `
    const wreath = floor(index / 60), around = 2 * PI * index / 60;
    const isOdd = volley % 2 == 1;
    const heading = 2 * PI * (wreath + 0.13 * sin(around)) / 9 + 0.21 * volley;
    const speed = 1.45 + 0.16 * cos(around);
    curve = (isOdd ? 1 : -1) * 0.008;
    frame = isOdd ? ${Frame.Bead} : ${Frame.Pearl};`,
};
