import { claim } from '../arena/claim.js';
import type { Lifetime } from '../arena/lifetime.js';
import type { Rows } from '../pool/rows.js';
import type { SlotColumns } from '../sorted-rows.js';
import type { TypedArray } from '../typed-arrays.js';
import { bucketCountFor, Ring } from './ring.js';

/** The table's columns that a grid reads. */
export interface Sources {
  readonly x: TypedArray;
  readonly y: TypedArray;
  readonly z: TypedArray | undefined;
  readonly radius: TypedArray | undefined;
}

// The buckets that follow the ring's.
/** Rows whose radius is far above the rest. Every search tests them, so that none must reach as far as they do. */
export const LARGE = 0;
/** Rows at Infinity or NaN. Only a search of infinite reach tests them. */
export const NOT_FINITE = 1;

/** The header's last float, after the query. It is finite, at least 0, and no radius in the ring is larger. */
export const LARGEST_SMALL_RADIUS = 7;
export const HEADER_FLOATS = 8;

/** SIMD code reads and writes four elements at a time, and so a little past the last. */
const SPARE_ELEMENTS = 8;

const asFloat32 = ({ buffer, byteOffset, length }: TypedArray): Float32Array =>
  new Float32Array(buffer, byteOffset, length);

/** A grid's memory: its table's live rows, sorted by bucket and then by row. Both back ends work on it. */
export class Slots {
  readonly lifetime: Lifetime;
  readonly ring: Ring;
  count = 0;
  /** The query, then `LARGEST_SMALL_RADIUS`. Floats travel here, because V8 boxes those that pass between functions. */
  readonly header: Float64Array;
  /** Each bucket's first slot. */
  readonly starts: Int32Array;
  readonly rows: Int32Array;
  /** Of a type that holds every value of the sources. JavaScript sorts into these. */
  readonly wideColumns: SlotColumns;
  /** The same memory as 32-bit floats. SIMD code sorts into these. */
  readonly narrowColumns: SlotColumns;
  /** Whichever of the two the last rebuild filled. */
  columns: SlotColumns;
  /** The runs of a search. During a rebuild, each live row's bucket. */
  readonly runs: Int32Array;
  /** The slots that a search has found. During a rebuild, the live rows. */
  readonly found: Int32Array;
  /** By slot, what `along` and `nearest` order their rows by. */
  readonly keys: Float64Array;

  constructor(
    label: string,
    readonly table: Rows,
    readonly sources: Sources,
    cellSize: number,
  ) {
    const allFloat32 = Object.values(sources).every((column) => !column || column instanceof Float32Array);
    const floats = allFloat32 ? Float32Array : Float64Array;
    const length = table.capacity + SPARE_ELEMENTS;
    // Saved games depend on these types and lengths: bytes with raw allocations load only where everything lies as it did.
    const { lifetime, views } = claim(table.arena, label, [
      [Float64Array, HEADER_FLOATS],
      [Int32Array, bucketCountFor(table.capacity) + SPARE_ELEMENTS],
      [Int32Array, length],
      [floats, 4 * length],
      [Int32Array, length],
      [floats, length],
      [floats, length],
      [floats, sources.radius ? length : 0],
      ...(sources.z ? [[floats, length] as const] : []),
    ]);
    const [header, starts, runs, work, rows, x, y, radii, z] = views;
    const radius = sources.radius && radii;
    this.lifetime = lifetime;
    this.ring = new Ring(z ? 3 : 2, cellSize);
    this.header = header.fill(0);
    this.starts = starts;
    this.rows = rows;
    this.columns = this.wideColumns = { x, y, z, radius };
    this.narrowColumns = {
      x: asFloat32(x),
      y: asFloat32(y),
      z: z && asFloat32(z),
      radius: radius && asFloat32(radius),
    };
    this.runs = runs;
    this.keys = new Float64Array(work.buffer, work.byteOffset, length);
    this.found = new Int32Array(work.buffer, work.byteOffset + this.keys.byteLength, 2 * length);
  }

  /** The first slot of `LARGE` or `NOT_FINITE`. */
  startOf(kind: number): number {
    return this.starts[this.ring.bucketCount + kind];
  }
}
