import type { ArrayType, TypedArray } from '../typed-arrays.js';

const LANE_TYPES: Record<number, ArrayType> = { 1: Uint8Array, 2: Uint16Array, 4: Int32Array, 8: Float64Array };

/**
 * Zeroes and moves whole rows. It reaches each column through a view chosen by element size alone, so that these
 * loops see four array types at most, which V8 still compiles inline, whatever types a game mixes.
 */
export class RowStorage {
  readonly lanes: TypedArray[] = [];

  addColumn({ buffer, byteOffset, length, BYTES_PER_ELEMENT }: TypedArray): void {
    this.lanes.push(new LANE_TYPES[BYTES_PER_ELEMENT](buffer as ArrayBuffer, byteOffset, length));
  }

  /** Lets go of the columns. */
  dispose(): void {
    this.lanes.length = 0;
  }

  zeroRow(row: number): void {
    const { lanes } = this;
    for (let column = 0; column < lanes.length; column++) lanes[column][row] = 0;
  }

  zeroRows(from: number, to: number): void {
    const { lanes } = this;
    for (let column = 0; column < lanes.length; column++) lanes[column].fill(0, from, to);
  }

  /** Copies the rows `from..to` down to `target`. */
  slideRows(target: number, from: number, to: number): void {
    const { lanes } = this;
    for (let column = 0; column < lanes.length; column++) lanes[column].copyWithin(target, from, to);
  }

  /** For each `i` below `count`, copies row `rows[sourcesAt + i]` to row `rows[i]`. No row may be both. */
  moveRows(rows: Int32Array, sourcesAt: number, count: number): void {
    const { lanes } = this;
    for (let column = 0; column < lanes.length; column++) {
      const lane = lanes[column];
      // Two loads before two stores, so that the second load does not wait behind the first store.
      for (let low = 0, high = count - 1; low <= high; low++, high--) {
        const first = lane[rows[sourcesAt + low]];
        const second = lane[rows[sourcesAt + high]];
        const firstTarget = rows[low];
        const secondTarget = rows[high];
        lane[firstTarget] = first;
        lane[secondTarget] = second;
      }
    }
  }
}
