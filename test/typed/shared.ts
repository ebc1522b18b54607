// Another module, for formulas to import from.

import { clamp } from 'framemem/formulas';

export { kill as remove, within as around } from 'framemem/formulas';

export const WIDTH = 100;
export const SHIFT = 3;
export let gravity = 1;
export const wind = { x: 0.5, GUST: 2 };

export enum Frame {
  Player = 3,
  Enemy,
}

// biome-ignore lint/suspicious/noConstEnum: games have them
export const enum Team {
  Red = 7,
}

export function setGravity(value: number) {
  gravity = value;
}

export function onScreen(x: number) {
  'use formula';
  return clamp(x, 0, WIDTH);
}

export const fall = (body: { y: number }, dt: number) => {
  'use formula';
  body.y += gravity * dt + wind.x;
};

export default function (x: number) {
  'use formula';
  return onScreen(x) + 1;
}
