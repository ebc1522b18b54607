// How WebGPURenderer's materials are made to read rows: what glsl.ts does, in three.js's node language.
import { ColorManagement, type Material, OrthographicCamera, type Texture, type Vector2 } from 'three';
// As a namespace, so that a name which an older three.js lacks fails no build before the version can be refused.
import * as tsl from 'three/tsl';
import type { Node, NodeBuilder, NodeMaterial } from 'three/webgpu';
import { HIDDEN_FROM_X } from '../draw/plane.js';
import { fallbackOf, type Role } from '../draw/roles.js';
import { hasRowColors } from '../draw/shader-roles.js';
import { FRAMES_PER_LINE } from './billboard-frames.js';
import { hasDirection } from './columns.js';
import { attributeName } from './row-attributes.js';
import type { RowTexture } from './row-texture.js';

/** The nodes that a material may already have. A material that is no `NodeMaterial` has none. */
type WithNodes = Material & Partial<Pick<NodeMaterial, 'positionNode' | 'castShadowPositionNode' | 'colorNode'>>;

function unpackColor(word: Node<'uint'>): Node<'vec4'> {
  const [red, green, blue, alpha] = [0, 8, 16, 24].map((shift) => tsl.float(word.shiftRight(shift).bitAnd(255)));
  return tsl.vec4(red, green, blue, alpha).div(255).toVar();
}

/** The values of the row that a vertex belongs to. */
class RowNodes {
  private readonly timeOffset: Node<'float'>;

  constructor(
    readonly planes: readonly Role[],
    time: Float64Array,
    private readonly wordOf: (plane: number) => Node<'uint'>,
  ) {
    this.timeOffset = tsl.uniform(0).onObjectUpdate(() => time[0]);
  }

  float(role: Role): Node<'float'> {
    if (this.planes.includes(role)) return tsl.uintBitsToFloat(this.word(role)) as unknown as Node<'float'>;
    const fallback = fallbackOf(role);
    return typeof fallback === 'number' ? tsl.float(fallback) : this.float(fallback);
  }

  vector(x: Role, y: Role, z: Role): Node<'vec3'> {
    return tsl.vec3(this.float(x), this.float(y), this.float(z)).toVar();
  }

  /** Where the row is drawn, given where it is. */
  place(position: Node<'vec3'>): Node<'vec3'> {
    const has = (prefix: string): boolean => this.planes.some((role) => role.startsWith(prefix));
    if (has('v')) return position.add(this.vector('vx', 'vy', 'vz').mul(this.timeOffset));
    if (!has('previous')) return position;
    return position.add(position.sub(this.vector('previousX', 'previousY', 'previousZ')).mul(this.timeOffset));
  }

  /** The material's colour times the row's. */
  tint(material: WithNodes): Node<'vec4'> {
    const rowColor = tsl.Fn(() => {
      const color = this.planes.includes('color') ? unpackColor(this.word('color').toVar()) : tsl.vec4(1);
      const rgb = ColorManagement.enabled ? (tsl.sRGBTransferEOTF(color.rgb) as Node<'vec3'>) : color.rgb;
      const alpha = this.float('alpha').toVar();
      return tsl.vec4(rgb, color.a.mul(alpha.greaterThan(0).select(alpha.min(1), 0)));
    })();
    return tsl.Fn(() =>
      tsl.vec4((material.colorNode ?? tsl.materialColor) as Node<'vec4'>).mul(tsl.varying(rowColor)),
    )();
  }

  private word(role: Role): Node<'uint'> {
    return this.wordOf(this.planes.indexOf(role));
  }
}

function axesOf(row: RowNodes): Node<'vec3'>[] {
  const units = [tsl.vec3(1, 0, 0), tsl.vec3(0, 1, 0), tsl.vec3(0, 0, 1)];
  if (row.planes.includes('qw')) {
    const q = row.vector('qx', 'qy', 'qz');
    const w = row.float('qw').toVar();
    return units.map((unit) => unit.add(q.cross(q.cross(unit).add(unit.mul(w))).mul(2)).toVar());
  }
  if (!hasDirection(row.planes)) return units;
  const unitOr = (vector: Node<'vec3'>, fallback: Node<'vec3'>): Node<'vec3'> =>
    vector.lengthSq().greaterThan(0).select(vector.normalize(), fallback).toVar();
  const direction = row.vector('directionX', 'directionY', 'directionZ');
  const forward = unitOr(direction, units[2]);
  const side = unitOr(tsl.vec3(direction.z, 0, direction.x.negate()).toVar(), units[0]);
  return [side, forward.cross(side), forward];
}

