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
import { requireRows } from '../core/pool/require-rows.js';
import { Atlas } from './atlas.js';
import { Batch } from './batch.js';
import { resolveColumns } from './columns.js';
import { DrawParams } from './draw-params.js';
import { GlPainter } from './gl-painter.js';
import { GpuPainter } from './gpu-painter.js';
import { blendModeInGroup, requireSupportedPixi, SelfDrawnView } from './internals.js';
import { hitsRow, measureRows } from './measure.js';
import { type PoolSpritesOptions, requireSpriteOptions } from './options.js';
import type { Painter, Subject } from './painter.js';

const ownerOf = (table: Rows): string => `PoolSprites of ${table.label}`;

function createPainter(renderer: Renderer, subject: Subject, params: Float32Array): Painter {
  if (renderer.name === 'webgpu') return new GpuPainter(renderer as WebGPURenderer, subject, params);
  const gl = renderer as WebGLRenderer;
  if (renderer.name === 'webgl' && gl.context.webGLVersion === 2) return new GlPainter(gl, subject, params);
  const found = renderer.name === 'webgl' ? 'WebGL 1' : renderer.name;
  throw new Error(`${ownerOf(subject.table)} cannot draw on ${found}. Use a WebGL 2 or WebGPU renderer.`);
}

/**
 * Draws a table's live rows in one instanced draw call, straight from its columns, and never changes the table.
 * Its GPU buffers grow and shrink with the rows in use. When the table dies they are freed and this container is
 * destroyed; the textures stay.
 */
export class PoolSprites<Of extends Schema = Schema, Table extends Rows<Of> = Rows<Of>> extends SelfDrawnView {
  readonly pool: Table;
  /** Dropped by `destroy`, so that a container which the game still holds keeps no dead level's memory. */
  private lastSubject: Subject | undefined;
  private texturesChanged = false;
  private readonly painters = new Map<Renderer, Painter>();
  private readonly anchor: PointData | undefined;
  private readonly params: DrawParams;
  /** In an array, because storing a float in a field may box it. */
  private readonly time = new Float64Array(1);
  private readonly leaveLifetime: () => void;

  /**
   * Throws a `TypeError` for a wrong option, column or texture, `LifetimeError` for a dead table, and an `Error` for a
   * version of Pixi that it cannot work with.
   */
  constructor(options: PoolSpritesOptions<Of, Table>) {
    requireSupportedPixi();
    requireSpriteOptions(options);
    const { pool, texture, columns, anchor, roundPixels, width, height, ...containerOptions } = options;
    const table: Rows = pool;
    requireRows('PoolSprites', table);
    const point = typeof anchor === 'number' ? { x: anchor, y: anchor } : anchor && { x: anchor.x, y: anchor.y };
    const arrays = resolveColumns(ownerOf(table), table, columns ?? {});
    const atlas = new Atlas(ownerOf(table), texture, point);
    const batch = new Batch(table, arrays);
    super({ label: table.name, ...containerOptions });
    this.pool = pool;
    this.anchor = point;
    this.lastSubject = { table, arrays, batch, atlas };
    this.params = new DrawParams(batch.inputs, atlas.textures.length);
    this.roundPixels = roundPixels ?? false;
    if (width !== undefined) this.width = width;
    if (height !== undefined) this.height = height;
    this.watchTextures('on', atlas);
    this.leaveLifetime = table.lifetime.onEnd(this.destroy.bind(this, false));
  }

  get [Symbol.toStringTag](): string {
    return 'PoolSprites';
  }

  /** Rows are drawn at `x + vx * timeOffset`, so it is in the velocity's unit of time. It may be negative. */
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
    return subject !== undefined && hitsRow(subject, this.time[0], point);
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
    // An empty table still visits its painter, so that the buffers shrink.
    const subject = painter || this.pool.liveCount > 0 ? this.subject : undefined;
    if (!subject) return;
    const { params } = this;
    subject.batch.prepare();
    if (!painter) {
      painter = createPainter(renderer, subject, params.values);
      this.painters.set(renderer, painter);
    }
    if (this.takePlacementChange()) params.setPlacement(this);
    params.setSwitches(subject.batch.hidesRows, renderer.roundPixels || this.roundPixels);
    painter.state.blendMode = subject.atlas.blendModeFor(blendModeInGroup(this));
    painter.paint();
  }

  protected measure(bounds: Bounds): void {
    const { subject } = this;
    if (subject) measureRows(subject, this.time[0], bounds);
  }

  /** Catches up with the textures only when used, because an atlas is changed one frame at a time. */
  private get subject(): Subject | undefined {
    const last = this.lastSubject;
    if (last && this.texturesChanged) {
      const atlas = new Atlas(ownerOf(last.table), last.atlas.textures, this.anchor);
      this.watchTextures('off', last.atlas);
      this.watchTextures('on', atlas);
      this.lastSubject = { ...last, atlas };
      this.texturesChanged = false;
    }
    return this.lastSubject;
  }

  private watchTextures(method: 'on' | 'off', { textures, pages }: Atlas): void {
    for (const texture of new Set(textures)) texture[method]('update', this.onTextureChange, this);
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
