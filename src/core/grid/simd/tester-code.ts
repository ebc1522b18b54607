import { type Code, f32x4, i32, i32x4, type Local, v128 } from '../../wasm/index.js';
import type { BatchCode } from './batch-code.js';
import { inEachLane, LANES, transpose } from './lanes.js';
import { Packer } from './packing.js';
import { add, SLOT_BYTES, type Variables } from './variables.js';
import { addressOf } from './workspace.js';

/**
 * This code tests in 32-bit floats, four at a time. Its comparison's two sides have eleven roundings in all, so it agrees
 * with the 64-bit test unless they are within this many floats of each other. Positive floats count up with their bits.
 */
const DOUBTFUL_FLOATS = 16;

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

/** Tests one circle against four, and appends the pairs to the batch. */
export class TesterCode {
  readonly one: Circles;
  readonly four: Circles;
  readonly distance: Local;
  private readonly margin: Local;
  /** A pair whose square is below this is surely within reach. */
  private readonly surelyIn: Local;
  /** By how few floats a pair has missed that. */
  private readonly nearestMiss: Local;
  private readonly packer: Packer;

  constructor(
    private readonly variables: Variables,
    private readonly batch: BatchCode,
  ) {
    this.one = new Circles(variables);
    this.four = new Circles(variables);
    const distance = variables.vector(f32x4.demote_f64x2_zero(v128.load64_splat(addressOf('probeDistance'))));
    this.distance = variables.fixed(inEachLane(distance, 0));
    this.margin = variables.fixed(i32x4.splat(DOUBTFUL_FLOATS));
    this.surelyIn = variables.vector();
    this.nearestMiss = variables.vector(i32x4.splat(-1));
    this.packer = new Packer(variables);
  }

  /** Whether some pair so far was too near the edge to tell. */
  get hasDoubts(): Code {
    return v128.any_true(i32x4.le_u(this.nearestMiss, i32x4.add(this.margin, this.margin)));
  }

  /** Sets how far apart the centres of a pair may be. */
  setReach(reach: Code): Code {
    return this.surelyIn.set(this.sureSquareOf(reach));
  }

  /** The same for the whole call. */
  fixReach(reach: Code): Code {
    return this.surelyIn.set(this.variables.fixed(this.sureSquareOf(reach)));
  }

  /** Tests the lanes that have a weight. `seekers` is `one` or `four`. */
  test(seekers: Circles, weights?: Code): Code {
    const { one, four, batch, packer, surelyIn, nearestMiss } = this;
    const squared = this.variables.vector();
    const [oneAt, fourAt] = seekers === one ? [batch.nextSeeker, batch.nextFound] : [batch.nextFound, batch.nextSeeker];
    return [
      squared.set(f32x4.add(this.square(f32x4.sub(four.x, one.x)), this.square(f32x4.sub(four.y, one.y)))),
      nearestMiss.set(i32x4.min_u(nearestMiss, i32x4.sub(squared, surelyIn))),
      packer.choose(f32x4.lt(squared, surelyIn), weights),
      v128.store(oneAt, one.rows),
      v128.store(fourAt, packer.packed(four.rows)),
      add(batch.written, packer.packedBytes),
    ];
  }

  /** Near 0 the result is NaN, which no square is below. */
  private sureSquareOf(reach: Code): Code {
    return i32x4.sub(this.square(reach), this.margin);
  }

  private square(value: Code): Code {
    const term = this.variables.vector();
    return f32x4.mul(term.tee(value), term);
  }
}
