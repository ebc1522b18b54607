import type { Rows } from '../pool/rows.js';
import { QUERY_DISTANCE, type SlotColumns, type SortedRows, type SortedRowsKernels } from '../sorted-rows.js';
import { elementsOf, type GridAnswer, overwrite } from './answer.js';
import type { Backend, Searching } from './backend.js';
import { JavaScriptBackend } from './javascript/backend.js';
import { PairBuffer } from './pair-buffer.js';
import { chooseRadiusLimit } from './radius-limit.js';
import { SimdBackend } from './simd/backend.js';
import type { KernelModule } from './simd/module.js';
import type { Slots } from './slots.js';

export const QUERY_WORDS = 2 * (QUERY_DISTANCE + 1);

/** A grid without its checks. Each rebuild picks a back end, and the searches go to that one. */
export class CellIndex implements SortedRows {
  readonly table: Rows;
  readonly axes: 2 | 3;
  readonly rows: Int32Array;
  readonly query: Float64Array;
  readonly runs: Int32Array;
  readonly found: Int32Array;
  readonly kernels: SortedRowsKernels | undefined;
  /** The query's bytes. */
  readonly queryWords: Int32Array;
  private readonly pairBuffer = new PairBuffer();
  private readonly javascript: JavaScriptBackend;
  private readonly simd: SimdBackend | undefined;
  private current: Backend;

  constructor(
    private readonly slots: Slots,
    module: KernelModule,
  ) {
    this.table = slots.table;
    this.axes = slots.ring.axes;
    this.rows = slots.rows;
    this.query = slots.header;
    this.queryWords = new Int32Array(this.query.buffer, this.query.byteOffset, QUERY_WORDS);
    this.runs = slots.runs;
    this.found = slots.found;
    this.javascript = new JavaScriptBackend(slots, this.pairBuffer);
    this.simd = SimdBackend.over(slots, this.pairBuffer, module);
    this.kernels = this.simd?.kernels;
    this.current = this.simd ?? this.javascript;
    if (this.simd) slots.columns = slots.narrowColumns;
  }

  get count(): number {
    return this.slots.count;
  }

  get columns(): SlotColumns {
    return this.slots.columns;
  }

  get backend(): 'simd' | 'javascript' {
    return this.current === this.simd ? 'simd' : 'javascript';
  }

  get search(): Searching {
    return this.current.search;
  }

  rebuild(): void {
    const { slots, simd, javascript } = this;
    slots.count = this.table.liveCount;
    this.current = simd?.capture() ? simd : javascript;
    if (this.current === javascript) javascript.sorter.capture();
    if (slots.sources.radius) chooseRadiusLimit(this.current.sorter, this.axes);
    slots.ring.fitTo(slots.count);
    this.current.sorter.sort();
  }

  around(): number {
    return this.javascript.search.around();
  }

  along(): number {
    return this.search.along();
  }

  nearest(skippedRow: number): number {
    return this.search.nearest(skippedRow);
  }

  /** Gives `answer` the rows of the first `count` slots in `found`, and returns the count. */
  deliver(count: number, answer: GridAnswer): number {
    const { rows, found } = this;
    const first = overwrite(answer, count);
    const elements = elementsOf(answer);
    for (let index = 0; index < count; index++) elements[first + index] = rows[found[index]];
    return count;
  }

  pairsWith(other: CellIndex, mine: GridAnswer, theirs: GridAnswer): number {
    // A few searches that each test many rows are faster than the reverse.
    if (this.count >= other.count) return this.findPairs(other, theirs, mine);
    // As integers, since reading a float would box it until V8 has optimised this.
    const word = 2 * QUERY_DISTANCE;
    other.queryWords[word] = this.queryWords[word];
    other.queryWords[word + 1] = this.queryWords[word + 1];
    return other.findPairs(this, mine, theirs);
  }

  /** Without `seekers`, the pairs are among its own rows. */
  findPairs(seekers: CellIndex | undefined, seekerAnswer: GridAnswer, otherAnswer: GridAnswer): number {
    const { pairBuffer, current } = this;
    pairBuffer.begin((seekers ?? this).table, this.table, seekerAnswer, otherAnswer);
    try {
      if (!seekers) current.pairSearch.pairs();
      else if (current instanceof SimdBackend && current.reaches(seekers.current)) current.pairs(seekers.current);
      else this.javascript.pairSearch.pairsWith(seekers.slots);
      return pairBuffer.deliver();
    } finally {
      pairBuffer.end();
    }
  }
}
