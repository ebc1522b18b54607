import {
  type BufferGeometry,
  type Camera,
  type Group,
  type Material,
  Mesh,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  type Scene,
  type WebGLRenderer,
} from 'three';
import type { Rows, Schema } from '../core/index.js';
import { requireKnownOptions } from '../core/options.js';
import { requireRows } from '../core/pool/require-rows.js';
import { Batch } from '../draw/batch.js';
import { type Role, resolveColumns } from '../draw/roles.js';
import { MESH_ROLES, type MeshColumns } from './columns.js';
import { meshPatch, patchShader } from './glsl.js';
import type { MaterialPatch } from './material-views.js';
import { meshNodes } from './nodes.js';
import type { Shape } from './placement.js';
import { PoolObject } from './pool-object.js';
import { RowTexture } from './row-texture.js';
import { requireSupportedThree } from './version.js';

export interface PoolMeshOptions<
  Of extends Schema,
  Table extends Rows<Of> = Rows<Of>,
  Look extends Material | Material[] = Material | Material[],
> {
  /** The table to draw: a `Pool`, a view of an entity pool, or any other `Rows`. */
  pool: Table & Rows<Of>;
  geometry: BufferGeometry;
  /** Any mesh material, or one for each of the geometry's groups. It is not changed, and other objects may share it. */
  material: Look;
  columns: MeshColumns<NoInfer<Of>>;
}

const NOT_FOR_ROWS = ['isRawShaderMaterial', 'isSpriteMaterial', 'isPointsMaterial', 'isLineBasicMaterial'];

function patchFor(owner: string, planes: readonly Role[], rows: RowTexture): MaterialPatch {
  const uniforms = { poolRows: rows.texture, poolParams: rows.params };
  return {
    key: `PoolMesh ${planes}`,
    check(material) {
      if (material?.isMaterial && !NOT_FOR_ROWS.some((flag) => flag in material)) return;
      const found = material?.isMaterial ? `a ${material.type}` : String(material);
      throw new TypeError(`${owner}: material is ${found}. Give a mesh material, such as a MeshStandardMaterial.`);
    },
    patchShader: (shader) => patchShader(shader, planes, meshPatch(planes), uniforms),
    overridesFor: (material) => meshNodes(planes, rows, material),
  };
}

/** What `WebGLRenderer` reads from a geometry to draw it many times. */
interface Instancing extends BufferGeometry {
  isInstancedBufferGeometry?: boolean;
  instanceCount?: number;
}

/**
 * Draws a table's live rows as meshes in one instanced draw call, straight from its columns, and never changes the
 * table. Its GPU memory grows and shrinks with the rows in use. When the table dies it is disposed.
 */
export class PoolMesh<
  Of extends Schema = Schema,
  Table extends Rows<Of> = Rows<Of>,
  Look extends Material | Material[] = Material | Material[],
> extends PoolObject<Table, Look> {
  private readonly columns: MeshColumns<Of>;
  private readonly rowShape: Shape = { radius: 0, box: null };
  /** Which of a `WebGLRenderer`'s renders the texture was last filled for. Its shadow passes share that. */
  private lastInfo: object | undefined = undefined;
  private lastFrame = 0;

  /**
   * Throws a `TypeError` for a wrong option, column, geometry or material, `LifetimeError` for a dead table, and an
   * `Error` for a version of three.js that it cannot work with.
   */
  constructor(options: PoolMeshOptions<Of, Table, Look>) {
    requireSupportedThree('PoolMesh');
    requireKnownOptions('PoolMesh', options, ['pool', 'geometry', 'material', 'columns']);
    const { geometry, material, columns } = options;
    const table: Rows = options.pool;
    requireRows('PoolMesh', table);
    const owner = `PoolMesh of ${table.label}`;
    const arrays = resolveColumns(owner, table, columns ?? {}, MESH_ROLES);
    if (!geometry?.isBufferGeometry || (geometry as Instancing).isInstancedBufferGeometry) {
      throw new TypeError(`${owner}: geometry must be a BufferGeometry that is not instanced already.`);
    }
    const batch = new Batch(owner, [{ table, arrays, firstFrame: 0, frameCount: 1 }], { onlyLiveRows: true });
    const rows = new RowTexture(batch);
    super(owner, batch, rows, patchFor(owner, batch.roles, rows), geometry, material);
    this.columns = { ...columns };
    this.keepPatched('customDepthMaterial', new MeshDepthMaterial());
    this.keepPatched('customDistanceMaterial', new MeshDistanceMaterial());
    this.keepHook('onBeforeRender', this.beforeRender.bind(this));
    this.keepHook('onBeforeShadow', (renderer, _object, _camera, _light, drawn) =>
      this.instanceOnWebGl(renderer, drawn),
    );
    this.keepHook('onAfterRender', (_renderer, _scene, _camera, drawn) => endInstancing(drawn));
    this.keepHook('onAfterShadow', (_renderer, _object, _camera, _light, drawn) => endInstancing(drawn));
  }

  /** Another that draws the same table. */
  override clone(recursive?: boolean): this {
    const { pool, geometry, material, columns } = this;
    const twin = new PoolMesh<Of, Table, Look>({ pool, geometry, material, columns }) as this;
    twin.timeOffset = this.timeOffset;
    return twin.copy(this, recursive);
  }

  protected shape(): Shape {
    const { geometry, rowShape } = this;
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    const { min, max } = geometry.boundingBox as NonNullable<Shape['box']>;
    rowShape.box = geometry.boundingBox;
    rowShape.radius =
      (Math.max(-min.x, max.x) ** 2 + Math.max(-min.y, max.y) ** 2 + Math.max(-min.z, max.z) ** 2) ** 0.5;
    return rowShape;
  }

  protected standIn(): Mesh {
    const mesh = new Mesh(this.geometry, this.material);
    mesh.morphTargetInfluences = this.morphTargetInfluences;
    return mesh;
  }

  private beforeRender(
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    geometry: BufferGeometry,
    material: Material,
    group: Group,
  ): void {
    if (!this.isWebGl(renderer, material)) {
      this.count = this.upload();
      return;
    }
    this.instanceOnWebGl(renderer, geometry);
    if (material !== scene.overrideMaterial) return;
    // The scene's material knows nothing of rows. So a view of it draws them here, and it is left none to draw.
    this.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
    this.normalMatrix.getNormalMatrix(this.modelViewMatrix);
    renderer.renderBufferDirect(camera, scene, geometry, this.views.viewOf(material), this, group as never);
    (geometry as Instancing).instanceCount = 0;
  }

  /** The geometry counts as instanced only for this one draw, so other objects may share it. */
  private instanceOnWebGl({ info }: WebGLRenderer, geometry: Instancing): void {
    if (info !== this.lastInfo || info.render.frame !== this.lastFrame) this.count = this.upload();
    this.lastInfo = info;
    this.lastFrame = info.render.frame;
    geometry.isInstancedBufferGeometry = true;
    geometry.instanceCount = this.count;
  }
}

function endInstancing(geometry: Instancing): void {
  if (geometry.isInstancedBufferGeometry) geometry.isInstancedBufferGeometry = false;
}
