import type {
  Bounds,
  DestroyOptions,
  PointData,
  Renderer,
  TextureSource,
  WebGLRenderer,
  WebGPURenderer,
} from 'pixi.js';
import type { Rows, Schema } from '../core/index.js';
import { Batch } from '../draw/batch.js';
import { onFirstEnd } from '../draw/drawn-table.js';
import { hitsSprite, measureSprites } from '../draw/sprite-bounds.js';
import { resolveSpriteTables } from '../draw/sprite-tables.js';
import { Atlas, listTextures } from './atlas.js';
import { DrawParams } from './draw-params.js';
import { GlPainter } from './gl-painter.js';
import { GpuPainter } from './gpu-painter.js';
import { blendModeInGroup, requireSupportedPixi, SelfDrawnView } from './internals.js';
import { type MultiPoolSpritesOptions, type PoolSpritesOptions, requireSpriteOptions } from './options.js';
import type { Painter, Subject } from './painter.js';

const hasLiveRows = (table: Rows): boolean => table.liveCount > 0;

function createPainter(owner: string, renderer: Renderer, subject: Subject, params: Float32Array): Painter {
  if (renderer.name === 'webgpu') return new GpuPainter(renderer as WebGPURenderer, subject, params);
  const gl = renderer as WebGLRenderer;
  if (renderer.name === 'webgl' && gl.context.webGLVersion === 2) return new GlPainter(gl, subject, params);
  const found = renderer.name === 'webgl' ? 'WebGL 1' : renderer.name;
  throw new Error(`${owner} cannot draw on ${found}. Use a WebGL 2 or WebGPU renderer.`);
}

/**
 * Draws the live rows of one table, or of several, in one draw call straight from the columns, and never changes a
 * table. Its GPU buffers grow and shrink with the rows in use. When a table dies they are freed and this container is
 * destroyed; the textures stay.
 */
export class PoolSprites<
  Of extends Schema = Schema,
  Table extends Rows<Of> = Rows<Of>,
  const Each extends readonly Schema[] = readonly Schema[],
