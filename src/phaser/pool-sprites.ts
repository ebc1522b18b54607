import * as Phaser from 'phaser';
import type { Rows, Schema } from '../core/index.js';
import { requireKnownOptions } from '../core/options.js';
import { Batch } from '../draw/batch.js';
import { onFirstEnd } from '../draw/drawn-table.js';
import { measureSprites } from '../draw/sprite-bounds.js';
import { resolveSpriteTables } from '../draw/sprite-tables.js';
import { Atlas, listFrames } from './atlas.js';
import { DrawParams } from './draw-params.js';
import { PlacedObject, requireSupportedPhaser } from './game-object.js';
import { type MultiPoolSpritesOptions, OPTION_NAMES, type PoolSpritesOptions } from './options.js';
import { EXTRA_UNITS, Painter } from './painter.js';

type Renderer = Phaser.Renderer.WebGL.WebGLRenderer;

/** The scene's renderer, or nothing in a headless game. Throws for one that cannot draw rows. */
function rendererOf(scene: Phaser.Scene): Renderer | undefined {
  if (!(scene instanceof Phaser.Scene)) throw new TypeError('PoolSprites takes a scene, and then its options.');
  const { renderer } = scene.sys.game;
  if (!renderer || renderer.type === Phaser.WEBGL) return (renderer as Renderer | null) ?? undefined;
  throw new Error('PoolSprites cannot draw on Canvas. Give the game the type Phaser.WEBGL.');
}

/**
 * A game object that draws the live rows of one table, or of several, straight from the columns, and never changes a
 * table. Its GPU memory grows and shrinks with the rows in use. When a table dies it is destroyed; the textures stay.
 */
export class PoolSprites<
  Of extends Schema = Schema,
  Table extends Rows<Of> = Rows<Of>,
  const Each extends readonly Schema[] = readonly Schema[],
> extends PlacedObject {
  /** The table, or the first of several. */
  readonly pool: Table;
  readonly pools: readonly Rows[];
  /** Both are dropped at its end, so that an object which the game still holds keeps no dead level's memory. */
  private batch: Batch | undefined;
  private painter: Painter | undefined;
  private atlas: Atlas;
  private readonly params: DrawParams;
  /** In an array, because storing a float in a field may box it. */
  private readonly time = new Float64Array(1);
  private readonly leaveLifetime: () => void;

  /**
   * Throws a `TypeError` for a wrong option, column, texture or frame, `LifetimeError` for a dead table, and an `Error`
   * for a renderer or a version of Phaser that it cannot work with.
   */
  constructor(scene: Phaser.Scene, options: PoolSpritesOptions<Of, Table> | MultiPoolSpritesOptions<Each>) {
    requireSupportedPhaser();
    const renderer = rendererOf(scene);
    requireKnownOptions('PoolSprites', options as PoolSpritesOptions<Of, Table>, OPTION_NAMES);
    const { pool, pools, columns, texture, frames, origin } = options as PoolSpritesOptions<Of, Table>;
    const resolved = resolveSpriteTables({ pool, pools, columns }, { texture, frames, origin }, (owner, look) =>
      listFrames(scene.sys.textures, owner, look),
    );
    const { owner, tables } = resolved;
    const atlas = new Atlas(owner, resolved.frames, renderer ? renderer.maxTextures - EXTRA_UNITS : Infinity);
    super(scene, 'PoolSprites');
    this.pools = tables.map(({ table }) => table);
    this.pool = this.pools[0] as Table;
    this.name = this.pool.name;
    this.atlas = atlas;
    this.batch = new Batch(owner, tables);
    this.params = new DrawParams(atlas.frames.count, atlas.frames.lines);
    this.painter = renderer && new Painter(owner, renderer, this.batch, atlas, this.params);
    this.leaveLifetime = onFirstEnd(this.pools, this.endWithTable.bind(this));
  }

  /** Rows are drawn at `x + vx * timeOffset`, so it is in the velocity's unit of time: ticks, with `previousX`. */
  get timeOffset(): number {
    return this.time[0];
  }

  set timeOffset(timeOffset: number) {
    this.time[0] = timeOffset;
    this.params.setTimeOffset(timeOffset);
  }

  /** The box in the world that holds the drawn rows. It visits every row. */
  getBounds(output: Phaser.Geom.Rectangle = new Phaser.Geom.Rectangle()): Phaser.Geom.Rectangle {
    this.followTextures();
    const extent = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
    measureSprites(this.batch?.tables ?? [], this.atlas.frames, this.time[0], extent);
    const toWorld = this.getWorldTransformMatrix();
    const corners = [extent.minX, extent.maxX].flatMap((x) =>
      [extent.minY, extent.maxY].map((y) => toWorld.transformPoint(x, y)),
    );
    return Phaser.Geom.Rectangle.FromPoints(corners, output);
  }

  /** @internal Phaser calls this without a `this`, once for each camera. */
  renderWebGL(
    _renderer: Renderer,
    sprites: PoolSprites,
    context: Phaser.Renderer.WebGL.DrawingContext,
    parentMatrix?: Phaser.GameObjects.Components.TransformMatrix,
  ): void {
    sprites.followTextures();
    const { batch, painter } = sprites;
    if (!batch || !painter) return;
    context.camera?.addToRenderList(sprites);
    batch.prepare();
    sprites.params.setPlacement(sprites, context, parentMatrix);
    painter.paint(context);
  }

  /** @internal Phaser's `destroy` calls this. */
  preDestroy(): void {
    this.leaveLifetime();
    this.painter?.destroy();
    this.batch = this.painter = undefined;
  }

  private followTextures(): void {
    const atlas = this.atlas.current();
    if (atlas === this.atlas) return;
    this.atlas = atlas;
    this.painter = this.painter?.replace(atlas);
  }

  private endWithTable(): void {
    this.ignoreDestroy = false;
    this.destroy();
  }
}
