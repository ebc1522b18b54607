import { type Code, f64x2, i32, i32x4, type Local, v128 } from '../../wasm/index.js';
import { pickLanes } from './lanes.js';
import type { Variables } from './variables.js';
import { addressOf, argument, argumentInEachLane } from './workspace.js';

const SIGN_BIT = 1 << 31;

/** The steps of `Buckets.locate`. */
export class BucketsCode {
  readonly cellsPerUnit: Local;
  private readonly highest: Local;
  private readonly lowest: Local;
  private readonly rounder: Local;
  private readonly stride: Local;
  private readonly ringMask: Local;
  private readonly clamped: Local;

  constructor(variables: Variables) {
    this.cellsPerUnit = variables.vector(v128.load64_splat(addressOf('cellsPerUnit')));
    this.highest = variables.vector(argumentInEachLane('farthest'));
    this.lowest = variables.fixed(i32x4.splat(i32.or(argument('farthest'), SIGN_BIT)));
    this.rounder = variables.vector(v128.load64_splat(addressOf('rounder')));
    this.stride = variables.vector(argumentInEachLane('stride'));
    this.ringMask = variables.fixed(i32x4.splat(i32.sub(argument('bucketCount'), 1)));
    this.clamped = variables.vector();
  }

  /** The buckets of four points. */
  of(x: Code, y: Code): Code {
    return v128.and(i32x4.add(this.fourCells(x), i32x4.mul(this.fourCells(y), this.stride)), this.ringMask);
  }

  /** Integer instructions are faster here. As signed, they order the positive floats; as unsigned, the negative ones. */
  private clamp(coordinates: Code): Code {
    return i32x4.min_u(i32x4.min_s(coordinates, this.highest), this.lowest);
  }

  /** The first two coordinates, measured in cells, as 64-bit floats. */
  private inCells(coordinates: Code): Code {
    return f64x2.mul(f64x2.promote_low_f32x4(coordinates), this.cellsPerUnit);
  }

  /** Rounds two vectors of such floats to the numbers of four cells. */
  rounded(first: Code, second: Code): Code {
    return pickLanes(f64x2.add(first, this.rounder), f64x2.add(second, this.rounder), [0, 2, 4, 6]);
  }

  private fourCells(coordinates: Code): Code {
    const { clamped } = this;
    const firstTwo = this.inCells(clamped.tee(this.clamp(coordinates)));
    return this.rounded(firstTwo, this.inCells(pickLanes(clamped, clamped, [2, 3, 0, 1])));
  }
}
