import { Frame } from '../../game/frames.js';
import {
  around,
  circle,
  fill,
  glow,
  INK,
  lamp,
  mirrored,
  type Picture,
  pair,
  picture,
  plate,
  polygon,
  stroke,
} from './pen.js';

const CYAN = '#4de8ff';
const ROSE = '#ff5c8a';
const AMBER = '#ffb13d';
const VIOLET = '#c77dff';
const FLAME = '#ff7a45';
const YELLOW = '#ffe14d';
const MAGENTA = '#ff4fd8';

/** The core is the only part that can be hit. */
const player = (coreScale: number): Picture =>
  picture(60, 72, (pen) => {
    pen.save();
    pen.scale(1, 4);
    glow(pen, 3.4, ['#fff', CYAN, `${CYAN}00`], 0, 5);
    pen.restore();
    plate(pen, pair([4, -4, 14, 5, 16, -9, 20, 4, 20, 16, 10, 11, 4, 12]), CYAN, 18);
    const body = mirrored([0, -23, 3.5, -13, 6.5, 4, 5, 16, 0, 13]);
    plate(pen, body, CYAN, 20);
    fill(pen, body, '#d8f9ffc0');
    fill(pen, mirrored([0, -12, 2.6, -3, 0, 4]), '#0b3f7a');
    fill(pen, circle(5.5 * coreScale), INK);
    fill(pen, circle(4.4 * coreScale), '#19c8ff');
    fill(pen, circle(2.8 * coreScale), '#fff');
  });

