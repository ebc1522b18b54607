import * as Phaser from 'phaser';
import type { Batch } from '../draw/batch.js';

// The four vec4s that the shaders read. They start with the matrix and the translation.
const TIME_OFFSET = 6;
const ROUNDING = 7;
const TARGET_WIDTH = 8;
const TARGET_HEIGHT = 9;
const OPACITY = 10;
const FRAME_COUNT = 11;
const ROOM_WIDTH = 12;
const ROOM_LINES = 13;
const FRAME_LINES = 14;
const FIRST_ROW = 15;

/** Which rows have their corners snapped to pixels. */
const ROUND_NONE = 0;
export const ROUND_UNTRANSFORMED = 1;
export const ROUND_ALL = 2;

type Placed = Phaser.GameObjects.GameObject & Phaser.GameObjects.Components.AlphaSingle;

/** The uniforms of one draw, in one array. */
export class DrawParams {
  readonly values = new Float32Array(16);

  constructor(frameCount: number, frameLines: number) {
    this.values[FRAME_COUNT] = frameCount;
    this.values[FRAME_LINES] = frameLines;
  }

  setTimeOffset(timeOffset: number): void {
    this.values[TIME_OFFSET] = timeOffset;
  }

  setRoom({ room }: Batch): void {
    this.values[ROOM_WIDTH] = room.width;
    this.values[ROOM_LINES] = room.lines;
  }

  setFirstRow(row: number): void {
    this.values[FIRST_ROW] = row;
  }

  /** Takes the object's alpha and its transform to the target's pixels, by the rules that an `Image` follows. */
  setPlacement(
    object: Placed,
    context: Phaser.Renderer.WebGL.DrawingContext,
    parentMatrix: Phaser.GameObjects.Components.TransformMatrix | undefined,
  ): void {
    const { values } = this;
    const camera = context.camera as Phaser.Cameras.Scene2D.Camera;
    const { matrix } = Phaser.GameObjects.GetCalcMatrix(object, camera, parentMatrix, !context.useCanvas).calc;
    for (let index = 0; index < 6; index++) values[index] = matrix[index];
    const onlyTranslates = matrix[0] === 1 && matrix[1] === 0 && matrix[2] === 0 && matrix[3] === 1;
    const roundsSome = object.willRoundVertices(camera, onlyTranslates) ? ROUND_UNTRANSFORMED : ROUND_NONE;
    values[ROUNDING] = object.willRoundVertices(camera, false) ? ROUND_ALL : roundsSome;
    values[TARGET_WIDTH] = context.width;
    values[TARGET_HEIGHT] = context.height;
    values[OPACITY] = object.alpha;
  }
}
