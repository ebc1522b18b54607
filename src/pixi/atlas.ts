import { type BLEND_MODES, type PointData, Texture, type TextureSource } from 'pixi.js';

/** Pixi looks after 16 texture units, which every GPU has, and on WebGL the frame table takes one. */
export const MAX_PAGES = 15;

/**
 * A frame is five vec4s. Four hold x, y, u and v of a corner, in triangle-strip order: bottom left, top left, bottom
 * right, top right. That cuts the quad along a `Sprite`'s diagonal, which shows once rounding has moved the corners.
 * The last holds its page.
 */
export const TEXELS_PER_FRAME = 5;

/** On WebGL the frame table is a texture this wide. */
export const TEXELS_PER_LINE = 256;

// A frame's entries in `outlines`: the edges of its untrimmed rectangle, and how far its farthest corner is.
export const LEFT = 0;
export const TOP = 1;
export const RIGHT = 2;
export const BOTTOM = 3;
export const RADIUS = 4;
export const OUTLINE_LENGTH = 5;

const STRAIGHT_BLEND_MODES: Partial<Record<BLEND_MODES, BLEND_MODES>> = {
  normal: 'normal-npm',
  add: 'add-npm',
  screen: 'screen-npm',
};

const hasStraightAlpha = (source: TextureSource): boolean => source.alphaMode === 'no-premultiply-alpha';

/** The frames that rows can show, measured from the anchor. */
export class Atlas {
  readonly textures: readonly Texture[];
  /** The textures' sources, each once. */
  readonly pages: readonly TextureSource[];
  /** What the vertex shader looks up, padded to whole lines. */
  readonly frameTable: Float32Array;
  /** What bounds and hit tests look up. As for a `Sprite`, they ignore trimming. */
  readonly outlines: Float64Array;

  /** Throws a `TypeError` unless there is at least one texture, and one draw call can show them all. */
  constructor(owner: string, texture: Texture | readonly Texture[], anchor: PointData | undefined) {
    const fail = (problem: string): TypeError => new TypeError(`${owner}: ${problem}`);
    const textures = Array.isArray(texture) ? [...texture] : [texture];
    if (textures.length === 0) throw fail('the texture array is empty. Give at least one frame.');
    for (const [index, frame] of textures.entries()) {
      const name = Array.isArray(texture) ? `texture[${index}]` : 'texture';
      if (!(frame instanceof Texture) || frame.destroyed || frame.source.destroyed) {
        throw fail(`${name} is missing or destroyed. Give a loaded Texture, and keep it while it is drawn.`);
      }
      if (hasStraightAlpha(frame.source) !== hasStraightAlpha(textures[0].source)) {
        throw fail(`only one of texture[0] and ${name} has premultiplied alpha. Load both with the same alphaMode.`);
      }
    }
    this.textures = textures;
    this.pages = [...new Set(this.textures.map((frame) => frame.source))];
    if (this.pages.length > MAX_PAGES) {
      throw fail(`the textures have ${this.pages.length} sources. Pack them into at most ${MAX_PAGES} atlas pages.`);
    }
    const lines = Math.ceil((textures.length * TEXELS_PER_FRAME) / TEXELS_PER_LINE);
    this.frameTable = new Float32Array(lines * TEXELS_PER_LINE * 4);
    this.outlines = new Float64Array(textures.length * OUTLINE_LENGTH);
    for (const [index, frame] of this.textures.entries()) this.place(index, frame, anchor ?? frame.defaultAnchor);
  }

  /** The variant of a blend mode that suits the pages' alpha. */
  blendModeFor(mode: BLEND_MODES): BLEND_MODES {
    return (hasStraightAlpha(this.pages[0]) && STRAIGHT_BLEND_MODES[mode]) || mode;
  }

  private place(index: number, { orig, trim, uvs, source }: Texture, anchor: PointData = { x: 0, y: 0 }): void {
    const left = -anchor.x * orig.width;
    const top = -anchor.y * orig.height;
    const right = left + orig.width;
    const bottom = top + orig.height;
    const radius = Math.hypot(Math.max(-left, right), Math.max(-top, bottom));
    this.outlines.set([left, top, right, bottom, radius], index * OUTLINE_LENGTH);

    const x = left + (trim?.x ?? 0);
    const y = top + (trim?.y ?? 0);
    const { width, height } = trim ?? orig;
    // Pixi's uvs run clockwise, and already undo the packer's rotation.
    const texels = [
      [x, y + height, uvs.x3, uvs.y3],
      [x, y, uvs.x0, uvs.y0],
      [x + width, y + height, uvs.x2, uvs.y2],
      [x + width, y, uvs.x1, uvs.y1],
      [this.pages.indexOf(source)],
    ];
    this.frameTable.set(texels.flat(), index * TEXELS_PER_FRAME * 4);
  }
}
