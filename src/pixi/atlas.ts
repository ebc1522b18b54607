import { type BLEND_MODES, type PointData, Texture, type TextureSource } from 'pixi.js';
import { type Frame, FrameTable } from '../draw/frame-table.js';
import { resolveAnchor } from '../draw/sprite-tables.js';

/** Every GPU has 16 texture units for a fragment shader, and on WebGL Pixi gives the next one to the frame table. */
export const MAX_PAGES = 15;

const STRAIGHT_BLEND_MODES: Partial<Record<BLEND_MODES, BLEND_MODES>> = {
  normal: 'normal-npm',
  add: 'add-npm',
  screen: 'screen-npm',
};

const HOLES_HINT =
  'The animations of a multi-page sheet have holes for the frames on its other pages. Look each frame up by name instead: sheet.data.animations.walk.map((name) => Assets.get(name)).';

/** The options that choose a table's frames. */
export interface Look {
  texture: Texture | readonly Texture[] | undefined;
  anchor: number | PointData | undefined;
}

export interface AnchoredTexture {
  readonly texture: Texture;
  readonly anchor: PointData | undefined;
  /** How errors name it. */
  readonly name: string;
}

const hasStraightAlpha = (source: TextureSource): boolean => source.alphaMode === 'no-premultiply-alpha';

const unusable = (owner: string, name: string, advice: string): TypeError =>
  new TypeError(`${owner}: ${name} is missing or destroyed. ${advice}`);

/** Throws a `TypeError` for an empty array, or one with holes. */
export function listTextures(owner: string, look: Look): AnchoredTexture[] {
  const anchor = resolveAnchor(owner, 'anchor', look.anchor);
  if (!Array.isArray(look.texture)) return [{ texture: look.texture as Texture, anchor, name: 'texture' }];
  if (look.texture.length === 0) throw new TypeError(`${owner}: the texture array is empty. Give at least one frame.`);
  return Array.from(look.texture, (texture, index) => {
    if (texture === undefined) throw unusable(owner, `texture[${index}]`, HOLES_HINT);
    return { texture, anchor, name: `texture[${index}]` };
  });
}

/** The frames that rows can show. */
export class Atlas {
  readonly textures: readonly Texture[];
  /** The textures' sources, each once. */
  readonly pages: readonly TextureSource[];
  readonly frames: FrameTable;

  /** Throws a `TypeError` unless one draw call can show all of the textures. */
  constructor(
    owner: string,
    readonly entries: readonly AnchoredTexture[],
  ) {
    const [first] = entries;
    for (const { texture, name } of entries) {
      if (!(texture instanceof Texture) || texture.destroyed || texture.source.destroyed) {
        throw unusable(owner, name, 'Give a loaded Texture, and keep it while it is drawn.');
      }
      if (hasStraightAlpha(texture.source) !== hasStraightAlpha(first.texture.source)) {
        throw new TypeError(
          `${owner}: only one of ${first.name} and ${name} has premultiplied alpha. Load both with the same alphaMode.`,
        );
      }
    }
    this.textures = [...new Set(entries.map(({ texture }) => texture))];
    this.pages = [...new Set(this.textures.map(({ source }) => source))];
    if (this.pages.length > MAX_PAGES) {
      throw new TypeError(
        `${owner}: the textures have ${this.pages.length} sources. Pack them into at most ${MAX_PAGES} atlas pages.`,
      );
    }
    this.frames = new FrameTable(entries.map((entry) => this.frameOf(entry)));
  }

  /** The variant of a blend mode that suits the pages' alpha. */
  blendModeFor(mode: BLEND_MODES): BLEND_MODES {
    return (hasStraightAlpha(this.pages[0]) && STRAIGHT_BLEND_MODES[mode]) || mode;
  }

  private frameOf({ texture, anchor = texture.defaultAnchor ?? { x: 0, y: 0 } }: AnchoredTexture): Frame {
    const { orig, trim, uvs, source } = texture;
    const { width, height } = orig;
    const outline = { x: -anchor.x * width, y: -anchor.y * height, width, height };
    return {
      outline,
      quad: trim ? { x: outline.x + trim.x, y: outline.y + trim.y, width: trim.width, height: trim.height } : outline,
      // These already undo the packer's rotation.
      uvs: [uvs.x0, uvs.y0, uvs.x1, uvs.y1, uvs.x2, uvs.y2, uvs.x3, uvs.y3],
      page: this.pages.indexOf(source),
    };
  }
}
