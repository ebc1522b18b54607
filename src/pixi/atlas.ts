import { type PointData, Texture, type TextureSource } from 'pixi.js';

/** x, y, u and v for each corner, in triangle-strip order: top left, top right, bottom left, bottom right. */
export const FLOATS_PER_FRAME = 16;
// Where a frame's edges are among those floats.
export const LEFT = 0;
export const TOP = 1;
export const RIGHT = 12;
export const BOTTOM = 13;

/** On WebGL the corners are the texels of a texture this wide. */
export const CORNERS_PER_LINE = 256;

/** The frames that rows can show, as the table of corners that the vertex shader looks up. */
export class Atlas {
  readonly textures: readonly Texture[];
  readonly source: TextureSource;
  /** Padded to whole lines. */
  readonly corners: Float32Array;
  /** For each frame, how far its farthest corner is from the anchor. */
  readonly radii: Float32Array;

  /** Throws a `TypeError` unless there is at least one texture and all have the same source. */
  constructor(owner: string, texture: Texture | readonly Texture[], anchor: PointData | undefined) {
    const textures = [texture].flat();
    if (textures.length === 0) throw new TypeError(`${owner}: the texture array is empty. Give at least one frame.`);
    for (const [index, frame] of textures.entries()) {
      const name = Array.isArray(texture) ? `texture[${index}]` : 'texture';
      if (!(frame instanceof Texture) || frame.destroyed || frame.source.destroyed) {
        throw new TypeError(
          `${owner}: ${name} is missing or destroyed. Give a loaded Texture, and keep it while it is drawn.`,
        );
      }
      if (frame.source !== textures[0].source) {
        throw new TypeError(`${owner}: ${name} has another source than texture[0]. Pack the frames into one atlas.`);
      }
    }
    this.textures = textures;
    this.source = textures[0].source;
    const lines = Math.ceil((textures.length * 4) / CORNERS_PER_LINE);
    this.corners = new Float32Array(lines * CORNERS_PER_LINE * 4);
    this.radii = new Float32Array(textures.length);
    for (const [index, frame] of textures.entries()) this.place(index, frame, anchor ?? frame.defaultAnchor);
  }

  private place(index: number, { orig, trim, uvs }: Texture, anchor: PointData = { x: 0, y: 0 }): void {
    const left = (trim?.x ?? 0) - anchor.x * orig.width;
    const top = (trim?.y ?? 0) - anchor.y * orig.height;
    const right = left + (trim ?? orig).width;
    const bottom = top + (trim ?? orig).height;
    // Pixi's uvs run clockwise, and already undo the packer's rotation.
    const corners = [
      [left, top, uvs.x0, uvs.y0],
      [right, top, uvs.x1, uvs.y1],
      [left, bottom, uvs.x3, uvs.y3],
      [right, bottom, uvs.x2, uvs.y2],
    ];
    this.corners.set(corners.flat(), index * FLOATS_PER_FRAME);
    this.radii[index] = Math.hypot(Math.max(-left, right), Math.max(-top, bottom));
  }
}
