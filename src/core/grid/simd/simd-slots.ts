import { LazyModule } from '../../wasm/index.js';
import { FARTHEST_CELL } from '../buckets.js';
import { hits } from '../hits.js';
import { PROBE_DISTANCE, probe } from '../probe.js';
import type { Slots } from '../slots.js';
import { TO_INTEGER } from './buckets-code.js';
import { findBucketsCode, pairsCode } from './pairs-code.js';
import { sortCode } from './sort-code.js';
import { BATCH_LENGTH, FOUND, HEADER_WORDS, SEEKERS, Word, writePackingTables } from './workspace.js';

interface Kernels {
  sort(): number;
  findBuckets(count: number): void;
  pairs(firstSlot: number, endSlot: number): number;
}

const kernelsModule = (hasRadii: boolean): LazyModule<Kernels> =>
  new LazyModule(() => ({ sort: sortCode(hasRadii), findBuckets: findBucketsCode(), pairs: pairsCode(hasRadii) }));

const forPoints = /* @__PURE__ */ kernelsModule(false);
const forCircles = /* @__PURE__ */ kernelsModule(true);

/** Its square still fits a 32-bit float. */
const LONGEST_REACH = 1e18;
/** Fewer pairs than this are copied one by one. */
const SHORT_BATCH = 128;

/** Sorts slots and finds their pairs in SIMD, with the same results as the JavaScript, in the same order. */
export class SimdSlots {
  /** This grid's copy of the start of the workspace, which anybody may overwrite between calls. */
  private readonly header = new Int32Array(HEADER_WORDS);
  private readonly headerFloats = new Float32Array(this.header.buffer);
  private readonly workspace: Int32Array;
  private readonly seekers: Int32Array;
  private readonly found: Int32Array;

  /** It needs 32-bit float columns in a WebAssembly memory. */
  static over(slots: Slots): SimdSlots | undefined {
    const { arena, rowStates } = slots.table;
    const { x, y, radius } = slots.places;
    const isReachable = [rowStates, x, y, radius ?? x].every((array) => array.buffer === arena.wasm?.buffer);
    if (!isReachable || !(slots.x instanceof Float32Array)) return undefined;
    const kernels = (radius ? forCircles : forPoints).exportsFor(arena.wasm);
    return kernels && new SimdSlots(slots, kernels);
  }

  private constructor(
    private readonly slots: Slots,
    private readonly kernels: Kernels,
  ) {
    const { header } = this;
    const { table, places, starts, rows, x, y, radii, scratch } = slots;
    const columns = { columnX: places.x, columnY: places.y, columnRadius: places.radius ?? radii };
    const arrays = { ...columns, rowStates: table.rowStates, starts, rows, x, y, radii, scratch };
    for (const [name, array] of Object.entries(arrays)) header[Word[name as keyof typeof arrays]] = array.byteOffset;
    const doubles = new Float64Array(header.buffer);
    doubles[Word.cellsPerUnit / 2] = slots.buckets.cellsPerUnit;
    doubles[Word.farthestCell / 2] = FARTHEST_CELL;
    doubles[Word.toInteger / 2] = TO_INTEGER;
    writePackingTables(header.buffer);
    this.workspace = new Int32Array(rows.buffer, 0, HEADER_WORDS);
    this.seekers = new Int32Array(rows.buffer, SEEKERS, BATCH_LENGTH);
    this.found = new Int32Array(rows.buffer, FOUND, BATCH_LENGTH);
  }

  sort(): void {
    const { header, slots } = this;
    header[Word.firstRow] = slots.table.firstRow;
    header[Word.endRow] = slots.table.endRow;
    header[Word.bucketCount] = slots.buckets.count;
    header[Word.stride] = slots.buckets.stride;
    if (slots.places.radius) this.headerFloats[Word.largestSmallRadius] = slots.radiusLimit.largestSmall;
    this.workspace.set(header);
    slots.count = this.kernels.sort();
  }

  /** Readies `findPairs`. Returns false where 32-bit floats could overflow, or cancel each other. */
  startPairs(pairCells: number): boolean {
    const { radiusLimit, smallCount } = this.slots;
    const distance = probe[PROBE_DISTANCE];
    const isSafe = distance >= 0 && !radiusLimit.anyNegative && distance + 2 * radiusLimit.largestSmall < LONGEST_REACH;
    if (!isSafe || pairCells === 0) return false;
    this.header[Word.pairCells] = pairCells;
    this.headerFloats[Word.distance] = distance;
    this.workspace.set(this.header);
    this.kernels.findBuckets(smallCount);
    return true;
  }

  /** Adds the pairs of some small rows, from `firstSlot` on, to the hits. Returns the first slot that it has not done. */
  findPairs(firstSlot: number): number {
    const { seekers, found } = this;
    const nextSlot = this.kernels.pairs(firstSlot, this.slots.smallCount);
    const count = this.workspace[Word.pairCount];
    hits.makeRoom(BATCH_LENGTH);
    const allSeekers = hits.seekers.rows;
    const allFound = hits.found.rows;
    const from = hits.count;
    if (count < SHORT_BATCH) {
      for (let index = 0; index < count; index++) {
        allSeekers[from + index] = seekers[index];
        allFound[from + index] = found[index];
      }
    } else {
      allSeekers.set(seekers, from);
      allFound.set(found, from);
    }
    hits.count += count;
    return nextSlot;
  }
}
