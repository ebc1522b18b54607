import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  DoubleSide,
  type Intersection,
  type Material,
  type Raycaster,
  type Scene,
  Sphere,
  Sprite,
  SpriteMaterial,
  Vector2,
  Vector3,
} from 'three';
import type { Rows, Schema } from '../core/index.js';
import { requireKnownOptions } from '../core/options.js';
import { requireRows } from '../core/pool/require-rows.js';
import { Batch } from '../draw/batch.js';
import { INDICES_PER_QUAD, quadIndices } from '../draw/quad-indices.js';
import { resolveColumns } from '../draw/roles.js';
import { type BillboardFrames, createFrameTexture, listAreas } from './billboard-frames.js';
import { BILLBOARD_ROLES, type BillboardColumns } from './columns.js';
import { DepthKeys } from './depth-keys.js';
import { billboardPatch, patchShader, timeUniform } from './glsl.js';
import type { MaterialPatch } from './material-views.js';
import { type BillboardInputs, billboardNodes } from './nodes.js';
import type { Shape } from './placement.js';
import { PoolObject } from './pool-object.js';
import { RowTexture } from './row-texture.js';
import { requireSupportedThree } from './version.js';

export interface PoolBillboardsOptions<Of extends Schema, Table extends Rows<Of> = Rows<Of>> {
  /** The table to draw: a `Pool`, a view of an entity pool, or any other `Rows`. */
  pool: Table & Rows<Of>;
  /** Gives the texture, the blending and the rest, as for a `Sprite`. It is not changed, and may be shared. */
  material?: SpriteMaterial;
  /** The parts of the material's `map` that the `frame` column indexes. By default, the whole of it. */
  frames?: BillboardFrames;
  /** Draws the rows farthest from the camera first, as `Sprite`s are drawn. Additive blending does not need it. */
  sort?: boolean;
  columns: BillboardColumns<NoInfer<Of>>;
}

function patchFor(owner: string, inputs: BillboardInputs): MaterialPatch {
  const { planes, time, rows, frames, frameCount } = inputs;
  const uniforms = {
    poolTimeOffset: timeUniform(time),
    poolRows: { value: rows.texture },
    poolLayout: { value: rows.layout },
    poolFrames: { value: frames },
    poolFrameCount: { value: frameCount },
  };
  return {
    key: () => `PoolBillboards ${planes} ${frames !== undefined}`,
    check(material) {
      if (material?.isMaterial && ('isSpriteMaterial' in material || 'isSpriteNodeMaterial' in material)) return;
      const found = material?.isMaterial ? `a ${material.type}` : String(material);
      throw new TypeError(`${owner}: material is ${found}. Give a SpriteMaterial.`);
    },
    patchShader: (shader) => patchShader(shader, planes, billboardPatch(frames !== undefined), uniforms),
    // A mirrored row faces away from the camera.
    overridesFor: (material) => ({
      side: DoubleSide,
      forceSinglePass: true,
      ...billboardNodes(inputs, material),
    }),
  };
}

/** Mirrors a point of the unit square. */
function mirror(point: Vector2, inX: boolean, inY: boolean): void {
  if (inX) point.x = 1 - point.x;
  if (inY) point.y = 1 - point.y;
}

/** The shaders take nothing from it but its index. three.js expects a position, and sorts objects by the sphere. */
function createQuadGeometry(quads: number): BufferGeometry {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(3), 3));
  geometry.boundingSphere = new Sphere(new Vector3(), 0);
  return geometry.setIndex(new BufferAttribute(quadIndices(quads), 1));
}

/**
 * Draws a table's live rows as sprites that face the camera, in one draw call straight from its columns, and never
 * changes the table. Its GPU memory grows and shrinks with the rows in use. When the table dies it is disposed.
 */
export class PoolBillboards<Of extends Schema = Schema, Table extends Rows<Of> = Rows<Of>> extends PoolObject<
  Table,
  SpriteMaterial
