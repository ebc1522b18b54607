import { LazyModule } from '../../wasm/index.js';
import { ROUNDER } from '../buckets.js';
import { hits } from '../hits.js';
import { probe } from '../probe.js';
import type { Surveyor } from '../radius-limit.js';
import { blocksOf } from '../row-buffer.js';
import type { Slots } from '../slots.js';
import { stencilRing } from '../stencil.js';
import { captureCode, surveyCode } from './capture-code.js';
import { writePackingTables } from './packing.js';
import { paintCode } from './paint-code.js';
import { seekAfterCode, seekAroundCode } from './pairs-code.js';
import { nearestCode, withinCode } from './point-code.js';
import { pairCellsCode } from './runs-code.js';
import { sortCode } from './sort-code.js';
import { STENCIL_ROUNDER, streamCode } from './stream-code.js';
import { LONGEST_TERM } from './tester-code.js';
import { addressOf, BATCH_LENGTH, FOUND, HEADER_WORDS, SEEKERS, Word } from './workspace.js';

interface Kernels {
  capture(firstRow: number, endRow: number, liveCount: number, isNumbered: number): number;
  survey(cells: number): number;
  sort(): void;
  within(): number;
  nearest(): number;
  pairCells(): number;
  seekAfter(slot: number, pairCells: number, widestGroup: number): number;
  seekAroundPoints(slot: number, end: number, seekers: number, areOwn: number): number;
  seekAroundCircles(slot: number, end: number, seekers: number, areOwn: number): number;
  paint(theirLargestRadius: number): number;
  streamPastPoints(index: number, paintedSlots: number): number;
  streamPastCircles(index: number, paintedSlots: number): number;
}

const kernelsModule = (hasRadii: boolean): LazyModule<Kernels> =>
  new LazyModule(() => ({
    capture: captureCode(hasRadii),
    survey: surveyCode(),
    sort: sortCode(hasRadii),
    within: withinCode(hasRadii),
    nearest: nearestCode(hasRadii),
    pairCells: pairCellsCode(),
    seekAfter: seekAfterCode(hasRadii),
    seekAroundPoints: seekAroundCode(hasRadii, false),
    seekAroundCircles: seekAroundCode(hasRadii, true),
    paint: paintCode(hasRadii),
    streamPastPoints: streamCode(hasRadii, false),
    streamPastCircles: streamCode(hasRadii, true),
  }));

const forPoints = /* @__PURE__ */ kernelsModule(false);
const forCircles = /* @__PURE__ */ kernelsModule(true);

/** Does a grid's work in WebAssembly, with the same results as the JavaScript, in the same order. It reads no float. */
export class SimdSearch implements Surveyor {
  /** This grid's copy of the start of the workspace, which anybody may overwrite between calls. */
  private readonly header = new Int32Array(HEADER_WORDS);
  private readonly workspace: Int32Array;
  private readonly probe: Float64Array;
  private readonly seekers: Int32Array[];
  private readonly found: Int32Array[];
  /** 1 if a radius is negative, or too long for 32-bit floats. */
  private hasOddRadius = 0;
  /** This many of the capture's `rows` count up from 0. */
  private numberedRows = 0;

  /** It needs 32-bit float columns in a WebAssembly memory. */
  static over(slots: Slots): SimdSearch | undefined {
    const { table, places, hasRadii } = slots.capture;
    const { arena, rowStates } = table;
    const { x, y, radius = x } = places;
    const isReachable = [rowStates, x, y, radius].every((array) => array.buffer === arena.internals.wasm?.buffer);
    if (!isReachable || !(slots.fields instanceof Float32Array)) return undefined;
    const kernels = (hasRadii ? forCircles : forPoints).exportsFor(arena.internals.wasm);
    return kernels && new SimdSearch(slots, kernels, x.buffer);
  }

