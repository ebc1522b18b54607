import { type Code, i32, i32x4, type Local, memory, v128, when } from '../../wasm/index.js';
import { SLOT_BUCKET } from '../slots.js';
import { bytesOf, SLOT_BYTES, slotAddress, type Variables } from './variables.js';
import { BAND_COUNTERS, BAND_STARTS } from './workspace.js';

const BAND_BITS = 6;
const BANDS = 1 << BAND_BITS;

/** From here on the slots outgrow the processor's cache. */
const FEWEST_BANDED_ROWS = 100_000;

/**
 * Placing a huge table's points straight into their slots misses the cache at each one. So they go first to one of 64
 * bands of the ring, each of which is written in order, and then to their slots within the band, which fits the cache.
 */
export class BandsCode {
  /** The address of each band's next slot. One more band takes the rows at NaN. */
  readonly counters = BAND_COUNTERS;
  /** After `prepare`: whether the table is huge, and each band fits the scratch array. */
  readonly areWorthIt: Local;
  private readonly shift: Local;

  /** `bucketStarts` is the address of each bucket's first slot. */
  constructor(
    private readonly variables: Variables,
    private readonly bucketStarts: Local,
  ) {
    this.areWorthIt = variables.integer(i32.le_s(FEWEST_BANDED_ROWS, variables.argument('count')));
    this.shift = variables.integer(i32.sub(i32.ctz(variables.argument('bucketCount')), BAND_BITS));
  }

  get prepare(): Code {
    const { variables, areWorthIt } = this;
    const [start, lastStart] = variables.integers(2);
    const scratchBytes = bytesOf(variables.argument('count'));
    const findStarts = variables.forOffsets(4 * (BANDS + 1), 4, (band) => [
      start.set(i32.load(i32.add(this.bucketStarts, i32.shl(band, this.shift)))),
      i32.store(band, start, BAND_STARTS),
      i32.store(band, start, BAND_COUNTERS),
      when(i32.gt_s(i32.mul(i32.sub(start, lastStart), SLOT_BYTES), scratchBytes), areWorthIt.set(0)),
      lastStart.set(start),
    ]);
    return when(areWorthIt, findStarts);
  }

  of(bucket: Code): Code {
    return i32.shr_u(bucket, this.shift);
  }

  /** Moves each band to the scratch array, and goes through its rows. */
  forEachRow(visit: (bucket: Code, row: Code) => Code): Code {
    const { variables } = this;
    const scratch = variables.argument('scratch');
    const [start, bytes] = variables.integers(2);
    const row = variables.vector();
    return variables.forOffsets(4 * BANDS, 4, (band) => [
      start.set(slotAddress(variables, i32.load(band, BAND_STARTS))),
      bytes.set(i32.sub(slotAddress(variables, i32.load(band, BAND_STARTS + 4)), start)),
      memory.copy(scratch, start, bytes),
      variables.forOffsets(bytes, SLOT_BYTES, (offset) => [
        row.set(v128.load(i32.add(scratch, offset))),
        visit(i32x4.extract_lane(row, SLOT_BUCKET), row),
      ]),
    ]);
  }
}
