import {
  Box3,
  type BufferGeometry,
  type Frustum,
  type FrustumArray,
  type Intersection,
  type Material,
  Matrix4,
  Mesh,
  type Object3D,
  type Raycaster,
  Sphere,
} from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import type { Rows } from '../core/index.js';
import { MAX_SMALL_INTEGER } from '../core/numbers.js';
import type { Batch } from '../draw/batch.js';
import { type MaterialPatch, MaterialViews } from './material-views.js';
import { isDrawn, RowBounds, type Shape, writeRowMatrix } from './placement.js';

const ALL_ROWS = MAX_SMALL_INTEGER;
/** If so few rows already reach into the frustum, as they mostly do, culling need not look at the others. */
const SAMPLE_ROWS = 8;

const box = /* @__PURE__ */ new Box3();
const sphere = /* @__PURE__ */ new Sphere();
const rowMatrix = /* @__PURE__ */ new Matrix4();

type MaterialProperty = 'material' | 'customDepthMaterial' | 'customDistanceMaterial';
type HookName = 'onBeforeRender' | 'onBeforeShadow';
type Hook = (a: never, b: never, c: never, d: never, e: never, f: never, g: never) => void;

/** What `PoolMesh` and `PoolBillboards` share: a table, patched materials, bounds, culling, raycasts and their end. */
export abstract class PoolObject<Table extends Rows, Look extends Material | Material[]> extends Mesh<
  BufferGeometry,
  Look
