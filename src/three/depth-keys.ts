import { type Camera, Matrix4, type Object3D } from 'three';
import type { WriteKeys } from '../draw/lineup.js';

/** Sort keys that put the rows farthest from a camera first. */
export class DepthKeys {
  private readonly toView = new Matrix4();
  private time: Float64Array = new Float64Array(1);

  /** Says how the next keys are to see the rows. */
  aim(camera: Camera, object: Object3D, time: Float64Array): void {
    this.toView.multiplyMatrices(camera.matrixWorldInverse, object.matrixWorld);
    this.time = time;
  }

  readonly write: WriteKeys = ({ arrays }, rows, from, to, keys) => {
    const { x, y, z = x, vx, vy, vz, previousX = x, previousY = y, previousZ = z } = arrays;
    const { elements } = this.toView;
    const timeOffset = this.time[0];
    for (let entry = from; entry < to; entry++) {
      const row = rows[entry];
      const atX = x[row] + (vx ? vx[row] : x[row] - previousX[row]) * timeOffset;
      const atY = y[row] + (vy ? vy[row] : y[row] - previousY[row]) * timeOffset;
      const atZ = z[row] + (vz ? vz[row] : z[row] - previousZ[row]) * timeOffset;
      // A camera looks along -z.
      keys[entry] = elements[2] * atX + elements[6] * atY + elements[10] * atZ + elements[14];
    }
  };
}
