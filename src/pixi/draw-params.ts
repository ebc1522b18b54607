import type { Container } from 'pixi.js';
import type { Room } from '../draw/room.js';
import { colorInGroup } from './internals.js';

// The four vec4s that both shaders read. They start with the matrix and the translation.
const TIME_OFFSET = 6;
const ROUND_PIXELS = 7;
const TINT = 8;
const FRAME_COUNT = 12;
const ROOM_ROWS = 13;
const ROOM_LINES = 14;
const ROOM_WIDTH_BITS = 15;

/** The uniforms of one draw, in one array, so that they reach the GPU with no float being boxed. */
export class DrawParams {
  readonly values = new Float32Array(16);

  constructor(frameCount: number) {
    this.values[FRAME_COUNT] = frameCount;
  }

  setTimeOffset(timeOffset: number): void {
    this.values[TIME_OFFSET] = timeOffset;
  }

  setRoundPixels(roundPixels: boolean): void {
    this.values[ROUND_PIXELS] = roundPixels ? 1 : 0;
  }

  setRoom({ rows, lines, width }: Room): void {
    const { values } = this;
    values[ROOM_ROWS] = rows;
    values[ROOM_LINES] = lines;
    values[ROOM_WIDTH_BITS] = 31 - Math.clz32(width);
  }

  /** Takes the container's transform and premultiplied tint within its render group. Reading them boxes. */
  setPlacement(container: Container): void {
    const { values } = this;
    const { a, b, c, d, tx, ty } = container.groupTransform;
    values[0] = a;
    values[1] = b;
    values[2] = c;
    values[3] = d;
    values[4] = tx;
    values[5] = ty;
    const color = colorInGroup(container);
    const alpha = color >>> 24;
    for (let channel = 0; channel < 3; channel++) {
      values[TINT + channel] = (((color >> (8 * channel)) & 0xff) * alpha) / (255 * 255);
    }
    values[TINT + 3] = alpha / 255;
  }
}
