import {
  type Bounds,
  type ContainerOptions,
  type DestroyOptions,
  getAdjustedBlendModeBlend,
  type InstructionSet,
  type PointData,
  type Renderer,
  RendererType,
  type RenderLayer,
  type Texture,
  type TextureSource,
  ViewContainer,
  type WebGLRenderer,
  type WebGPURenderer,
} from 'pixi.js';
import type { Pool, Schema } from '../core/index.js';
import { Atlas } from './atlas.js';
import { resolveColumns, type SpriteColumns } from './columns.js';
import { DrawParams } from './draw-params.js';
import { GlPainter } from './gl-painter.js';
import { GpuPainter } from './gpu-painter.js';
import { defeatBoundsCache, hitsRow, measureRows } from './measure.js';
import type { Painter, Subject } from './painter.js';

export interface PoolSpritesOptions<Of extends Schema> extends Omit<ContainerOptions, 'children'> {
  pool: Pool<Of>;
  /** One texture, or the frames of one atlas for the `frame` column to index. */
  texture: Texture | readonly Texture[];
  columns: SpriteColumns<NoInfer<Of>>;
  /** The point of a frame that sits at the row's position, from 0 to 1. As for a `Sprite`, the frame's own or else 0. */
  anchor?: number | PointData;
  roundPixels?: boolean;
}

const ownerOf = (pool: Pool): string => `PoolSprites of ${pool.label}`;

function createPainter(renderer: Renderer, subject: Subject, params: Float32Array): Painter {
  if (renderer.type === RendererType.WEBGPU) return new GpuPainter(renderer as WebGPURenderer, subject, params);
  const gl = renderer as WebGLRenderer;
  if (renderer.type === RendererType.WEBGL && gl.context.webGLVersion === 2) return new GlPainter(gl, subject, params);
  const found = renderer.type === RendererType.WEBGL ? 'WebGL 1' : renderer.name;
  throw new Error(`${ownerOf(subject.pool)} cannot draw on ${found}. Use a WebGL 2 or WebGPU renderer.`);
}

/**
 * Draws a pool's live rows in one instanced draw call, straight from its columns, and never changes the pool.
 * GPU buffers for the pool's capacity are made at the first draw. When the pool dies they are freed and this container
 * is destroyed; the texture stays.
 */
export class PoolSprites<Of extends Schema = Schema> extends ViewContainer {
  static {
    defeatBoundsCache(PoolSprites.prototype);
  }

  override readonly renderPipeId: string = 'customRender';
  readonly batched = false;
  readonly pool: Pool<Of>;
  private lastSubject: Subject;
  private texturesChanged = false;
  private readonly anchor: PointData | undefined;
  private readonly params = new DrawParams();
  /** In an array, because storing a float in a field may box it. */
  private readonly time = new Float64Array(1);
  private readonly onPoolDeath = (): void => this.destroy();

  /** Throws a `TypeError` for a wrong column or texture, and `LifetimeError` for a dead pool. */
  constructor({ pool, texture, columns, anchor, roundPixels, width, height, ...options }: PoolSpritesOptions<Of>) {
    pool.requireLive();
    const point = typeof anchor === 'number' ? { x: anchor, y: anchor } : anchor && { x: anchor.x, y: anchor.y };
    const arrays = resolveColumns(pool, columns);
    const atlas = new Atlas(ownerOf(pool), texture, point);
    super({ label: pool.name, ...options });
    this.pool = pool;
    this.anchor = point;
    this.lastSubject = { pool, arrays, atlas };
    this.roundPixels = roundPixels ?? false;
    if (width !== undefined) this.width = width;
    if (height !== undefined) this.height = height;
    this.watchTextures('on');
    pool.onDispose.add(this.onPoolDeath);
  }

  /** Rows are drawn at `x + vx * timeOffset`, so it is in the velocity's unit of time. It may be negative. */
  get timeOffset(): number {
    return this.time[0];
  }

  set timeOffset(timeOffset: number) {
    this.time[0] = timeOffset;
    this.params.setTimeOffset(timeOffset);
  }

  /** Measured from the rows at every read, in linear time. Pixi does not read it when `boundsArea` is set. */
  override get bounds(): Bounds {
    this.updateBounds();
    return this._bounds;
  }

  /** Whether a local point lies on a drawn row, in linear time. */
  override containsPoint(point: PointData): boolean {
    return hitsRow(this.subject, this.time[0], point);
  }

  /** Frees the GPU buffers and leaves the pool alone. The textures stay unless `options` asks, as for a `Sprite`. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.pool.onDispose.delete(this.onPoolDeath);
    this.watchTextures('off');
    super.destroy(options);
    const { texture, textureSource } =
      typeof options === 'object' ? options : { texture: options, textureSource: options };
    if (texture) for (const frame of this.lastSubject.atlas.textures) frame.destroy(textureSource);
  }

  /** @internal Pixi calls this when the scene's structure has changed. */
  override collectRenderablesSimple(instructions: InstructionSet, renderer: Renderer, layer: RenderLayer): void {
    this.params.forgetContainer();
    super.collectRenderablesSimple(instructions, renderer, layer);
  }

  /** @internal Pixi's custom render pipe calls this. */
  render(renderer: Renderer): void {
    const { pool, params } = this;
    if (pool.liveCount === 0) return;
    const { subject } = this;
    this._gpuData[renderer.uid] ??= createPainter(renderer, subject, params.values);
    const painter = this._gpuData[renderer.uid] as Painter;
    params.follow(this);
    params.setSwitches(subject.atlas.textures.length, pool.killCount > 0, renderer._roundPixels | this._roundPixels);
    painter.state.blendMode = getAdjustedBlendModeBlend(this.groupBlendMode, subject.atlas.source);
    painter.paint();
  }

  protected updateBounds(): void {
    measureRows(this.subject, this.time[0], this._bounds);
  }

  /** Catches up with the textures only when used, because an atlas is changed one frame at a time. */
  private get subject(): Subject {
    if (this.texturesChanged) {
      const atlas = new Atlas(ownerOf(this.pool), this.lastSubject.atlas.textures, this.anchor);
      this.watchTextures('off');
      this.lastSubject = { ...this.lastSubject, atlas };
      this.watchTextures('on');
      this.texturesChanged = false;
    }
    return this.lastSubject;
  }

  private watchTextures(method: 'on' | 'off'): void {
    const { textures, source } = this.lastSubject.atlas;
    for (const texture of new Set(textures)) texture[method]('update', this.onTextureChange, this);
    source[method]('change', this.onSourceChange, this);
  }

  /** Lets go of a source as it is destroyed, before Pixi warns that a shader still holds it. */
  private onSourceChange(source: TextureSource): void {
    if (source.destroyed) this.onTextureChange();
  }

  private onTextureChange(): void {
    this.texturesChanged = true;
    this.unload();
  }
}
