import { type Code, f32x4, f64, f64x2, i32, i32x4, type Local, type Operator, v128, when } from '../../wasm/index.js';
import type { BatchCode } from './batch-code.js';
import { inEachLane, LANES, pickLanes, transpose } from './lanes.js';
import { Packer } from './packing.js';
import { add, SLOT_BYTES, type Variables } from './variables.js';
import { addressOf, argument, doubleArgument } from './workspace.js';

/**
 * This code tests in 32-bit floats, four at a time. Its comparison's two sides have eleven roundings in all, so it agrees
 * with the 64-bit test unless they are within this many floats of each other. Positive floats count up with their bits.
 */
const DOUBTFUL_FLOATS = 16;

/** The square of a distance plus two radii, each up to this, fits a 32-bit float. */
export const LONGEST_TERM = 1e18;

/** A circle in each lane. */
export class Circles {
  readonly x: Local;
  readonly y: Local;
  readonly radii: Local;
  readonly rows: Local;
  private readonly spare: Local[];

  constructor(variables: Variables) {
    [this.x, this.y, this.radii, this.rows] = variables.vectors(4);
    this.spare = variables.vectors(4);
  }

  /** Four slots from an address on. */
  loadFour(address: Code): Code {
    const fields = [this.x, this.y, this.radii, this.rows];
    const loads = LANES.map((lane) => fields[lane].set(v128.load(i32.add(address, lane * SLOT_BYTES))));
    return [loads, transpose(fields, this.spare)];
  }

  /** One slot, in each lane. */
  loadOne(address: Code): Code {
    const [slot] = this.spare;
    const fields = [this.x, this.y, this.radii, this.rows];
    return [slot.set(v128.load(address)), fields.map((field, lane) => field.set(inEachLane(slot, lane)))];
  }
}

/** Tests the lanes that have a weight, or all. */
export type Test = (weights?: Code) => Code;

/** Whether each side of a pair has radii. */
export interface Sides {
  readonly one: boolean;
  readonly four: boolean;
}

/**
 * Tests one circle against four, and appends the pairs to the batch. A seeker with a doubtful pair is tested again in
 * 64-bit floats. So is every seeker, if the terms of a reach could cancel each other, or overflow, in 32 bits.
 */
export class TesterCode {
  readonly one: Circles;
  readonly four: Circles;
  private readonly distance: Local;
  private readonly exactDistance: Local;
  private readonly margin: Local;
  /** A pair whose square is below this is surely within reach. */
  private readonly surelyIn: Local;
  /** By how few floats a pair has missed that. */
  private readonly nearestMiss: Local;
  private readonly isAlwaysExact: Local;
  private readonly isExact: Local;
  private readonly packer: Packer;

  constructor(
    private readonly variables: Variables,
    private readonly batch: BatchCode,
    private readonly hasRadii: Sides,
  ) {
    this.one = new Circles(variables);
    this.four = new Circles(variables);
    this.exactDistance = variables.vector(v128.load64_splat(addressOf('probeDistance')));
    const distance = variables.vector(f32x4.demote_f64x2_zero(this.exactDistance));
    this.distance = variables.fixed(inEachLane(distance, 0));
    this.margin = variables.fixed(i32x4.splat(DOUBTFUL_FLOATS));
    this.surelyIn = variables.fixed(this.sureSquareOf(this.distance));
    this.nearestMiss = variables.vector(i32x4.splat(-1));
    const exact = doubleArgument('probeDistance');
    const isOrdinary = i32.and(f64.ge(exact, f64.const(0)), f64.le(exact, f64.const(LONGEST_TERM)));
    this.isAlwaysExact = variables.integer(i32.or(i32.eqz(isOrdinary), argument('hasOddRadius')));
    this.isExact = variables.integer(this.isAlwaysExact);
    this.packer = new Packer(variables);
  }

  /** Ends the turn of a seeker: either it is settled and `next` follows, or the next turn tests it again. */
  finishSeeker(next: Code): Code {
    const { batch, nearestMiss, margin, isExact } = this;
    const hasDoubts = v128.any_true(i32x4.le_u(nearestMiss, i32x4.add(margin, margin)));
    return when(
      hasDoubts,
      [batch.discard, nearestMiss.set(i32x4.splat(-1)), isExact.set(1)],
      [batch.settle, isExact.set(this.isAlwaysExact), next],
    );
  }

  /** Writes a loop for each precision, and runs the one that is called for. `seekers` is `one` or `four`. */
  loop(seekers: Circles, write: (test: Test) => Code): Code {
    const { one, four, batch, packer } = this;
    const [oneAt, fourAt] = seekers === one ? [batch.nextSeeker, batch.nextFound] : [batch.nextFound, batch.nextSeeker];
    const loopWith = (hits: Code): Code =>
      write((weights) => [
        packer.choose(hits, weights),
        v128.store(oneAt, one.rows),
        v128.store(fourAt, packer.packed(four.rows)),
        add(batch.written, packer.packedBytes),
      ]);
    return when(this.isExact, loopWith(this.exactHits()), loopWith(this.sureHits()));
  }

  private sureHits(): Code {
    const { one, four, surelyIn, nearestMiss } = this;
    const squared = this.variables.vector();
    const reach = this.withRadii.reduce((sum: Code, { radii }) => f32x4.add(sum, radii), this.distance);
    const [dx, dy] = [f32x4.sub(four.x, one.x), f32x4.sub(four.y, one.y)];
    return [
      this.withRadii.length > 0 ? surelyIn.set(this.sureSquareOf(reach)) : [],
      squared.set(f32x4.add(this.square(dx, f32x4), this.square(dy, f32x4))),
      nearestMiss.set(i32x4.min_u(nearestMiss, i32x4.sub(squared, surelyIn))),
      f32x4.lt(squared, surelyIn),
    ];
  }

  /** The arithmetic of `ScalarSearch.testRuns`, two lanes at a time. */
  private exactHits(): Code {
    const { one, four } = this;
    const [reach, zeros] = this.variables.vectors(2);
    const [low, high] = [0, 2].map((lane): Code => {
      const widen = (field: Local): Code => f64x2.promote_low_f32x4(pickLanes(field, field, [lane, lane + 1, 0, 0]));
      const [dx, dy] = [f64x2.sub(widen(four.x), widen(one.x)), f64x2.sub(widen(four.y), widen(one.y))];
      const radii = this.withRadii.reduce((sum: Code, side) => f64x2.add(sum, widen(side.radii)), zeros);
      const squared = f64x2.add(this.square(dx, f64x2), this.square(dy, f64x2));
      return [
        reach.set(f64x2.add(this.exactDistance, radii)),
        v128.and(f64x2.ge(f64x2.mul(reach, reach), squared), f64x2.ge(reach, zeros)),
      ];
    });
    return pickLanes(low, high, [0, 2, 4, 6]);
  }

  private get withRadii(): Circles[] {
    return (['one', 'four'] as const).filter((side) => this.hasRadii[side]).map((side) => this[side]);
  }

  /** Near 0 the result is NaN, which no square is below. */
  private sureSquareOf(reach: Code): Code {
    return i32x4.sub(this.square(reach, f32x4), this.margin);
  }

  private square(value: Code, { mul }: { mul: Operator }): Code {
    const term = this.variables.vector();
    return mul(term.tee(value), term);
  }
}
