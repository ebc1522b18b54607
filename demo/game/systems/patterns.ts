// Each gives one bullet of a volley its course and its picture. Thousands of bullets are fair only in tight groups, with lanes
// between them that move slower than the ship.
import { cos, floor, index, PI, type RowOf, sin } from 'framemem/formulas';
import { GUN } from '../content/enemies.js';
import { Frame } from '../frames.js';
import type { Scene } from '../scene.js';
import { DEGREE } from '../units.js';

type Bullet = RowOf<Scene['bullets']>;

function send(bullet: Bullet, heading: number, speed: number): void {
  'use formula';
  bullet.rotation = heading;
  bullet.vx = speed * cos(heading);
  bullet.vy = speed * sin(heading);
}

/** A fan or a ring. `side` is 1, or -1 for the mirror image, and `stray` is in degrees. */
export function fan(bullet: Bullet, gun: number, volley: number, side: number, stray: number, toPlayer: number): void {
  'use formula';
  const count = GUN.count[gun];
  const turn = volley * GUN.spin[gun] + GUN.swing[gun] * sin((volley * GUN.every[gun]) / 38.3) + stray;
  const place = (index() % count) - (count - 1) / 2;
  const gap = GUN.gap[gun] || 360 / count;
  const heading = (GUN.aimed[gun] ? toPlayer : PI / 2) + (side * turn + place * gap) * DEGREE;
  send(bullet, heading, GUN.speed[gun] + floor(index() / count) / 2);
  bullet.frame = GUN.frame[gun];
  bullet.curve = side * GUN.curve[gun] * DEGREE;
  bullet.gravity = GUN.gravity[gun];
}

/** Nine arms of crescents, which wind out like a whirlpool and sway from side to side. */
export function maelstrom(bullet: Bullet, volley: number): void {
  'use formula';
  const arm = floor(index() / 24);
  const across = (index() % 24) / 23 - 0.5;
  send(bullet, (2 * PI * (arm + 0.38 * across)) / 9 + 0.4 * sin(volley / 11), 1.55 - 0.3 * across * across);
  bullet.curve = 0.014;
  bullet.frame = volley % 2 === 0 ? Frame.Bead : Frame.Pearl;
}

/** Nine wreaths at a time, which open as they fly. Each volley curls the other way from the last. */
export function wreaths(bullet: Bullet, volley: number): void {
  'use formula';
  const wreath = floor(index() / 60);
  const around = (2 * PI * index()) / 60;
  const isOdd = volley % 2 === 1;
  send(bullet, (2 * PI * (wreath + 0.13 * sin(around))) / 9 + 0.21 * volley, 1.45 + 0.16 * cos(around));
  bullet.curve = isOdd ? 0.008 : -0.008;
  bullet.frame = isOdd ? Frame.Bead : Frame.Pearl;
}
