import { DataTexture, FloatType, RGBAFormat } from 'three';

/** Part of a texture, in fractions of its size, as its `offset` and `repeat` would choose it: from the bottom left. */
interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A grid of equal frames, numbered from the top left in reading order, or else the area of each frame. */
export type BillboardFrames = { across: number; down: number } | readonly Area[];

export const FRAMES_PER_LINE = 256;
const MAX_GRID_SIDE = 256;

/** Throws a `TypeError` unless `frames` describes at least one frame. */
export function listAreas(owner: string, frames: BillboardFrames): readonly Area[] {
  if (Array.isArray(frames)) {
    const isFraction = (value: number): boolean => Math.abs(value) <= 1;
    const wrong = frames.findIndex((area) => ![area?.x, area?.y, area?.width, area?.height].every(isFraction));
    if (wrong >= 0)
      throw new TypeError(`${owner}: frames[${wrong}] must be { x, y, width, height }, each from 0 to 1.`);
    if (frames.length === 0) throw new TypeError(`${owner}: the frames array is empty. Give at least one frame.`);
    return frames;
  }
  const { across, down } = Object(frames);
  if (![across, down].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_GRID_SIDE)) {
    throw new TypeError(
      `${owner}: frames must be { across, down }, two whole numbers from 1 to ${MAX_GRID_SIDE}, or an array of areas.`,
    );
  }
  return Array.from({ length: across * down }, (_, frame) => ({
    x: (frame % across) / across,
    y: 1 - (Math.floor(frame / across) + 1) / down,
    width: 1 / across,
    height: 1 / down,
  }));
}

/** One texel for each frame. */
export function createFrameTexture(areas: readonly Area[]): DataTexture {
  const lines = Math.ceil(areas.length / FRAMES_PER_LINE);
  const texels = new Float32Array(lines * FRAMES_PER_LINE * 4);
  texels.set(areas.flatMap(({ x, y, width, height }) => [x, y, width, height]));
  const texture = new DataTexture(texels, FRAMES_PER_LINE, lines, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}
