import type { SortedRowsKernels } from '../../sorted-rows.js';
import type { TypedArray } from '../../typed-arrays.js';
import type { Backend, Searching, Sorting } from '../backend.js';
import { BLOCK_LENGTH, type PairBuffer } from '../pair-buffer.js';
import type { Slots } from '../slots.js';
import type { KernelModule } from './module.js';

/** The exports of assembly/grid/index.ts. */
interface Kernels extends Searching, SortedRowsKernels {
  listLiveRows(firstRow: number, endRow: number, liveCount: number): void;
  gather(column: number, bytes: number, kind: number, list: number, count: number, target: number): number;
  survey(count: number, cells: number): number;
  sort(count: number, bucketCount: number, strideY: number, strideZ: number, span: number, mostCells: number): void;
  beginPairs(areOwn: number, count: number, rows: number, xs: number, ys: number, zs: number, radii: number): void;
  nextBlock(): number;
}

/** The start of an array type's name, for each kind that `gather` tells apart. */
const COLUMN_KINDS = ['Float32', 'Int'];

// Where assembly/grid/batch.ts gathers pairs, in the memory's workspace.
const SEEKERS_AT = 0;
const OTHERS_AT = 30_720;

/** One of the table's columns, and the address of its sorted copy. */
interface Gathering {
  readonly column: number;
  readonly bytes: number;
  readonly kind: number;
  readonly target: number;
}

const addressOf = (array: TypedArray | undefined): number => array?.byteOffset ?? 0;

function addressesOf({ table, header, starts, rows, narrowColumns, runs, keys, found }: Slots) {
  const { x, y, z, radius } = narrowColumns;
  const arrays = {
    rowStates: table.rowStates,
    query: header,
    starts,
    rows,
    xs: x,
    ys: y,
    zs: z,
    radii: radius,
    runs,
    keys,
    found,
  };
  const entries = Object.entries(arrays).map(([name, array]) => [name, addressOf(array)]);
  return Object.fromEntries(entries) as Record<keyof typeof arrays, number>;
}

/** Runs a grid in WebAssembly. It passes only integers, so that even code which V8 has not optimised makes no garbage. */
export class SimdBackend implements Backend, Sorting {
  readonly sorter: Sorting = this;
  readonly search: Searching;
  readonly pairSearch = this;
  private readonly seekerBlock: Int32Array;
  private readonly otherBlock: Int32Array;
  private readonly gatherings: Gathering[] = [];

  /** `undefined` unless the table's columns lie in a WebAssembly memory, and the engine takes the module. */
  static over(slots: Slots, pairs: PairBuffer, module: KernelModule): SimdBackend | undefined {
    const { table, sources, ring } = slots;
    const memory = table.arena.internals.wasm;
    const arrays = [table.rowStates, ...Object.values(sources)];
    if (!memory || arrays.some((array) => array && array.buffer !== memory.buffer)) return undefined;
    const addresses = addressesOf(slots);
    // Each file of assembly/grid imports under its own name.
    const kernels = module.instantiate({
      env: { memory },
      slots: addresses,
      ring: { cellsPerUnit: ring.cellsPerUnit, farthest: ring.farthest },
      sort: { cellSize: ring.cellSize },
    });
    return kernels && new SimdBackend(slots, pairs, kernels as unknown as Kernels, addresses, memory.buffer);
  }

  private constructor(
    private readonly slots: Slots,
    private readonly pairBuffer: PairBuffer,
    readonly kernels: Kernels,
    private readonly addresses: ReturnType<typeof addressesOf>,
    private readonly buffer: ArrayBuffer,
  ) {
    this.search = kernels;
    this.seekerBlock = new Int32Array(buffer, SEEKERS_AT, BLOCK_LENGTH);
    this.otherBlock = new Int32Array(buffer, OTHERS_AT, BLOCK_LENGTH);
    for (const name of ['x', 'y', 'z', 'radius'] as const) {
      const source = slots.sources[name];
      if (!source) continue;
      const kind = COLUMN_KINDS.findIndex((start) => source[Symbol.toStringTag].startsWith(start));
      const target = addressOf(slots.narrowColumns[name]);
      this.gatherings.push({ column: source.byteOffset, bytes: source.BYTES_PER_ELEMENT, kind, target });
    }
  }

  capture(): boolean {
    const { slots } = this;
    const { firstRow, endRow } = slots.table;
    slots.columns = slots.narrowColumns;
    this.kernels.listLiveRows(firstRow, endRow, slots.count);
    return this.gather(this.addresses.found);
  }

  survey(cells: number): number {
    return this.kernels.survey(this.slots.count, cells);
  }

  sort(): void {
    const { count, ring } = this.slots;
    this.kernels.sort(count, ring.bucketCount, ring.strideY, ring.strideZ, ring.span, ring.mostCells);
    this.gather(this.addresses.rows);
  }

  /** Whether its kernels can read another grid's slots. */
  reaches(other: Backend): other is SimdBackend {
    return other instanceof SimdBackend && other.buffer === this.buffer;
  }

  /** Without `seekers`, the pairs are among its own rows. */
  pairs(seekers?: SimdBackend): void {
    const { slots, addresses } = seekers ?? this;
    const { rows, xs, ys, zs, radii } = addresses;
    this.kernels.beginPairs(seekers ? 0 : 1, slots.count, rows, xs, ys, zs, radii);
    for (let count = BLOCK_LENGTH; count === BLOCK_LENGTH; ) {
      count = this.kernels.nextBlock();
      this.pairBuffer.addBlock(this.seekerBlock, this.otherBlock, count);
    }
  }

  /** Copies the values of the rows that are listed at an address. */
  private gather(list: number): boolean {
    const { gatherings, kernels, slots } = this;
    for (let index = 0; index < gatherings.length; index++) {
      const { column, bytes, kind, target } = gatherings[index];
      if (!kernels.gather(column, bytes, kind, list, slots.count, target)) return false;
    }
    return true;
  }
}
