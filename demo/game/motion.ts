import { round } from 'framemem/formulas';

/** The columns of everything that flies. */
export const MOTION = { x: Float32Array, y: Float32Array, vx: Float32Array, vy: Float32Array };

/** Ships and pickups also have their place in whole pixels, which JavaScript can read and pass on with no garbage. */
export const BODY = { ...MOTION, pixelX: Int16Array, pixelY: Int16Array };

type Moving = Record<keyof typeof MOTION, number>;
type Body = Record<keyof typeof BODY, number>;

export function move(thing: Moving): void {
  'use formula';
  thing.x += thing.vx;
  thing.y += thing.vy;
}

export function roundToPixel(body: Body): void {
  'use formula';
  body.pixelX = round(body.x);
  body.pixelY = round(body.y);
}