/** Moves the vertex as an `InstancedMesh` would, before any position node of the material's own. */
function placeVertex(row: RowNodes, builder: NodeBuilder): void {
  const [side, up, forward] = axesOf(row);
  const axes = tsl.mat3(side, up, forward).toVar();
  const size = row.vector('scaleX', 'scaleY', 'scaleZ').mul(row.float('scale')).toVar();
  const place = row.place(row.vector('x', 'y', 'z')).toVar();
  const { positionLocal, positionPrevious, normalLocal, tangentLocal } = tsl;
  positionLocal.assign(axes.mul(positionLocal.mul(size)).add(place));
  const { geometry } = builder;
  // Motion vectors, as for temporal antialiasing, then follow the camera and the object, though not each row.
  const needsPrevious = (builder as NodeBuilder & { needsPreviousData(): boolean }).needsPreviousData();
  if (needsPrevious) positionPrevious.assign(axes.mul(positionPrevious.mul(size)).add(place));
  if (geometry?.hasAttribute('normal')) normalLocal.assign(axes.mul(normalLocal.div(size)).normalize());
  if (geometry?.hasAttribute('tangent')) tangentLocal.assign(axes.mul(tangentLocal.mul(size)));
}

export function meshNodes(planes: readonly Role[], time: Float64Array, material: WithNodes): Record<string, Node> {
  const row = new RowNodes(planes, time, (plane) => {
    const words: Node<'uvec4'> = tsl.attribute(attributeName(4, plane), 'uvec4');
    return [words.x, words.y, words.z, words.w][plane % 4];
  });
  const placed = (ownPosition: () => Node | null | undefined): Node =>
    tsl.Fn((builder) => {
      placeVertex(row, builder);
      return (ownPosition() ?? tsl.positionLocal) as Node<'vec3'>;
    })();
  return {
    positionNode: placed(() => material.positionNode),
    castShadowPositionNode: placed(() => material.castShadowPositionNode ?? material.positionNode),
    ...(hasRowColors(planes) && { colorNode: row.tint(material) }),
  };
}

const worldLength = (axis: Node<'vec4'>): Node<'float'> => tsl.modelWorldMatrix.mul(axis).xyz.length();

/** What the shaders of a `PoolBillboards` read. */
export interface BillboardInputs {
  readonly planes: readonly Role[];
  readonly time: Float64Array;
  readonly rows: RowTexture;
  readonly frames: Texture | undefined;
  readonly frameCount: number;
  readonly center: Vector2;
}

export function billboardNodes(
  { planes, time, rows, frames, frameCount, center }: BillboardInputs,
  material: WithNodes & { sizeAttenuation?: boolean },
): Record<string, unknown> {
  const { vertexIndex } = tsl;
  const layout = tsl.uniform(rows.layout);
  const row = new RowNodes(planes, time, (plane) => {
    const widthBits = tsl.uint(layout.y);
    const line = vertexIndex.shiftRight(2).shiftRight(widthBits);
    const column = vertexIndex.shiftRight(2).sub(line.shiftLeft(widthBits));
    const texel = tsl.textureLoad(rows.texture, tsl.uvec2(column, line.add(tsl.uint(layout.x).mul(plane))));
    return texel.x as unknown as Node<'uint'>;
  });
  const corner = (): Node<'vec2'> =>
    tsl.vec2(tsl.float(vertexIndex.add(1).shiftRight(1).bitAnd(1)), tsl.float(vertexIndex.shiftRight(1).bitAnd(1)));

  const uv = tsl.Fn(() => {
    if (!frames) return corner();
    const index = tsl.uint(row.float('frame').clamp(0, frameCount - 1)).toVar();
    const area = tsl.textureLoad(frames, tsl.uvec2(index.mod(FRAMES_PER_LINE), index.div(FRAMES_PER_LINE))).toVar();
    return area.xy.add(corner().mul(area.zw));
  })();

  const positionInView = tsl.Fn(({ camera }: NodeBuilder) => {
    const position = row.vector('x', 'y', 'z');
    const frame = row.float('frame').toVar();
    const shown = position.x.lessThan(HIDDEN_FROM_X).and(frame.greaterThanEqual(0)).and(frame.lessThan(frameCount));
    const middle = tsl.modelViewMatrix.mul(tsl.vec4(row.place(position), 1)).toVar();
    const worldScale = tsl.vec2(worldLength(tsl.vec4(1, 0, 0, 0)), worldLength(tsl.vec4(0, 1, 0, 0)));
    let size = tsl.vec2(row.float('scaleX'), row.float('scaleY')).mul(row.float('scale')).mul(worldScale);
    if (material.sizeAttenuation === false && !(camera instanceof OrthographicCamera))
      size = size.mul(middle.z.negate());
    const angle = row.float('rotation').add(tsl.materialRotation);
    const offset = tsl.rotate(corner().sub(tsl.uniform(center)).mul(size), angle);
    const inView = tsl.vec3(middle.xy.add(offset), middle.z).toVar();
    return shown.select(inView, tsl.vec3(0));
  });

  return {
    setupPositionView: () => positionInView(),
    contextNode: tsl.replaceDefaultUV(tsl.varying(uv)),
    ...(hasRowColors(planes) && { colorNode: row.tint(material) }),
  };
}
