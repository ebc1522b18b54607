import { Frame } from '../../game/frames.js';
import { circle, fill, glow, INK, mirrored, type Pen, type Picture, picture, plate, polygon, stroke } from './pen.js';

const MINT = '#5dffb0';

/** Enemy bullets alone are warm, opaque and outlined in black, which keeps them readable on anything. */
function bullet(pen: Pen, radius: number, color: string): void {
  glow(pen, radius + 6, [color, `${color}c0`, `${color}60`, `${color}00`]);
  fill(pen, circle(radius + 1.3), INK);
  fill(pen, circle(radius), color);
  fill(pen, circle(0.57 * radius), '#fff');
}

/** These come in thousands and overlap, so a full glow would run together. */
function bead(pen: Pen, color: string): void {
  glow(pen, 7, [color, `${color}70`, `${color}00`]);
  fill(pen, circle(4.2), INK);
  fill(pen, circle(3.4), color);
  fill(pen, circle(1.7), '#fff');
}

const badge = (color: string, sign: Path2D): Picture =>
  picture(44, 44, (pen) => {
    plate(pen, mirrored([0, -15, 13, -7.5, 13, 7.5, 0, 15]), color, 15);
    fill(pen, sign, '#fff');
  });

/** Whatever flies faces right, where heading 0 points. */
export const ITEMS = {
  [Frame.Pellet]: picture(22, 22, (pen) => bullet(pen, 5, '#ff3d81')),
  [Frame.Orb]: picture(26, 26, (pen) => bullet(pen, 7, '#ff8a1f')),
  [Frame.Needle]: picture(36, 16, (pen) => {
    pen.scale(1.75, 0.7);
    bullet(pen, 4.4, '#ffd21f');
  }),
  [Frame.Globe]: picture(44, 44, (pen) => {
    bullet(pen, 14, '#ff2d46');
    stroke(pen, circle(11.5), '#ffd0d0', 0.8);
  }),
  [Frame.Bead]: picture(14, 14, (pen) => bead(pen, '#ff4f9a')),
  [Frame.Pearl]: picture(14, 14, (pen) => bead(pen, '#ffb02e')),
  [Frame.Bolt]: picture(36, 10, (pen) => {
    pen.scale(3.6, 1);
    glow(pen, 5, ['#c8f8ffd0', '#2fb8ffa0', '#1f6fff30', '#1f6fff00']);
  }),
  [Frame.Missile]: picture(24, 20, (pen) => {
    glow(pen, 10, [`${MINT}90`, `${MINT}00`]);
    fill(pen, polygon([9, 0, -6, 4, -3, 0, -6, -4]), '#d5ffe9');
  }),
  [Frame.Glow]: picture(20, 20, (pen) => glow(pen, 10, ['#fff', '#ffffff90', '#ffffff38', '#ffffff10', '#ffffff00'])),
  [Frame.Streak]: picture(24, 6, (pen) => {
    pen.scale(4, 1);
    glow(pen, 3, ['#fff', '#ffffffb0', '#ffffff00']);
  }),
  [Frame.Mote]: picture(1, 1, (pen) => fill(pen, circle(2), '#fff')),
  [Frame.Star]: picture(3, 3, (pen) => glow(pen, 1.6, ['#fff', '#ffffffd0', '#ffffff00'])),
  [Frame.Shield]: picture(68, 68, (pen) => {
    glow(pen, 32, ['#ffffff00', '#ffffff00', '#ffffff08', '#ffffff18', '#ffffff60']);
    pen.setLineDash([26, 7.5]);
    stroke(pen, circle(32), '#fff', 1.2);
  }),
  [Frame.Gem]: picture(22, 24, (pen) => {
    glow(pen, 11, [`${MINT}70`, `${MINT}00`]);
    fill(pen, mirrored([0, -7, 4.5, 0, 0, 7]), '#16b877');
    fill(pen, polygon([0, -7, 0, 7, -4.5, 0]), MINT);
  }),
  [Frame.Power]: badge('#4de8ff', polygon([3, -10, -6, 2, -1, 2, -3, 10, 6, -2, 1, -2])),
  [Frame.Bomb]: badge('#6f9bff', mirrored([0, -10, 2.6, -2.6, 10, 0, 2.6, 2.6, 0, 10])),
  [Frame.Life]: badge(MINT, mirrored([0, -9, 7.5, 7, 0, 3.5])),
};
