import {
  type BufferGeometry,
  type Camera,
  type GeometryGroup,
  type Group,
  type InstancedBufferGeometry,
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
import { meshPatch, patchShader, timeUniform } from './glsl.js';
import type { MaterialPatch } from './material-views.js';
import { meshNodes } from './nodes.js';
import type { Shape } from './placement.js';
import { PoolObject } from './pool-object.js';
import {
  attributesForWebGl,
  InterleavedAttributes,
  instancedCopyOf,
  ownAttributesOf,
  type RowAttributes,
} from './row-attributes.js';
import { ShadowLooks } from './shadow-looks.js';
import { requireSupportedThree } from './version.js';

export interface PoolMeshOptions<
  Of extends Schema,
  Table extends Rows<Of> = Rows<Of>,
  Look extends Material | Material[] = Material | Material[],
> {
  /** The table to draw: a `Pool`, a view of an entity pool, or any other `Rows`. */
  pool: Table & Rows<Of>;
  /** It is copied, and `mesh.geometry` is the copy. */
  geometry: BufferGeometry;
  /** Any mesh material, or one for each of the geometry's groups. It is not changed, and other objects may share it. */
  material: Look;
  columns: MeshColumns<NoInfer<Of>>;
}

const NOT_FOR_ROWS = ['isRawShaderMaterial', 'isSpriteMaterial', 'isPointsMaterial', 'isLineBasicMaterial'];

function requireGeometry(owner: string, geometry: BufferGeometry): void {
  if (geometry?.isBufferGeometry && geometry.hasAttribute('position')) return;
  throw new TypeError(`${owner}: geometry must be a BufferGeometry with a position attribute.`);
}

function patchFor(owner: string, planes: readonly Role[], time: Float64Array, lanes: () => number): MaterialPatch {
  const uniforms = { poolTimeOffset: timeUniform(time) };
  return {
    key: () => `PoolMesh ${planes} ${lanes()}`,
    check(material) {
      if (material?.isMaterial && !NOT_FOR_ROWS.some((flag) => flag in material)) return;
      const found = material?.isMaterial ? `a ${material.type}` : String(material);
      throw new TypeError(`${owner}: material is ${found}. Give a mesh material, such as a MeshStandardMaterial.`);
    },
    patchShader: (shader) => patchShader(shader, planes, meshPatch(planes, lanes()), uniforms),
    overridesFor: (material) => meshNodes(planes, time, material),
  };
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
  private readonly columns: Partial<Record<Role, string>>;
  private readonly rowShape: Shape = { radius: 0, box: null };
  private readonly shadowLooks = new ShadowLooks();
  private instanced!: InstancedBufferGeometry;
  /** Both are dropped by `dispose`, and the second is made only for a `WebGPURenderer`. */
  private webGlRows: RowAttributes | undefined;
  private webGpuRows: RowAttributes | undefined;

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
    requireGeometry(owner, geometry);
    const batch = new Batch(owner, [{ table, arrays, firstFrame: 0, frameCount: 1 }], { onlyLiveRows: true });
    const time = new Float64Array(1);
    const patch = patchFor(owner, batch.roles, time, () => this.webGlRows?.lanes ?? 1);
    super(owner, batch, time, patch, geometry, material);
    this.columns = { ...columns };
    this.copyGeometry(geometry);
    Object.defineProperty(this, 'geometry', { get: () => this.instanced, set: this.copyGeometry });
    this.keepPatched('customDepthMaterial', new MeshDepthMaterial());
    this.keepPatched('customDistanceMaterial', new MeshDistanceMaterial());
    this.keepHook('onBeforeRender', this.beforeRender.bind(this));
    this.keepHook('onBeforeShadow', (renderer, _object, _camera, _shadowCamera, _geometry, shadow, group) =>
      this.beforeShadow(renderer, shadow, group as unknown as GeometryGroup | null),
    );
  }

  /** Another that draws the same table. */
  override clone(recursive?: boolean): this {
    const { pool, geometry, material } = this;
    const columns = this.columns as MeshColumns<Of>;
    const twin = new PoolMesh<Of, Table, Look>({ pool, geometry, material, columns }) as this;
    twin.timeOffset = this.timeOffset;
    return twin.copy(this, recursive);
  }

  override dispose(): void {
    super.dispose();
    this.instanced.attributes = ownAttributesOf(this.instanced);
    this.webGlRows = this.webGpuRows = undefined;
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
    const { batch } = this;
    if (!this.isWebGl(renderer, material) && batch) {
      batch.prepare(this.isFirstInFrame(renderer));
      this.webGpuRows ??= new InterleavedAttributes(geometry, batch);
      this.webGpuRows.update(batch);
    }
    this.drawRows(batch?.count ?? 0);
    if (material !== scene.overrideMaterial) return;
    // WebGLRenderer is about to use the scene's material, which knows nothing of rows. A view of it draws them instead.
    this.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
    this.normalMatrix.getNormalMatrix(this.modelViewMatrix);
    renderer.renderBufferDirect(camera, scene, geometry, this.views.viewOf(material), this, group as never);
    this.drawRows(0);
  }

  private beforeShadow(renderer: object, shadow: Material, group: GeometryGroup | null): void {
    this.drawRows(this.batch?.count ?? 0);
    if (!('isWebGLRenderer' in renderer)) return;
    const material: Material | Material[] = this.material;
    const source = Array.isArray(material) ? material[group?.materialIndex ?? 0] : material;
    this.shadowLooks.follow(shadow as MeshDepthMaterial, source);
  }

  private drawRows(count: number): void {
    this.instanced.instanceCount = count;
  }

  private copyGeometry(source: BufferGeometry): void {
    requireGeometry(this.owner, source);
    const { batch } = this;
    if (!batch || source === this.instanced) return;
    this.instanced?.dispose();
    this.instanced = instancedCopyOf(source, () => {
      this.batch?.prepare();
      if (this.batch) this.webGlRows?.update(this.batch);
    });
    this.webGlRows = attributesForWebGl(this.instanced, batch);
    this.webGpuRows = undefined;
    // The shaders depend on how the attributes are laid out.
    this.views.dispose();
  }
}
