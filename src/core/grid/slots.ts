import { claim } from '../arena/claim.js';
import type { Lifetime } from '../arena/lifetime.js';
import type { Rows } from '../pool/rows.js';
import { Buckets } from './buckets.js';
import { Capture, type Floats, type Places } from './capture.js';
import { PROBE_RADIUS, PROBE_X, PROBE_Y, probe } from './probe.js';
import { RadiusLimit } from './radius-limit.js';
import { bucketCountFor } from './ring.js';

// A slot's four fields lie together, so that the sort moves a row with one write. The last holds the row, as an integer.
export const SLOT_X = 0;
export const SLOT_Y = 1;
export const SLOT_RADIUS = 2;
/** Without a radius column, SIMD code keeps the row's bucket in its place. */
export const SLOT_BUCKET = SLOT_RADIUS;
export const SLOT_ROW = 3;
export const SLOT_FIELDS = 4;

// The buckets that follow the ring's.
const LARGE = 0;
/** Rows at NaN, which no search looks at. */
export const NOWHERE = 1;

/** SIMD code writes four elements at a time, and so a little past the last. */
const SPARE_ELEMENTS = 8;

const probeOfQuery = /* @__PURE__ */ new Float64Array(6);

/** The captured rows, sorted by bucket and then by row. A place in that order is a slot. The large rows come last. */
export class Slots {
  readonly lifetime: Lifetime;
  readonly capture: Capture;
  readonly buckets: Buckets;
  readonly radiusLimit: RadiusLimit;
  /** Each bucket's first slot. */
  readonly starts: Int32Array;
  readonly fields: Floats;
  /** The bucket of each captured row, during the sort. */
  readonly scratch: Int32Array;
  /** The same bytes as `fields`. */
  private readonly words: Int32Array;
  private readonly wordsPerSlot: number;

  constructor(label: string, table: Rows, places: Places, cellSize: number) {
    const allFloat32 = Object.values(places).every((column) => !column || column instanceof Float32Array);
    const floats = allFloat32 ? Float32Array : Float64Array;
    const length = table.capacity + SPARE_ELEMENTS;
    const { lifetime, views } = claim(table.arena, label, [
      [Float64Array, 1],
      [Int32Array, bucketCountFor(table.capacity) + SPARE_ELEMENTS],
      [Int32Array, length],
      [floats, SLOT_FIELDS * length],
      [Int32Array, length],
      [floats, length],
      [floats, length],
      [floats, places.radius ? length : 0],
    ]);
    const [largestSmall, starts, scratch, fields, ...captured] = views;
    this.lifetime = lifetime;
    this.capture = new Capture(table, places, ...captured);
    this.buckets = new Buckets(cellSize);
    this.radiusLimit = new RadiusLimit(this.capture, cellSize, largestSmall);
    this.starts = starts;
    this.fields = fields;
    this.scratch = scratch;
    this.wordsPerSlot = (SLOT_FIELDS * floats.BYTES_PER_ELEMENT) / Int32Array.BYTES_PER_ELEMENT;
    this.words = new Int32Array(fields.buffer, fields.byteOffset, this.wordsPerSlot * length);
  }

  /** Also the first large row's slot. */
  get smallCount(): number {
    return this.starts[this.buckets.count + LARGE];
  }

  get count(): number {
    return this.starts[this.buckets.count + NOWHERE];
  }

  rowAt(slot: number): number {
    return this.words[(slot + 1) * this.wordsPerSlot - 1];
  }

  /** Puts the probe at a slot's circle, and returns its row. */
  aimAt(slot: number): number {
    const { fields } = this;
    const at = SLOT_FIELDS * slot;
    probe[PROBE_X] = fields[at + SLOT_X];
    probe[PROBE_Y] = fields[at + SLOT_Y];
    probe[PROBE_RADIUS] = this.capture.hasRadii ? fields[at + SLOT_RADIUS] : 0;
    return this.rowAt(slot);
  }

  /** A counting sort. Each bucket is counted two places on and filled through the next, which leaves `starts` right. */
  sort(): void {
    const { starts } = this;
    const end = this.buckets.count + NOWHERE + 3;
    starts.fill(0, 0, end);
    // Counting moves the probe to each row, and the query that asked for this sort still needs it.
    probeOfQuery.set(probe);
    this.countRows();
    probe.set(probeOfQuery);
    for (let bucket = 0, total = 0; bucket < end; bucket++) {
      total += starts[bucket];
      starts[bucket] = total;
    }
    this.placeRows();
  }

  private countRows(): void {
    const { starts, scratch, buckets, capture } = this;
    const largestSmall = this.radiusLimit.largestSmall[0];
    for (let index = 0; index < capture.count; index++) {
      capture.aimAt(index);
      const radius = probe[PROBE_RADIUS];
      let bucket = radius > largestSmall ? buckets.count + LARGE : buckets.locate();
      if (Number.isNaN(probe[PROBE_X]) || Number.isNaN(probe[PROBE_Y]) || Number.isNaN(radius)) {
        bucket = buckets.count + NOWHERE;
      }
      scratch[index] = bucket;
      starts[bucket + 2]++;
    }
  }

  private placeRows(): void {
    const { starts, scratch, fields, words, wordsPerSlot } = this;
    const { rows, x, y, radii, hasRadii, count } = this.capture;
    for (let index = 0; index < count; index++) {
      const slot = starts[scratch[index] + 1]++;
      const at = SLOT_FIELDS * slot;
      fields[at + SLOT_X] = x[index];
      fields[at + SLOT_Y] = y[index];
      if (hasRadii) fields[at + SLOT_RADIUS] = radii[index];
      words[(slot + 1) * wordsPerSlot - 1] = rows[index];
    }
  }
}
