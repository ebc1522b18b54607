import { type Arena, compileKernel, compileSpawner, type Kernel, Pool, packColor } from 'framemem';
import { mix, PI, type RowOf, random } from 'framemem/formulas';
import { PoolSprites } from 'framemem/pixi';
import type { Texture } from 'pixi.js';
import { Frame } from '../game/frames.js';
import { HEIGHT, WIDTH } from '../game/units.js';
import { type Layer, TINTED } from './sprites.js';

/** One large thing, in its place. */
type Landmark = readonly [frame: Frame, speed: number, size: number, rgb: number, x: number, y: number];
/** One layer of the parallax. The nearer a layer, the larger, brighter and faster. */
type Swarm = readonly [frame: Frame, speed: number, size: number, rgb: number, count: number];

const clouds = (first: number, second: number): Landmark[] => [
  [Frame.Cloud, 0.12, 4.4, first, 90, 120],
  [Frame.Cloud, 0.16, 4.2, second, 470, 480],
  [Frame.Cloud, 0.14, 3.8, second, 160, 860],
];
const STARS: Swarm[] = [
  [Frame.Star, 0.25, 0.7, 0x59628f, 90],
  [Frame.Star, 0.6, 1, 0x9aa8d8, 36],
];

export const SKIES: readonly { color: number; landmarks: Landmark[]; swarms: Swarm[] }[] = [
  {
    color: 0x060818,
    landmarks: [...clouds(0x2f4be0, 0x6a35d8), [Frame.RingedPlanet, 0.17, 1.15, 0xd8d8f0, 400, 130]],
    swarms: [[Frame.Streak, 5, 1.1, 0x2c3a70, 10]],
  },
  {
    color: 0x031014,
    landmarks: clouds(0x0f9a96, 0x1a6fb8),
    swarms: [
      [Frame.Rock, 0.6, 0.36, 0x2c5563, 22],
      [Frame.Rock, 1.1, 0.72, 0x3c6f80, 11],
      [Frame.Rock, 1.9, 1.25, 0x4f8c9c, 4],
    ],
  },
  {
    color: 0x0a0514,
    landmarks: [...clouds(0x8020c0, 0x4a2ad8), [Frame.Sun, 0.07, 1.5, 0x8878a8, 170, 200]],
    swarms: [[Frame.Streak, 11, 1.9, 0x3a2870, 30]],
  },
];

const F = Float32Array;
const PLACE = { x: F, y: F, vx: F, vy: F, rotation: F, scale: F, color: Uint32Array, frame: Uint8Array };
/** `margin` is how far past the field's edge a thing goes before it comes round again. */
const PATH = { startY: F, startRotation: F, spin: F, margin: F };

type Thing = RowOf<Pool<typeof PLACE & typeof PATH>>;

function dress(thing: Thing, frame: number, speed: number, size: number, color: number): void {
  'use formula';
  thing.frame = frame;
  thing.vy = speed;
  thing.scale = size;
  thing.color = color;
}

function landmark(thing: Thing, frame: number, speed: number, size: number, color: number, x: number, y: number): void {
  'use formula';
  dress(thing, frame, speed, size, color);
  thing.x = x;
  thing.startY = y;
  thing.startRotation = frame === Frame.Cloud ? random() * 2 * PI : 0;
  thing.margin = 260;
}

function swarm(thing: Thing, frame: number, speed: number, size: number, color: number): void {
  'use formula';
  const depth = mix(0.75, 1.25, random());
  dress(thing, frame, speed * depth, size * depth, color);
  thing.margin = 60;
  thing.x = random() * WIDTH;
  thing.startY = mix(-thing.margin, HEIGHT + thing.margin, random());
  thing.startRotation = frame === Frame.Streak ? PI / 2 : random() * 2 * PI;
  thing.spin = frame === Frame.Rock ? (random() - 0.5) / 64 : 0;
}

function scroll(thing: Thing, age: number): void {
  'use formula';
  const { startY, margin, vy } = thing;
  thing.y = ((startY + margin + vy * age) % (HEIGHT + 2 * margin)) - margin;
  thing.rotation = thing.startRotation + thing.spin * age;
}

/** The scenery. Where each thing is follows from the level's age, so it rewinds with the fight and is in no save. */
export class Backdrop {
  readonly sprites: Layer;
  readonly scrollTo: Kernel<[age: number]>;

  /** It lasts until `arena` is reset. */
  constructor(arena: Arena, level: number, texture: Texture[]) {
    const pool = new Pool(arena, { name: 'scenery', capacity: 256, columns: { ...PLACE, ...PATH } });
    const place = compileSpawner(pool, landmark);
    const strew = compileSpawner(pool, swarm);
    const { landmarks, swarms } = SKIES[level];
    for (const [frame, speed, size, rgb, count] of STARS) strew(count, frame, speed, size, packColor(rgb));
    for (const [frame, speed, size, rgb, x, y] of landmarks) place(1, frame, speed, size, packColor(rgb), x, y);
    for (const [frame, speed, size, rgb, count] of swarms) strew(count, frame, speed, size, packColor(rgb));
    this.scrollTo = compileKernel(pool, scroll);
    this.sprites = new PoolSprites({ pool, texture, columns: TINTED, anchor: 0.5 });
  }
}
