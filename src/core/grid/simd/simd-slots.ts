import { LazyModule } from '../../wasm/index.js';
import { CELL_SLACK, ROUNDER } from '../buckets.js';
import { hits } from '../hits.js';
import { PROBE_DISTANCE, probe } from '../probe.js';
import { LONGEST_TERM } from '../radius-limit.js';
import type { Slots } from '../slots.js';
import { writePackingTables } from './packing.js';
import { findBucketsCode, pairsCode, pairsWithCode } from './pairs-code.js';
import { sortCode } from './sort-code.js';
import { DOUBTFUL_SHARE, DOUBTFUL_SQUARE } from './tester-code.js';
import { addressOf, BATCH_LENGTH, FOUND, HEADER_WORDS, SEEKERS, Word } from './workspace.js';

interface Kernels {
  sort(): number;
  findBuckets(): void;
  pairsWith(firstSlot: number, endSlot: number): number;
  pairs(firstSlot: number, endSlot: number): number;
}

const kernelsModule = (hasRadii: boolean): LazyModule<Kernels> =>
  new LazyModule(() => ({
    sort: sortCode(hasRadii),
    findBuckets: findBucketsCode(),
    pairs: pairsCode(hasRadii),
    pairsWith: pairsWithCode(hasRadii),
  }));

const forPoints = /* @__PURE__ */ kernelsModule(false);
const forCircles = /* @__PURE__ */ kernelsModule(true);

/** Fewer pairs than this are copied one by one. */
const SHORT_BATCH = 128;

/** Sorts slots and finds their pairs in SIMD, with the same results as the JavaScript, in the same order. */
export class SimdSlots {
  /** This grid's copy of the start of the workspace, which anybody may overwrite between calls. */
  private readonly header = new Int32Array(HEADER_WORDS);
  private readonly headerFloats = new Float32Array(this.header.buffer);
  private readonly headerDoubles = new Float64Array(this.header.buffer);
  private readonly workspace: Int32Array;
  private readonly seekers: Int32Array;
  private readonly found: Int32Array;
  private seeksOwnRows = false;

  /** It needs 32-bit float columns in a WebAssembly memory. */
  static over(slots: Slots): SimdSlots | undefined {
    const { arena, rowStates } = slots.table;
    const { x, y, radius } = slots.places;
    const isReachable = [rowStates, x, y, radius ?? x].every((array) => array.buffer === arena.wasm?.buffer);
    if (!isReachable || !(slots.x instanceof Float32Array)) return undefined;
    const kernels = (radius ? forCircles : forPoints).exportsFor(arena.wasm);
    return kernels && new SimdSlots(slots, kernels, x.buffer);
  }

  private constructor(
    private readonly slots: Slots,
    private readonly kernels: Kernels,
    private readonly memory: ArrayBufferLike,
  ) {
    const { header, headerFloats, headerDoubles } = this;
    const { table, places, starts, rows, x, y, radii, scratch } = slots;
    const columns = { columnX: places.x, columnY: places.y, columnRadius: places.radius ?? radii };
    const arrays = { ...columns, rowStates: table.rowStates, starts, rows, x, y, radii, scratch };
    for (const [name, array] of Object.entries(arrays)) header[Word[name as keyof typeof arrays]] = array.byteOffset;
    headerFloats[Word.farthest] = slots.buckets.farthest;
    headerFloats[Word.doubtfulShare] = DOUBTFUL_SHARE;
    headerFloats[Word.doubtfulSquare] = DOUBTFUL_SQUARE;
    headerDoubles[Word.cellsPerUnit / 2] = slots.buckets.cellsPerUnit;
    headerDoubles[Word.cellSlack / 2] = CELL_SLACK;
    headerDoubles[Word.rounder / 2] = ROUNDER;
    writePackingTables(header);
    this.workspace = new Int32Array(memory, 0, HEADER_WORDS);
    this.seekers = new Int32Array(memory, SEEKERS, BATCH_LENGTH);
    this.found = new Int32Array(memory, FOUND, BATCH_LENGTH);
  }

  sort(): void {
    const { header, slots } = this;
    header[Word.firstRow] = slots.table.firstRow;
    header[Word.endRow] = slots.table.endRow;
    header[Word.bucketCount] = slots.buckets.count;
    header[Word.stride] = slots.buckets.stride;
    if (slots.places.radius) this.headerFloats[Word.largestSmallRadius] = slots.radiusLimit.largestSmall;
    this.workspace.set(header);
    slots.count = header[Word.count] = this.kernels.sort();
  }

  /** Readies `findPairs` for the grid's own rows, or returns false if JavaScript must find them. */
  startPairs(pairCells: number): boolean {
    this.header[Word.pairCells] = pairCells;
    this.seeksOwnRows = true;
    if (pairCells === 0 || !this.start(this)) return false;
    this.kernels.findBuckets();
    return true;
  }

  /** The same for the rows of `seekers`. */
  startPairsWith(seekers: SimdSlots): boolean {
    const { buckets, radiusLimit } = this.slots;
    const reach = probe[PROBE_DISTANCE] + (seekers.slots.radiusLimit.largestSmall + radiusLimit.largestSmall);
    const fitsRing = 2 * (reach * buckets.cellsPerUnit + CELL_SLACK) + 2 <= buckets.span;
    this.seeksOwnRows = false;
    return fitsRing && seekers.memory === this.memory && this.start(seekers);
  }

  /** Adds the pairs of some seekers, from `firstSlot` on, to the hits. Returns the first slot that it has not done. */
  findPairs(firstSlot: number, endSlot: number): number {
    const { seekers, found, kernels } = this;
    const nextSlot = this.seeksOwnRows ? kernels.pairs(firstSlot, endSlot) : kernels.pairsWith(firstSlot, endSlot);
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

  /** Refuses a reach whose terms could cancel each other, or overflow, in 32-bit floats. */
  private start(seekers: SimdSlots): boolean {
    const { header } = this;
    const distance = probe[PROBE_DISTANCE];
    if (!(distance >= 0 && distance <= LONGEST_TERM)) return false;
    if (!this.slots.radiusLimit.allOrdinary || !seekers.slots.radiusLimit.allOrdinary) return false;
    const hasRadii = seekers.slots.places.radius !== undefined;
    header[Word.seekerRows] = seekers.header[Word.rows];
    header[Word.seekerX] = seekers.header[Word.x];
    header[Word.seekerY] = seekers.header[Word.y];
    header[Word.seekerRadii] = hasRadii ? seekers.header[Word.radii] : addressOf('zero');
    header[Word.seekerRadiusMask] = hasRadii ? -1 : 0;
    this.headerFloats[Word.distance] = this.headerDoubles[Word.exactDistance / 2] = distance;
    this.workspace.set(header);
    return true;
  }
}
