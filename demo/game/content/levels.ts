import { Frame } from '../frames.js';
import { Kind } from './enemies.js';

const { Dart, Swooper, Gunship, Spinner, Mine, Carrier } = Kind;
const { Power, Bomb, Life } = Frame;

/**
 * When (seconds), what, where (pixels from the left, for each ship in turn), seconds apart, and the last one's drop.
 */
type Wave = readonly [at: number, kind: Kind, xs: readonly number[], apart?: number, drop?: Frame];

export interface Level {
  readonly name: string;
  readonly boss: Kind;
  readonly bossName: string;
  readonly waves: readonly Wave[];
}

const file = (x: number, ships: number): number[] => new Array(ships).fill(x);
const VEE = [270, 210, 330, 150, 390, 90, 450];
const RANK = [70, 150, 230, 310, 390, 470];
const PINCER = [60, 480, 60, 480, 60, 480, 60, 480, 60, 480];

export const LEVELS: readonly Level[] = [
  {
    name: 'The Nursery',
    boss: Kind.Scavenger,
    bossName: 'Scavenger',
    waves: [
      [1, Dart, file(170, 5), 0.3],
      [2.5, Dart, file(370, 5), 0.3],
      [4, Dart, VEE, 0.15],
      [5.5, Gunship, [270], 0, Power],
      [7.5, Swooper, file(70, 6), 0.25],
      [10, Swooper, file(470, 6), 0.25],
      [12, Gunship, [140, 400]],
      [15, Dart, VEE, 0.15],
      [17, Spinner, [270], 0, Bomb],
      [18, Dart, [...file(100, 4), ...file(440, 4)], 0.25],
      [20, Swooper, PINCER, 0.2],
      [23, Dart, RANK, 0.2],
      [25, Carrier, [270], 0, Power],
      [28, Dart, [90, 450, 90, 450, 90, 450], 0.4],
    ],
  },
  {
    name: 'Survivor Belt',
    boss: Kind.Sweeper,
    bossName: 'Sweeper',
    waves: [
      [2, Mine, [120, 420, 270, 190, 350], 0.6],
      [5, Swooper, PINCER, 0.2],
      [8, Spinner, [150, 390], 0, Power],
      [9, Dart, [...RANK, ...RANK], 0.2],
      [12, Dart, VEE, 0.15],
      [14, Mine, RANK, 0.35],
      [17, Gunship, [110, 270, 430], 0.5, Bomb],
      [18, Dart, PINCER, 0.25],
      [21, Swooper, file(80, 8), 0.2],
      [23, Swooper, file(460, 8), 0.2],
      [25, Carrier, [270], 0, Life],
      [26, Mine, [70, 470, 110, 430], 0.9],
      [31, Dart, [...RANK, ...VEE], 0.15],
    ],
  },
  {
    name: 'Old Space',
    boss: Kind.Compactor,
    bossName: 'Compactor',
    waves: [
      [2, Dart, [...VEE, ...VEE], 0.15],
      [4, Gunship, [100, 440, 210, 330], 0.6],
      [6, Mine, [60, 480, 270], 0.4],
      [9, Swooper, [...PINCER, ...PINCER], 0.16],
      [11, Spinner, [270, 110, 430], 1, Power],
      [14, Dart, [...VEE, ...RANK], 0.15],
      [17, Carrier, [150, 390], 1, Bomb],
      [21, Dart, RANK, 0.2],
      [24, Mine, VEE, 0.3],
      [27, Swooper, PINCER, 0.18],
      [29, Spinner, [130, 410]],
      [31, Carrier, [270], 0, Life],
      [33, Dart, [...RANK, ...VEE], 0.2, Power],
    ],
  },
];