/** Enemies face down. */
export const SHIPS = {
  [Frame.Player]: player(0.65),
  [Frame.FocusedPlayer]: player(1),
  [Frame.Dart]: picture(48, 52, (pen) => {
    plate(pen, mirrored([0, -7, 6, -9, 15, -16, 12, -1, 0, 17]), ROSE, 16);
    stroke(pen, pair([0, 10, 6, -3]), `${ROSE}a0`, 0.8);
    lamp(pen, 2.6, ROSE, 0, -1);
  }),
  [Frame.Swooper]: picture(60, 52, (pen) => {
    plate(pen, pair([3, -9, 13, -12, 21, -3, 18, 15, 13, 1, 3, 3]), AMBER, 14);
    plate(pen, mirrored([0, -14, 6, -3, 0, 13]), AMBER, 14);
    lamp(pen, 2.4, AMBER, 0, -2);
  }),
  [Frame.Gunship]: picture(84, 72, (pen) => {
    plate(pen, pair([8, -10, 22, -14, 22, 4, 8, 8]), VIOLET, 24);
    plate(pen, pair([20, -22, 28, -17, 31, 4, 25, 24, 20, 8]), VIOLET, 24);
    plate(pen, mirrored([6, -21, 13, -10, 12, 9, 4, 16, 3, 25]), VIOLET, 24);
    lamp(pen, 4.5, VIOLET, 0, -2);
  }),
  [Frame.Spinner]: picture(76, 76, (pen) => {
    plate(pen, around(4, [4, -8, 6, -22, -12, -27, -4, -18, -8, -6]), FLAME, 26);
    plate(pen, circle(11), FLAME, 11);
    lamp(pen, 4.5, FLAME);
  }),
  [Frame.Mine]: picture(60, 60, (pen) => {
    plate(pen, around(6, [-3.5, -10, 0, -21, 3.5, -10]), YELLOW, 20);
    plate(pen, mirrored([6.5, -11, 13, 0, 6.5, 11]), YELLOW, 12);
    lamp(pen, 3.6, YELLOW);
  }),
  [Frame.Carrier]: picture(132, 108, (pen) => {
    plate(pen, pair([14, -22, 46, -30, 55, -8, 44, 8, 14, 14]), MAGENTA, 40);
    plate(pen, pair([28, -38, 38, -36, 42, 12, 34, 34, 27, 12]), MAGENTA, 40);
    plate(pen, mirrored([9, -36, 21, -18, 19, 14, 9, 30, 0, 42]), MAGENTA, 40);
    stroke(pen, circle(13, 0, -2), `${MAGENTA}a0`, 1);
    lamp(pen, 7, MAGENTA, 0, -2);
    for (const x of [-34, 34]) lamp(pen, 3, MAGENTA, x, 6);
  }),
  [Frame.Scavenger]: picture(216, 176, (pen) => {
    plate(pen, pair([24, -30, 58, -70, 64, -52, 40, -18]), ROSE, 70);
    plate(pen, pair([34, -18, 88, -50, 96, -26, 82, -30, 46, 2]), ROSE, 70);
    plate(pen, pair([36, -8, 72, -14, 90, 18, 78, 54, 50, 76, 66, 44, 62, 22, 38, 20]), ROSE, 70);
    plate(pen, pair([12, 30, 28, 26, 26, 52, 10, 68, 16, 48]), AMBER, 70);
    plate(pen, mirrored([0, -56, 20, -50, 42, -24, 46, 8, 26, 36, 0, 46]), ROSE, 56);
    plate(pen, mirrored([0, -40, 16, -32, 28, -6, 16, 24, 0, 32]), ROSE, 40);
    stroke(pen, pair([28, -6, 44, -10, 28, -6, 16, 24, 25, 34, 16, 24]), `${ROSE}90`, 1);
    lamp(pen, 11, ROSE, 0, -2);
    for (const x of [-58, 58]) lamp(pen, 5, AMBER, x, 4);
  }),
  [Frame.Sweeper]: picture(276, 168, (pen) => {
    plate(pen, pair([20, -34, 46, -72, 54, -40, 36, -16]), FLAME, 70);
    for (const [step, x] of [104, 82, 60, 38].entries()) {
      plate(pen, pair([x - 8, 0, x + 10, -4, x + 12, 26 + 7 * step, x + 1, 46 + 6 * step]), FLAME, 60);
    }
    plate(pen, pair([16, -36, 70, -42, 112, -22, 128, 22, 100, 4, 60, 16, 16, 22]), AMBER, 44);
    stroke(pen, pair([36, -24, 68, -29, 102, -14, 60, 4, 36, 7]), `${AMBER}90`, 1);
    plate(pen, mirrored([0, -62, 14, -50, 30, -14, 24, 26, 10, 44, 0, 72]), AMBER, 64);
    stroke(pen, circle(18, 0, -4), `${AMBER}b0`, 1);
    lamp(pen, 10, FLAME, 0, -4);
    for (const x of [-78, 78]) lamp(pen, 5, YELLOW, x, -8);
  }),
  [Frame.Compactor]: picture(244, 196, (pen) => {
    plate(pen, pair([40, -14, 82, -20, 82, 20, 40, 14]), VIOLET, 40);
    plate(pen, pair([70, -44, 90, -78, 108, -30, 110, 34, 86, 84, 70, 44, 76, 0]), MAGENTA, 84);
    stroke(pen, pair([88, -50, 99, -26, 100, 30, 86, 58]), `${MAGENTA}90`, 1);
    plate(pen, around(8, [-9, -50, 0, -78, 9, -50]), MAGENTA, 78);
    plate(pen, mirrored([23, -56, 56, -23, 56, 23, 23, 56]), VIOLET, 56);
    plate(pen, around(8, [-11, -46, 11, -46, 7, -31, -7, -31]), VIOLET, 46);
    plate(pen, polygon([0, -26, 26, 0, 0, 26, -26, 0]), MAGENTA, 26);
    lamp(pen, 12, MAGENTA);
    for (const x of [-86, 86]) lamp(pen, 5, VIOLET, x, 0);
  }),
  [Frame.Halo]: picture(232, 232, (pen) => {
    glow(pen, 80, ['#fff', '#ffffff90', '#ffffff38', '#ffffff10', '#ffffff00']);
    stroke(pen, circle(98), '#ffffff80', 0.8);
    fill(pen, around(3, [-7, -106, 0, -114, 7, -106]), '#fff');
    pen.setLineDash([2, 7.03]);
    stroke(pen, circle(92), '#ffffffa0', 4);
    pen.setLineDash([150, 65.7]);
    stroke(pen, circle(103), '#fff', 1.6);
  }),
};
