/** Measured from the anchor, with y pointing down. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One picture that a sprite can show. */
export interface Frame {
  /** Its full size, before a packer trimmed it. */
  outline: Box;
  /** The part that is drawn. */
  quad: Box;
  /** The u and v of each of the quad's corners, clockwise from the top left. */
  uvs: readonly number[];
  /** Which of the draw's textures it lies on. */
  page: number;
}

/** A frame is five vec4s. Four hold x, y, u and v of a corner, clockwise from the top left. The last holds its page. */
export const VECTORS_PER_FRAME = 5;
/** `corners` is padded to whole lines of this many vec4s, so that it can be a texture. */
export const VECTORS_PER_LINE = 256;

// A frame's entries in `outlines`: its edges, and how far its farthest corner is.
export const LEFT = 0;
export const TOP = 1;
export const RIGHT = 2;
export const BOTTOM = 3;
export const RADIUS = 4;
export const OUTLINE_LENGTH = 5;

/** The frames of one draw of sprites, as flat arrays. */
export class FrameTable {
  readonly count: number;
  readonly lines: number;
  /** What the vertex shader looks up. */
  readonly corners: Float32Array<ArrayBuffer>;
  /** What bounds and hit tests look up. */
  readonly outlines: Float64Array;

  constructor(frames: readonly Frame[]) {
    this.count = frames.length;
    this.lines = Math.ceil((frames.length * VECTORS_PER_FRAME) / VECTORS_PER_LINE);
    this.corners = new Float32Array(this.lines * VECTORS_PER_LINE * 4);
    this.corners.set(frames.flatMap(cornersOf));
    this.outlines = Float64Array.from(frames.flatMap(outlineOf));
  }
}

function cornersOf({ quad: { x, y, width, height }, uvs, page }: Frame): number[] {
  return [
    [x, y, uvs[0], uvs[1]],
    [x + width, y, uvs[2], uvs[3]],
    [x + width, y + height, uvs[4], uvs[5]],
    [x, y + height, uvs[6], uvs[7]],
    [page, 0, 0, 0],
  ].flat();
}

function outlineOf({ outline: { x, y, width, height } }: Frame): number[] {
  const radius = Math.hypot(Math.max(-x, x + width), Math.max(-y, y + height));
  return [x, y, x + width, y + height, radius];
}
