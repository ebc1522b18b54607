import type { GridAnswer } from './answer.js';
import { hits } from './hits.js';
import { PROBE_RADIUS, probe } from './probe.js';
import { bucketCountFor } from './ring.js';
import { ScalarSearch } from './scalar-search.js';
import { SimdSearch } from './simd/simd-search.js';
import type { Slots } from './slots.js';
import { heapStencil, MOST_PAINTED_ROWS } from './stencil.js';

// A table with this many rows, and this many for each row of the other, goes through a stencil.
const FEWEST_STREAMED_ROWS = 256;
const STREAMED_PER_PAINTED_ROW = 16;

/**
 * The queries of one grid, which take their position and distance from `probe`. SIMD code does what it can, and stops at
 * a seeker with too many neighbours for its batch. JavaScript does that one, and hands back.
 */
export class Search {
  readonly simd: SimdSearch | undefined;
  private readonly scalar: ScalarSearch;
  private isSorted = false;

  constructor(readonly slots: Slots) {
    this.scalar = new ScalarSearch(slots);
    this.simd = SimdSearch.over(slots);
  }

  /** The sort waits for a query that needs it. */
  rebuild(): void {
    const { simd } = this;
    const { capture, buckets, radiusLimit } = this.slots;
    if (simd) simd.capture();
    else capture.take();
    if (capture.hasRadii) radiusLimit.update(simd ?? radiusLimit);
    buckets.resize(bucketCountFor(capture.count));
    this.isSorted = false;
  }

  within(rows: GridAnswer): number {
    const { capture, smallCount } = this.sorted();
    probe[PROBE_RADIUS] = 0;
    hits.clear();
    if (!this.simd?.within()) this.scalar.seekAround(0, smallCount);
    hits.dropKilled(capture.table, undefined);
    return hits.deliverRows(rows);
  }

  nearest(): number {
    this.sorted();
    probe[PROBE_RADIUS] = 0;
    return (this.simd ?? this.scalar).nearest();
  }

  pairs(first: GridAnswer, second: GridAnswer): number {
    const { scalar, simd } = this;
    const { buckets, smallCount } = this.sorted();
    const pairCells = (simd ?? scalar.runs).pairCells();
    const boxSide = 2 * pairCells + 1;
    const widestGroup = buckets.widestBox(boxSide) - boxSide;
    hits.clear();
    for (let slot = 0; slot < smallCount; this.settle(this, first, second)) {
      const next = simd ? simd.seekAfter(slot, pairCells, widestGroup) : slot;
      slot = next > slot ? next : scalar.seekAfter(slot, pairCells, widestGroup);
    }
    this.seekAroundEach(this, true, first, second);
    return hits.deliverPairs(first, second);
  }

  /** The way is chosen by the captured rows and the distance alone, so that the order does not depend on earlier queries. */
  pairsWith(other: Search, mine: GridAnswer, theirs: GridAnswer): number {
    if (this.slots.capture.count > other.slots.capture.count) return other.pairsWith(this, theirs, mine);
    hits.clear();
    if (this.paintAndStream(other, theirs, mine)) return hits.deliverPairs(theirs, mine);
    // A few searches that each test many rows are faster than the reverse.
    other.seekAroundEach(this, false, mine, theirs);
    return hits.deliverPairs(mine, theirs);
  }

  /** Pairs its rows with those of `many` through a stencil. Fails, and finds nothing, if that does not suit them. */
  private paintAndStream(many: Search, seekerRows: GridAnswer, foundRows: GridAnswer): boolean {
    const { capture, radiusLimit } = many.slots;
    const fewCount = this.slots.capture.count;
    const isLopsided = capture.count >= Math.max(FEWEST_STREAMED_ROWS, STREAMED_PER_PAINTED_ROW * fewCount);
    if (!isLopsided || fewCount > MOST_PAINTED_ROWS || radiusLimit.largeCount > 0) return false;
    this.sorted();
    const { simd, slots } = this;
    const theirSimd = simd?.reaches(many.simd) ? many.simd : undefined;
    if (!(simd && theirSimd ? simd.paint(theirSimd) : heapStencil().paint(slots, many.slots))) return false;
    for (let index = 0; index < capture.count; this.settle(many, seekerRows, foundRows)) {
      index = simd && theirSimd ? theirSimd.stream(index, simd) : heapStencil().stream(index, capture, slots);
    }
    return true;
  }

  /** Finds its rows around each row of another grid, or around each of its own large rows. */
  private seekAroundEach(seekers: Search, areOwn: boolean, seekerRows: GridAnswer, foundRows: GridAnswer): void {
    const { smallCount } = this.sorted();
    const theirs = seekers.sorted();
    const { simd } = this;
    const theirSimd = simd?.reaches(seekers.simd) ? seekers.simd : undefined;
    for (let slot = areOwn ? smallCount : 0; slot < theirs.count; this.settle(seekers, seekerRows, foundRows)) {
      const next = simd && theirSimd ? simd.seekAround(slot, theirSimd, areOwn) : slot;
      if (next === slot) this.scalar.seekAround(theirs.aimAt(slot), areOwn ? slot + 1 : smallCount);
      slot = Math.max(next, slot + 1);
    }
  }

  /** Follows each batch of pairs. */
  private settle(seekers: Search, seekerRows: GridAnswer, foundRows: GridAnswer): void {
    hits.dropKilled(this.slots.capture.table, seekers.slots.capture.table);
    hits.requireRoomIn(seekerRows, foundRows);
  }

  private sorted(): Slots {
    if (!this.isSorted) (this.simd ?? this.slots).sort();
    this.isSorted = true;
    return this.slots;
  }
}