> {
  readonly pool: Table;
  /** As for an `InstancedMesh`, `computeBoundingSphere()` sets it. Culling does not depend on it. */
  boundingSphere: Sphere | null = null;
  protected readonly views: MaterialViews;
  /** Dropped by `dispose`, so that an object which the game still holds keeps no dead level's memory. */
  protected batch: Batch | undefined;
  private bounds: RowBounds | undefined;
  private readonly lastBox = new Box3();
  private readonly leaveLifetime: () => void;
  private lastGpuFrame = -1;

  protected constructor(
    /** How errors name it. */
    protected readonly owner: string,
    batch: Batch,
    /** The time offset, which the shaders read too. In an array, because storing a float in a field may box it. */
    protected readonly time: Float64Array,
    patch: MaterialPatch,
    geometry: BufferGeometry,
    material: Look,
  ) {
    super(geometry, material);
    const [drawn] = batch.tables;
    this.pool = drawn.table as Table;
    this.name = drawn.table.name;
    this.batch = batch;
    this.bounds = new RowBounds(drawn, this.time);
    this.views = new MaterialViews(patch);
    this.keepPatched('material', material);
    this.leaveLifetime = drawn.table.lifetime.onEnd(this.dispose.bind(this));
  }

  /** Rows are drawn at `x + vx * timeOffset`, so it is in the velocity's unit of time: ticks, with `previousX`. */
  get timeOffset(): number {
    return this.time[0];
  }

  set timeOffset(timeOffset: number) {
    this.time[0] = timeOffset;
  }

  get disposed(): boolean {
    return this.batch === undefined;
  }

  /** The drawn rows' box in this object's space. Each read visits every row, so it is never stale. */
  get boundingBox(): Box3 {
    return this.measure(ALL_ROWS, this.lastBox);
  }

  computeBoundingBox(): void {
    this.measure(ALL_ROWS, this.lastBox);
  }

  computeBoundingSphere(): void {
    this.boundingSphere = this.boundingBox.getBoundingSphere(this.boundingSphere ?? new Sphere());
  }

  override intersectsFrustum(frustum: Frustum | FrustumArray): boolean {
    // An empty table is still visited, so that its shader is compiled early and its GPU memory shrinks.
    if (this.pool.liveCount === 0 || !this.hasWorldSize()) return true;
    return this.rowsReach(frustum, SAMPLE_ROWS) || this.rowsReach(frustum, ALL_ROWS);
  }

  /** Each intersection's `instanceId` is its row. Takes linear time. */
  override raycast(raycaster: Raycaster, intersections: Intersection[]): void {
    if (!this.batch) return;
    const [drawn] = this.batch.tables;
    const { radius } = this.shape();
    const { firstRow, endRow } = drawn.table;
    const standIn = this.standIn();
    const hasWorldSize = this.hasWorldSize();
    for (let row = firstRow; row < endRow; row++) {
      if (!isDrawn(drawn, row)) continue;
      writeRowMatrix(drawn.arrays, row, this.time, rowMatrix.elements);
      standIn.matrixWorld.multiplyMatrices(this.matrixWorld, rowMatrix);
      sphere.center.setFromMatrixPosition(standIn.matrixWorld);
      sphere.radius = radius * standIn.matrixWorld.getMaxScaleOnAxis();
      if (!(sphere.radius > 0) || (hasWorldSize && !raycaster.ray.intersectsSphere(sphere))) continue;
      const first = intersections.length;
      this.raycastRow(standIn, row, raycaster, intersections);
      for (const hit of intersections.slice(first)) Object.assign(hit, { object: this, instanceId: row });
    }
  }

  /** Frees its GPU memory and leaves its parent. The table, the material and its textures stay. */
  override dispose(): void {
    if (!this.batch) return;
    this.batch = this.bounds = undefined;
    this.leaveLifetime();
    this.removeFromParent().visible = false;
    this.geometry.dispose();
    this.views.dispose();
    super.dispose();
  }

  protected abstract shape(): Shape;

  /** Whether `shape` bounds a row. */
  protected hasWorldSize(): boolean {
    return true;
  }

  /** An ordinary object that looks like one row. */
  protected abstract standIn(): Object3D;

  protected raycastRow(standIn: Object3D, _row: number, raycaster: Raycaster, intersections: Intersection[]): void {
    standIn.raycast(raycaster, intersections);
  }

  /**
   * Whether the batch may shrink in this draw of a `WebGPURenderer`. Only the first in a frame can be sure that no pass
   * which is still to be submitted uses the old buffers.
   */
  protected isFirstInFrame(renderer: object): boolean {
    const { frame } = (renderer as WebGPURenderer).info;
    const isFirst = frame !== this.lastGpuFrame;
    this.lastGpuFrame = frame;
    return isFirst;
  }

  /** Whether `renderer` is a `WebGLRenderer`. Throws unless it can draw this object with `material`. */
  protected isWebGl(renderer: object, material: Material): boolean {
    const isWebGl = 'isWebGLRenderer' in renderer;
    if (!isWebGl && !('isWebGPURenderer' in renderer)) {
      throw new Error(`${this.owner} cannot draw on this renderer. Use a WebGLRenderer or a WebGPURenderer.`);
    }
    if (isWebGl ? 'isNodeMaterial' in material : 'isShaderMaterial' in material) {
      const [found, needed] = isWebGl ? ['WebGL', 'WebGPU'] : ['WebGPU', 'WebGL'];
      throw new Error(`${this.owner} cannot draw a ${material.type} on ${found}Renderer. Use ${needed}Renderer.`);
    }
    return isWebGl;
  }

  /** Makes the property read as a patched view of whichever material it was last given, or else of `first`. */
  protected keepPatched(property: MaterialProperty, first: Material | Material[]): void {
    const { views } = this;
    let chosen = first;
    const patched: Material[] = [];
    const get = (): Material | Material[] => {
      if (!Array.isArray(chosen)) return views.viewOf(chosen);
      patched.length = chosen.length;
      for (let index = 0; index < chosen.length; index++) patched[index] = views.viewOf(chosen[index]);
      return patched;
    };
    const set = (material: Material | Material[] | undefined): void => {
      for (const each of [material ?? first].flat()) views.viewOf(each);
      chosen = Array.isArray(material) ? [...material] : (material ?? first);
    };
    set(first);
    Object.defineProperty(this, property, { get, set, enumerable: true, configurable: true });
  }

  /** Sets one of the renderer's hooks. One that the game assigns later is called first, and does not replace it. */
  protected keepHook<Name extends HookName>(name: Name, ours: Object3D[Name]): void {
    const call = ours as Hook;
    let hook = call;
    const set = (theirs: Hook): void => {
      hook = (a, b, c, d, e, f, g) => {
        theirs.call(this, a, b, c, d, e, f, g);
        call(a, b, c, d, e, f, g);
      };
    };
    Object.defineProperty(this, name, { get: () => hook, set, configurable: true });
  }

  private measure(rowLimit: number, target: Box3): Box3 {
    if (!this.bounds) return target.makeEmpty();
    this.bounds.measure(this.shape(), rowLimit, target);
    return target;
  }

  private rowsReach(frustum: Frustum | FrustumArray, rowLimit: number): boolean {
    if (this.measure(rowLimit, box).isEmpty()) return false;
    return frustum.intersectsSphere(box.getBoundingSphere(sphere).applyMatrix4(this.matrixWorld));
  }
}
