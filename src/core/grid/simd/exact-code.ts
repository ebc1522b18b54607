import { type Code, f32x4, f64, f64x2, i32, i32x4, type Local } from '../../wasm/index.js';
import { SLOT_RADIUS, SLOT_ROW } from '../slots.js';
import type { Variables } from './variables.js';
import { doubleArgument } from './workspace.js';

/** Tests one slot at a time in 64-bit floats, just as JavaScript does. */
export class ExactCode {
  /** The point from which it measures, as a pair. */
  readonly centre: Local;
  readonly distance: Local;
  /** The square of the way from there to the slot. */
  readonly squared: Local;
  private readonly slot: Local;
  private readonly reach: Local;

  constructor(private readonly variables: Variables) {
    [this.centre, this.slot] = variables.vectors(2);
    this.distance = variables.double(doubleArgument('probeDistance'));
    [this.squared, this.reach] = variables.doubles(2);
  }

  get row(): Code {
    return i32x4.extract_lane(this.slot, SLOT_ROW);
  }

  get radius(): Code {
    return f64.promote_f32(f32x4.extract_lane(this.slot, SLOT_RADIUS));
  }

  measure(slot: Code): Code {
    const way = this.variables.vector();
    return [
      way.set(f64x2.sub(f64x2.promote_low_f32x4(this.slot.tee(slot)), this.centre)),
      way.set(f64x2.mul(way, way)),
      this.squared.set(f64.add(f64x2.extract_lane(way, 0), f64x2.extract_lane(way, 1))),
    ];
  }

  /** 1 or 0, given the sum of both radii. */
  isWithin(radii: Code): Code {
    return i32.and(this.isNear(radii), f64.ge(this.reach, f64.const(0)));
  }

  /** The same for a reach that is known not to be negative. */
  isNear(radii: Code): Code {
    return f64.le(this.squared, f64.mul(this.reach.tee(f64.add(this.distance, radii)), this.reach));
  }
}
