import { type Code, i8x16, i32, i32x4, type Local, v128 } from '../../wasm/index.js';
import { LANES } from './lanes.js';
import type { Variables } from './variables.js';
import { addressOf, Word } from './workspace.js';

/** A byte for each lane. The sum of some has a bit for each of them in its high half, and their count in its low half. */
export const LANE_WEIGHTS = 0x81412111;
const SUM_BYTES_IN_TOP = 0x01010101;

export function writePackingTables(header: Int32Array): void {
  for (let mask = 0; mask < 16; mask++) {
    const lanes = LANES.filter((lane) => (mask >> lane) & 1);
    const bytesOfLanes = lanes.map((lane) => 0x03020100 + 0x04040404 * lane);
    header.set(bytesOfLanes, Word.swizzles + 4 * mask);
  }
  header[Word.firstBytes] = 0x0c080400;
  for (let lanes = 0; lanes <= 4; lanes++) header[Word.laneWeights + lanes] = LANE_WEIGHTS % 256 ** lanes;
}

/** The weights of the first lanes alone. `bytes` has four for each. */
export const firstLaneWeights = (bytes: Code): Code => i32.load(i32.add(bytes, addressOf('laneWeights')));

/** Appends some of a vector's lanes to an array, with no branch. */
export class Packer {
  private readonly firstBytes: Local;
  private readonly weight: Local;

  constructor(variables: Variables) {
    this.firstBytes = variables.vector(v128.load(addressOf('firstBytes')));
    this.weight = variables.integer();
  }

  /** Chooses the lanes that are true, and have a weight. On ARM this is much faster than `i32x4.bitmask`. */
  choose(lanes: Code, weights: Code = LANE_WEIGHTS): Code {
    const chosen = i32.and(i32x4.extract_lane(i8x16.swizzle(lanes, this.firstBytes), 0), weights);
    return this.weight.set(i32.shr_u(i32.mul(chosen, SUM_BYTES_IN_TOP), 24));
  }

  /** The chosen lanes of `vector`, moved to the front. */
  packed(vector: Code): Code {
    return i8x16.swizzle(vector, v128.load(i32.and(this.weight, 0xf0), addressOf('swizzles')));
  }

  get packedBytes(): Code {
    return i32.shl(i32.and(this.weight, 0x0f), 2);
  }
}
