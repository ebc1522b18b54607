// Where rows are, on the CPU: for bounds, culling and raycasts. Floats travel in arrays, because a call would box them.
import type { Box3 } from 'three';
import { ROW_ALIVE } from '../core/index.js';
import type { DrawnTable } from '../draw/drawn-table.js';
import type { RoleArrays } from '../draw/roles.js';

/** What each row shows, at a scale of 1. */
export interface Shape {
  /** How far it reaches from the row's position. */
  radius: number;
  /** Its box before it is turned. A billboard has none, because it turns with the camera. */
  box: Box3 | null;
}

export function isDrawn({ table, arrays: { frame }, frameCount }: DrawnTable, row: number): boolean {
  return table.rowStates[row] === ROW_ALIVE && (!frame || (frame[row] >= 0 && frame[row] < frameCount));
}

function writeQuaternionAxes(arrays: Required<RoleArrays>, row: number, matrix: number[]): void {
  const x = arrays.qx[row];
  const y = arrays.qy[row];
  const z = arrays.qz[row];
  const w = arrays.qw[row];
  matrix[0] = 1 - 2 * (y * y + z * z);
  matrix[1] = 2 * (x * y + z * w);
  matrix[2] = 2 * (x * z - y * w);
  matrix[4] = 2 * (x * y - z * w);
  matrix[5] = 1 - 2 * (x * x + z * z);
  matrix[6] = 2 * (y * z + x * w);
  matrix[8] = 2 * (x * z + y * w);
  matrix[9] = 2 * (y * z - x * w);
  matrix[10] = 1 - 2 * (x * x + y * y);
}

function writeDirectionAxes({ directionX, directionY, directionZ }: RoleArrays, row: number, matrix: number[]): void {
  const x = directionX ? directionX[row] : 0;
  const y = directionY ? directionY[row] : 0;
  const z = directionZ ? directionZ[row] : 0;
  const length = (x * x + y * y + z * z) ** 0.5;
  const levelLength = (x * x + z * z) ** 0.5;
  matrix[8] = length > 0 ? x / length : 0;
  matrix[9] = length > 0 ? y / length : 0;
  matrix[10] = length > 0 ? z / length : 1;
  matrix[0] = levelLength > 0 ? z / levelLength : 1;
  matrix[1] = 0;
  matrix[2] = levelLength > 0 ? -x / levelLength : 0;
  matrix[4] = matrix[9] * matrix[2];
  matrix[5] = matrix[10] * matrix[0] - matrix[8] * matrix[2];
  matrix[6] = -matrix[9] * matrix[0];
}

/** Sets the elements of an affine `Matrix4` to the row's transform, as the shaders work it out. */
export function writeRowMatrix(arrays: RoleArrays, row: number, time: Float64Array, matrix: number[]): void {
  const {
    x,
    y,
    z = x,
    vx,
    vy,
    vz,
    previousX = x,
    previousY = y,
    previousZ = z,
    scale,
    scaleX,
    scaleY,
    scaleZ,
  } = arrays;
  if (arrays.qw) writeQuaternionAxes(arrays as Required<RoleArrays>, row, matrix);
  else writeDirectionAxes(arrays, row, matrix);
  const size = scale ? scale[row] : 1;
  for (let axis = 0; axis < 3; axis++) {
    matrix[axis] *= scaleX ? scaleX[row] * size : size;
    matrix[4 + axis] *= scaleY ? scaleY[row] * size : size;
    matrix[8 + axis] *= scaleZ ? scaleZ[row] * size : size;
  }
  matrix[12] = x[row] + (vx ? vx[row] : x[row] - previousX[row]) * time[0];
  matrix[13] = y[row] + (vy ? vy[row] : y[row] - previousY[row]) * time[0];
  matrix[14] = z[row] + (vz ? vz[row] : z[row] - previousZ[row]) * time[0];
}

/** Measures the rows of one table. */
export class RowBounds {
  /** The least x, y and z so far, and then the greatest. */
  private readonly extent = new Float64Array(6);
  /** The middle of the shape's box, and then half of its size. */
  private readonly shapeBox = new Float64Array(6);
  private readonly matrix = Array.from({ length: 16 }, () => 0.5);

  constructor(
    private readonly drawn: DrawnTable,
    private readonly time: Float64Array,
  ) {}

  /** Sets `target` to the box of the drawn rows among the first `rowLimit` of the table's range. */
  measure(shape: Shape, rowLimit: number, target: Box3): void {
    const { extent, shapeBox } = this;
    if (shape.box) {
      const { min, max } = shape.box;
      shapeBox[0] = (min.x + max.x) / 2;
      shapeBox[1] = (min.y + max.y) / 2;
      shapeBox[2] = (min.z + max.z) / 2;
      shapeBox[3] = (max.x - min.x) / 2;
      shapeBox[4] = (max.y - min.y) / 2;
      shapeBox[5] = (max.z - min.z) / 2;
    }
    extent.fill(Infinity, 0, 3).fill(-Infinity, 3);
    this.includeRows(shape, rowLimit);
    target.min.fromArray(extent, 0);
    target.max.fromArray(extent, 3);
  }

  private includeRows({ radius, box }: Shape, rowLimit: number): void {
    const { drawn, extent } = this;
    const { x, y, z = x, vx, vy, vz, previousX = x, previousY = y, previousZ = z } = drawn.arrays;
    const { scale, scaleX, scaleY, scaleZ } = drawn.arrays;
    const { firstRow, endRow } = drawn.table;
    const timeOffset = this.time[0];
    for (let row = firstRow, end = Math.min(endRow, firstRow + rowLimit); row < end; row++) {
      if (!isDrawn(drawn, row)) continue;
      let stretch = scaleX ? Math.abs(scaleX[row]) : 1;
      const stretchY = scaleY ? Math.abs(scaleY[row]) : 1;
      const stretchZ = scaleZ ? Math.abs(scaleZ[row]) : box ? 1 : 0;
      if (stretchY > stretch) stretch = stretchY;
      if (stretchZ > stretch) stretch = stretchZ;
      const reach = radius * stretch * (scale ? Math.abs(scale[row]) : 1);
      const atX = x[row] + (vx ? vx[row] : x[row] - previousX[row]) * timeOffset;
      const atY = y[row] + (vy ? vy[row] : y[row] - previousY[row]) * timeOffset;
      const atZ = z[row] + (vz ? vz[row] : z[row] - previousZ[row]) * timeOffset;
      // Nearly every row is inside the box so far however it is turned, and needs no matrix.
      const isAbove = atX - reach >= extent[0] && atY - reach >= extent[1] && atZ - reach >= extent[2];
      if (isAbove && atX + reach <= extent[3] && atY + reach <= extent[4] && atZ + reach <= extent[5]) continue;
      if (!(reach > 0 && Math.abs(atX + atY + atZ + reach) < Infinity)) continue;
      writeRowMatrix(drawn.arrays, row, this.time, this.matrix);
      for (let axis = 0; axis < 3; axis++) {
        const { matrix, shapeBox } = this;
        let middle = matrix[12 + axis];
        let half = box ? 0 : reach;
        for (let column = 0; box && column < 3; column++) {
          middle += matrix[4 * column + axis] * shapeBox[column];
          half += Math.abs(matrix[4 * column + axis]) * shapeBox[3 + column];
        }
        if (middle - half < extent[axis]) extent[axis] = middle - half;
        if (middle + half > extent[3 + axis]) extent[3 + axis] = middle + half;
      }
    }
  }
}