> extends SelfDrawnView {
  /** The table, or the first of several. */
  readonly pool: Table;
  readonly pools: readonly Rows[];
  /** How errors name it. */
  private readonly owner: string;
  /** Dropped by `destroy`, so that a container which the game still holds keeps no dead level's memory. */
  private lastSubject: Subject | undefined;
  private texturesChanged = false;
  private readonly painters = new Map<Renderer, Painter>();
  private readonly params: DrawParams;
  /** In an array, because storing a float in a field may box it. */
  private readonly time = new Float64Array(1);
  private readonly leaveLifetime: () => void;

  /**
   * Throws a `TypeError` for a wrong option, column or texture, `LifetimeError` for a dead table, and an `Error` for a
   * version of Pixi that it cannot work with.
   */
  constructor(options: PoolSpritesOptions<Of, Table> | MultiPoolSpritesOptions<Each>) {
    requireSupportedPixi();
    requireSpriteOptions(options);
    const { pool, pools, texture, columns, anchor, roundPixels, width, height, ...containerOptions } =
      options as PoolSpritesOptions<Of, Table>;
    const { owner, tables, frames } = resolveSpriteTables({ pool, pools, columns }, { texture, anchor }, listTextures);
    const atlas = new Atlas(owner, frames);
    const batch = new Batch(owner, tables);
    super({ label: tables[0].table.name, ...containerOptions });
    this.pools = tables.map(({ table }) => table);
    this.pool = this.pools[0] as Table;
    this.owner = owner;
    this.lastSubject = { batch, atlas };
    this.params = new DrawParams(frames.length);
    this.roundPixels = roundPixels ?? false;
    if (width !== undefined) this.width = width;
    if (height !== undefined) this.height = height;
    this.watchTextures('on', atlas);
    this.leaveLifetime = onFirstEnd(this.pools, this.destroy.bind(this, false));
  }

  get [Symbol.toStringTag](): string {
    return 'PoolSprites';
  }

  /** Rows are drawn at `x + vx * timeOffset`, so it is in the velocity's unit of time: ticks, with `previousX`. */
  get timeOffset(): number {
    return this.time[0];
  }

  set timeOffset(timeOffset: number) {
    this.time[0] = timeOffset;
    this.params.setTimeOffset(timeOffset);
  }

  /** Whether a local point lies on a drawn row, in linear time. */
  override containsPoint(point: PointData): boolean {
    const { subject } = this;
    if (!subject) return false;
    const { tables } = subject.batch;
    for (let index = 0; index < tables.length; index++) {
      if (hitsSprite(tables[index], subject.atlas.frames, this.time[0], point)) return true;
    }
    return false;
  }

  /** Frees the GPU buffers. The next draw makes them again. */
  override unload(): void {
    this.destroyPainters();
    // Pixi has had this since 8.15.
    super.unload?.();
  }

  /** Frees the GPU buffers and leaves the table alone. The textures stay unless `options` asks, as for a `Sprite`. */
  override destroy(options?: DestroyOptions): void {
    if (!this.lastSubject) return;
    const { atlas } = this.lastSubject;
    this.lastSubject = undefined;
    this.leaveLifetime();
    this.watchTextures('off', atlas);
    this.destroyPainters();
    super.destroy(options);
    const { texture, textureSource } =
      typeof options === 'object' ? options : { texture: options, textureSource: options };
    if (texture) for (const frame of atlas.textures) frame.destroy(textureSource);
  }

  /** @internal Pixi's custom render pipe calls this. */
  render(renderer: Renderer): void {
    let painter = this.painters.get(renderer);
    // With no rows to show, a texture that has gone is no error yet.
    const subject = this.texturesChanged && !this.pools.some(hasLiveRows) ? undefined : this.subject;
    if (!subject) return;
    const { params } = this;
    subject.batch.prepare();
    if (!painter) {
      painter = createPainter(this.owner, renderer, subject, params.values);
      this.painters.set(renderer, painter);
    }
    if (this.takePlacementChange()) params.setPlacement(this);
    params.setRoom(subject.batch.room);
    params.setRoundPixels(renderer.roundPixels || this.roundPixels);
    painter.state.blendMode = subject.atlas.blendModeFor(blendModeInGroup(this));
    painter.paint();
  }

  protected measure(bounds: Bounds): void {
    const { subject } = this;
    if (!subject || measureSprites(subject.batch.tables, subject.atlas.frames, this.time[0], bounds)) return;
    // Pixi adds a view's four corners to its ancestors' bounds even if they are empty. Only NaN adds nothing.
    bounds.set(Number.NaN, Number.NaN, Number.NaN, Number.NaN);
  }

  /** Catches up with the textures only when used, because an atlas is changed one frame at a time. */
  private get subject(): Subject | undefined {
    const last = this.lastSubject;
    if (last && this.texturesChanged) {
      const atlas = new Atlas(this.owner, last.atlas.entries);
      this.watchTextures('off', last.atlas);
      this.watchTextures('on', atlas);
      this.lastSubject = { ...last, atlas };
      this.texturesChanged = false;
    }
    return this.lastSubject;
  }

  private watchTextures(method: 'on' | 'off', { textures, pages }: Atlas): void {
    for (const texture of textures) texture[method]('update', this.onTextureChange, this);
    for (const source of pages) source[method]('change', this.onSourceChange, this);
  }

  /** Lets go of a source as it is destroyed, before Pixi warns that a shader still holds it. */
  private onSourceChange(source: TextureSource): void {
    if (source.destroyed) this.onTextureChange();
  }

  private onTextureChange(): void {
    this.texturesChanged = true;
    this.destroyPainters();
  }

  private destroyPainters(): void {
    for (const painter of this.painters.values()) painter.destroy();
    this.painters.clear();
  }
}