  private constructor(
    private readonly slots: Slots,
    private readonly kernels: Kernels,
    private readonly memory: ArrayBufferLike,
  ) {
    const { header } = this;
    const { capture, buckets, radiusLimit, starts, fields, scratch } = slots;
    const { table, places, rows, x, y, radii } = capture;
    const columns = {
      rowStates: table.rowStates,
      columnX: places.x,
      columnY: places.y,
      columnRadius: places.radius ?? x,
    };
    const arrays = { ...columns, rows, x, y, radii, starts, fields, scratch, largestSmall: radiusLimit.largestSmall };
    for (const [name, array] of Object.entries(arrays)) header[Word[name as keyof typeof arrays]] = array.byteOffset;
    const floats = new Float32Array(header.buffer);
    floats[Word.cellSize] = radiusLimit.cellSize;
    floats[Word.farthest] = buckets.farthest;
    floats[Word.longestTerm] = LONGEST_TERM;
    floats[Word.stencilRounder] = STENCIL_ROUNDER;
    const doubles = new Float64Array(header.buffer);
    doubles[Word.cellsPerUnit / 2] = buckets.cellsPerUnit;
    doubles[Word.rounder / 2] = ROUNDER;
    header[Word.stencilStride] = stencilRing().stride;
    header[Word.stencilSpan] = stencilRing().span;
    writePackingTables(header);
    this.workspace = new Int32Array(memory, 0, SEEKERS / 4);
    this.probe = new Float64Array(memory, addressOf('probeX'), probe.length);
    this.seekers = blocksOf(new Int32Array(memory, SEEKERS, BATCH_LENGTH));
    this.found = blocksOf(new Int32Array(memory, FOUND, BATCH_LENGTH));
  }

  capture(): void {
    const { capture } = this.slots;
    const { firstRow, endRow, liveCount } = capture.table;
    const isFromZero = firstRow === 0 && liveCount === endRow;
    const isNumbered = isFromZero && endRow <= this.numberedRows;
    capture.count = this.ready().capture(firstRow, endRow, liveCount, +isNumbered);
    if (!isNumbered) this.numberedRows = isFromZero ? endRow : 0;
  }

  survey(cells: number): number {
    const largeCount = this.ready().survey(cells);
    this.hasOddRadius = this.workspace[Word.hasOddRadius];
    return largeCount;
  }

  sort(): void {
    this.ready().sort();
  }

  /** Fails, and adds no hit, if JavaScript must do it. */
  within(): boolean {
    return this.collect(this.ready().within()) !== 0;
  }

  nearest(): number {
    return this.ready().nearest();
  }

  pairCells(): number {
    return this.ready().pairCells();
  }

  reaches(other: SimdSearch | undefined): boolean {
    return other?.memory === this.memory;
  }

  /** Paints its rows into a stencil for those of `many`. That lies in the workspace, and so lasts for one query. */
  paint(many: SimdSearch): boolean {
    return this.ready().paint(many.header[Word.largestSmall]) !== 0;
  }

  // Each of the rest adds the pairs of some seekers to the hits, and returns the first seeker that it has not done.

  seekAfter(slot: number, pairCells: number, widestGroup: number): number {
    this.workspace[Word.hasOddRadius] = this.hasOddRadius;
    return this.collect(this.ready().seekAfter(slot, pairCells, widestGroup));
  }

  /** For the slots of `seekers`, which `areOwn` if they are its own large rows. */
  seekAround(slot: number, seekers: SimdSearch, areOwn: boolean): number {
    const { slots, header } = seekers;
    this.workspace[Word.hasOddRadius] = this.hasOddRadius | seekers.hasOddRadius;
    const kernels = this.ready();
    const seek = slots.capture.hasRadii ? kernels.seekAroundCircles : kernels.seekAroundPoints;
    return this.collect(seek(slot, slots.count, header[Word.fields], +areOwn));
  }

  /** Through the stencil of `painted`. */
  stream(index: number, painted: SimdSearch): number {
    const kernels = this.ready();
    const stream = painted.slots.capture.hasRadii ? kernels.streamPastCircles : kernels.streamPastPoints;
    return this.collect(stream(index, painted.header[Word.fields]));
  }

  /** Puts the arguments in the workspace. */
  private ready(): Kernels {
    const { header } = this;
    const { capture, buckets } = this.slots;
    header[Word.count] = capture.count;
    header[Word.bucketCount] = buckets.count;
    header[Word.stride] = buckets.stride;
    header[Word.span] = buckets.span;
    this.workspace.set(header);
    this.probe.set(probe);
    return this.kernels;
  }

  /** Moves the batch to the hits, and passes on a kernel's result. */
  private collect(result: number): number {
    hits.addBlocks(this.seekers, this.found, this.workspace[Word.pairCount]);
    return result;
  }
}