> {
  /** As for a `Sprite`: the point of each that sits at the row's position. (0.5, 0.5) is its middle. */
  readonly center: Vector2;
  private readonly options: PoolBillboardsOptions<Of, Table>;
  private readonly inputs: BillboardInputs;
  private readonly depthKeys: DepthKeys | undefined;
  private readonly rowShape: Shape = { radius: 0, box: null };

  /**
   * Throws a `TypeError` for a wrong option, column, frame or material, `LifetimeError` for a dead table, and an `Error`
   * for a version of three.js that it cannot work with.
   */
  constructor(options: PoolBillboardsOptions<Of, Table>) {
    requireSupportedThree('PoolBillboards');
    requireKnownOptions('PoolBillboards', options, ['pool', 'material', 'frames', 'sort', 'columns']);
    const { material = new SpriteMaterial(), frames, sort, columns } = options;
    const table: Rows = options.pool;
    requireRows('PoolBillboards', table);
    const owner = `PoolBillboards of ${table.label}`;
    const arrays = resolveColumns(owner, table, columns ?? {}, BILLBOARD_ROLES);
    if (sort && arrays.order) throw new TypeError(`${owner}: sort and columns.order are alternatives. Leave one out.`);
    if (arrays.frame && frames === undefined) {
      throw new TypeError(`${owner}: columns.frame needs the option frames, such as { across: 4, down: 4 }.`);
    }
    const areas = frames === undefined ? undefined : listAreas(owner, frames);
    const depthKeys = sort ? new DepthKeys() : undefined;
    const drawn = { table, arrays, firstFrame: 0, frameCount: areas?.length ?? 1 };
    const batch = new Batch(owner, [drawn], { writeKeys: depthKeys?.write });
    const inputs: BillboardInputs = {
      planes: batch.roles,
      time: new Float64Array(1),
      rows: new RowTexture(batch),
      frames: areas && createFrameTexture(areas),
      frameCount: drawn.frameCount,
      center: new Vector2(0.5, 0.5),
    };
    super(owner, batch, inputs.time, patchFor(owner, inputs), createQuadGeometry(batch.room.rows), material);
    this.center = inputs.center;
    this.inputs = inputs;
    this.options = { ...options };
    this.depthKeys = depthKeys;
    this.keepHook('onBeforeRender', (renderer, scene, camera, _geometry, drawnWith) =>
      this.beforeRender(renderer, scene, camera, drawnWith),
    );
    this.keepHook('onBeforeShadow', () => this.drawQuads(0));
  }

  /** Another that draws the same table. */
  override clone(recursive?: boolean): this {
    const twin = new PoolBillboards(this.options) as this;
    const { geometry } = twin;
    twin.timeOffset = this.timeOffset;
    twin.center.copy(this.center);
    return Object.assign(twin.copy(this, recursive), { geometry });
  }

  override dispose(): void {
    if (this.disposed) return;
    this.inputs.rows.texture.dispose();
    this.inputs.frames?.dispose();
    super.dispose();
  }

  protected shape(): Shape {
    const { center, rowShape } = this;
    rowShape.radius = ((Math.abs(center.x - 0.5) + 0.5) ** 2 + (Math.abs(center.y - 0.5) + 0.5) ** 2) ** 0.5;
    return rowShape;
  }

  /** Without attenuation a row's size is on the screen, and so has no bound in the world. */
  protected override hasWorldSize(): boolean {
    return this.material.sizeAttenuation;
  }

  protected standIn(): Sprite {
    return new Sprite(new SpriteMaterial({ sizeAttenuation: this.material.sizeAttenuation }));
  }

  protected override raycastRow(sprite: Sprite, row: number, raycaster: Raycaster, hits: Intersection[]): void {
    const { rotation, scale, scaleX, scaleY } = this.batch?.tables[0].arrays ?? {};
    sprite.material.rotation = this.material.rotation + (rotation?.[row] ?? 0);
    // A Sprite ignores the sign of its scale, so a mirrored row is tested as one with the opposite centre.
    const mirrorsX = (scale?.[row] ?? 1) * (scaleX?.[row] ?? 1) < 0;
    const mirrorsY = (scale?.[row] ?? 1) * (scaleY?.[row] ?? 1) < 0;
    mirror(sprite.center.copy(this.center), mirrorsX, mirrorsY);
    const first = hits.length;
    sprite.raycast(raycaster, hits);
    const uv = hits[first]?.uv;
    if (uv) mirror(uv, mirrorsX, mirrorsY);
  }

  private beforeRender(renderer: object, scene: Scene, camera: Camera, material: Material): void {
    const { batch } = this;
    const isWebGl = this.isWebGl(renderer, material);
    // A shadow pass, or another that draws everything with one material, has no use for particles.
    if (!batch || (scene.overrideMaterial && material.allowOverride)) {
      this.drawQuads(0);
      return;
    }
    this.depthKeys?.aim(camera, this, this.time);
    batch.prepare(isWebGl || this.isFirstInFrame(renderer));
    this.inputs.rows.update(batch);
    if (this.geometry.index?.count !== batch.room.rows * INDICES_PER_QUAD) {
      this.geometry.dispose();
      this.geometry.setIndex(new BufferAttribute(quadIndices(batch.room.rows), 1));
    }
    this.drawQuads(batch.count);
  }

  private drawQuads(count: number): void {
    this.geometry.drawRange.count = count * INDICES_PER_QUAD;
    // WebGPU warns of a draw of no triangles, and skips one of no instances.
    this.count = count > 0 ? 1 : 0;
  }
}
