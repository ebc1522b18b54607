import { TURN } from '../game/angles.js';
import { Frame, opaque } from '../game/frames.js';
import { Random } from '../game/random.js';
import type { State } from '../game/state.js';
import { HEIGHT, px, WIDTH } from '../game/units.js';
import type { DrawList } from './draw-list.js';

interface Prop {
  frame: Frame;
  x: number;
  y: number;
  speed: number;
  /** How far past the field's edge it goes before it comes round again. */
  margin: number;
  heading: number;
  spin: number;
  sizePercent: number;
  color: number;
}

const random = new Random();

function prop(frame: Frame, x: number, y: number, speed: number, sizePercent: number, rgb: number, margin = 260): Prop {
  const place = { x: px(x), y: px(y + margin), speed: px(speed), margin: px(margin) };
  return { frame, ...place, heading: 0, spin: 0, sizePercent, color: opaque(rgb) };
}

/** One layer of the parallax. The nearer a layer, the larger, brighter and faster. */
function layer(count: number, frame: Frame, speed: number, sizePercent: number, rgb: number): Prop[] {
  return Array.from({ length: count }, () => {
    const depth = random.between(75, 125);
    const size = Math.round((sizePercent * depth) / 100) | 0;
    const one = prop(frame, 0, random.between(-60, 780), (speed * depth) / 100, size, rgb, 60);
    one.x = random.between(0, WIDTH);
    one.heading = frame === Frame.Streak ? TURN >> 2 : random.between(0, TURN);
    one.spin = frame === Frame.Rock ? random.between(-5, 5) : 0;
    return one;
  });
}

const sky = (first: number, second: number): Prop[] => [
  prop(Frame.Cloud, 90, 120, 0.12, 440, first),
  { ...prop(Frame.Cloud, 470, 480, 0.16, 420, second), heading: 1300 },
  { ...prop(Frame.Cloud, 160, 860, 0.14, 380, second), heading: 2700 },
  ...layer(90, Frame.Star, 0.25, 70, 0x59628f),
  ...layer(36, Frame.Star, 0.6, 100, 0x9aa8d8),
];

export const SKY_COLORS = [0x060818, 0x031014, 0x0a0514];

const SCENES: readonly (readonly Prop[])[] = [
  [
    ...sky(0x2f4be0, 0x6a35d8),
    prop(Frame.RingedPlanet, 400, 130, 0.17, 115, 0xd8d8f0),
    ...layer(10, Frame.Streak, 5, 110, 0x2c3a70),
  ],
  [
    ...sky(0x0f9a96, 0x1a6fb8),
    ...layer(22, Frame.Rock, 0.6, 36, 0x2c5563),
    ...layer(11, Frame.Rock, 1.1, 72, 0x3c6f80),
    ...layer(4, Frame.Rock, 1.9, 125, 0x4f8c9c),
  ],
  [
    ...sky(0x8020c0, 0x4a2ad8),
    prop(Frame.Sun, 170, 200, 0.07, 150, 0x8878a8),
    ...layer(30, Frame.Streak, 11, 190, 0x3a2870),
  ],
];

/** Keeps `speed * ticks` below 2^30. */
const TICKS_MASK = 0x3ffff;

export function drawBackdrop(list: DrawList, { level, levelTicks }: State): void {
  const props = SCENES[level];
  const age = levelTicks & TICKS_MASK;
  for (let index = 0; index < props.length; index++) {
    const { frame, x, y, speed, margin, heading, spin, sizePercent, color } = props[index];
    list.at(x, ((y + speed * age) % (HEIGHT + 2 * margin)) - margin, 0, speed);
    list.draw(frame, heading + Math.imul(spin, age), sizePercent, color);
  }
}
