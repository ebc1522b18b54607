import type { Container } from 'pixi.js';
import type { Input } from './inputs.js';
import { colorInGroup } from './internals.js';

// The four vec4s that both shaders read. They start with the matrix and the translation.
const TIME_OFFSET = 6;
const INPUT_MASK = 7;
const COLOR = 8;
const FRAME_COUNT = 12;
const HIDES_ROWS = 13;
const ROUND_PIXELS = 14;
const FRAME_BITS = 15;

/** The uniforms of one draw, in one array, so that they reach the GPU with no float being boxed. */
export class DrawParams {
  readonly values = new Float32Array(16);

  constructor(inputs: readonly Input[], frameCount: number) {
    const { values } = this;
    values[FRAME_COUNT] = frameCount;
    // WebGL's one program learns here which inputs have a column, and the width of an integer frame.
    for (const { name, location, isFloat, bytesPerRow } of inputs) {
      values[INPUT_MASK] += 1 << location;
      if (name === 'frame' && !isFloat) values[FRAME_BITS] = bytesPerRow * 8;
    }
  }

  setTimeOffset(timeOffset: number): void {
    this.values[TIME_OFFSET] = timeOffset;
  }

  setSwitches(hidesRows: boolean, roundPixels: boolean): void {
    this.values[HIDES_ROWS] = hidesRows ? 1 : 0;
    this.values[ROUND_PIXELS] = roundPixels ? 1 : 0;
  }

  /** Takes the container's transform, tint and alpha within its render group. Reading them boxes. */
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
    // The shaders scale these bytes, where it boxes nothing.
    for (let channel = 0; channel < 4; channel++) values[COLOR + channel] = (color >> (8 * channel)) & 0xff;
  }
}
