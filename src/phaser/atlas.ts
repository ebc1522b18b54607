import * as Phaser from 'phaser';
import { suggestName } from '../core/options.js';
import { type Frame, FrameTable } from '../draw/frame-table.js';
import { type Point, resolveAnchor } from '../draw/sprite-tables.js';
import type { LookOptions } from './options.js';

export interface AnchoredFrame {
  readonly frame: Phaser.Textures.Frame;
  readonly origin: Point | undefined;
}

/** The frame that covers a whole image. */
const WHOLE_IMAGE = '__BASE';
const LISTED_NAMES = 20;

const suggest = (name: unknown, known: string[]): string =>
  known.length <= LISTED_NAMES ? suggestName(String(name), known) : `It has ${known.length}, such as "${known[0]}".`;

/** Throws a `TypeError` for a texture or a frame that does not exist, where Phaser would show a stand-in. */
export function listFrames(
  textures: Phaser.Textures.TextureManager,
  owner: string,
  look: LookOptions,
): AnchoredFrame[] {
  const origin = resolveAnchor(owner, 'origin', look.origin);
  if (typeof look.texture === 'string' && !textures.exists(look.texture)) {
    throw new TypeError(`${owner}: there is no texture "${look.texture}". Load it first, as in the scene's preload().`);
  }
  const texture = typeof look.texture === 'string' ? textures.get(look.texture) : look.texture;
  if (!(texture instanceof Phaser.Textures.Texture) || !texture.manager) {
    throw new TypeError(`${owner}: texture is missing or destroyed. Give a loaded texture or its key.`);
  }
  const known = texture.getFrameNames();
  if (known.length === 0) known.push(WHOLE_IMAGE);
  const names = look.frames ?? known;
  if (!Array.isArray(names) || names.length === 0) {
    throw new TypeError(`${owner}: frames must be an array with the name of at least one frame.`);
  }
  return Array.from(names, (name) => {
    if (texture.has(name)) return { frame: texture.get(String(name)), origin };
    throw new TypeError(`${owner}: texture "${texture.key}" has no frame "${name}". ${suggest(name, known)}`);
  });
}

/** False once its texture has been removed. */
const isIntact = ({ frame }: AnchoredFrame): boolean => Boolean(frame.source);

/** The frames that rows can show. */
export class Atlas {
  /** The frames' source images, each once. */
  readonly pages: readonly Phaser.Textures.TextureSource[];
  readonly frames: FrameTable;
  /** The width and height that each page had when the frames were read. */
  readonly pageSizes: readonly number[];

  /** Throws a `TypeError` if the frames lie on more than `maxPages` images. */
  constructor(
    private readonly owner: string,
    private readonly entries: readonly AnchoredFrame[],
    maxPages: number,
  ) {
    this.pages = [...new Set(entries.map(({ frame }) => frame.source))];
    if (this.pages.length > maxPages) {
      throw new TypeError(
        `${owner}: the frames lie on ${this.pages.length} images. Pack them into at most ${maxPages}.`,
      );
    }
    this.frames = new FrameTable(entries.map((entry) => this.frameOf(entry)));
    this.pageSizes = this.pages.flatMap(({ width, height }) => [width, height]);
  }

  /** Itself, or a new one if a page has been resized, as a canvas or a dynamic texture can be without any event. */
  current(): Atlas {
    const { pages, pageSizes, entries } = this;
    for (let page = 0; page < pages.length; page++) {
      const { width, height } = pages[page];
      if (width === pageSizes[2 * page] && height === pageSizes[2 * page + 1]) continue;
      return entries.every(isIntact) ? new Atlas(this.owner, entries, pages.length) : this;
    }
    return this;
  }

  private frameOf({ frame, origin }: AnchoredFrame): Frame {
    const { realWidth: width, realHeight: height, source, u0, v0, u1, v1 } = frame;
    const { x, y } = origin ?? (frame.customPivot ? { x: frame.pivotX, y: frame.pivotY } : { x: 0.5, y: 0.5 });
    const outline = { x: -x * width, y: -y * height, width, height };
    return {
      outline,
      quad: {
        x: outline.x + frame.x,
        y: outline.y + frame.y,
        width: frame.cutWidth / source.resolution,
        height: frame.cutHeight / source.resolution,
      },
      uvs: [u0, v0, u1, v0, u1, v1, u0, v1],
      page: this.pages.indexOf(source),
    };
  }
}
