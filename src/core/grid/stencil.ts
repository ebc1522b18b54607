import { NONE } from '../numbers.js';
import { ROUNDER } from './buckets.js';
import type { Capture } from './capture.js';
import { hits } from './hits.js';
import { PROBE_DISTANCE, PROBE_RADIUS, PROBE_X, PROBE_Y, probe } from './probe.js';
import { Ring } from './ring.js';
import { SLOT_FIELDS, SLOT_RADIUS, SLOT_X, SLOT_Y, type Slots } from './slots.js';

export const STENCIL_BUCKETS = 8192;
export const STENCIL_LINKS = 6144;

/** A row takes about nine links. */
export const MOST_PAINTED_ROWS = 600;

/** A cell's side over the largest usual reach. Smaller cells stop more rows, and take longer to paint. */
export const CELL_SHARE = 0.75;

/** Up to this cell, 32-bit floats find a position to well within `STENCIL_SLACK` of a cell. */
export const FARTHEST_CELL = 2 ** 16;
export const STENCIL_SLACK = 2 ** -6;

/** It streams this many rows between two looks at the room in the caller's lists. */
const ROWS_PER_BATCH = 256;

let ring: Ring | undefined;

export const stencilRing = (): Ring => (ring ??= new Ring().resize(STENCIL_BUCKETS));

/**
 * Pairs a few rows with very many, which then need no sort. Each of the few is painted into every cell that it can reach,
 * so each of the many looks at one cell, and most find it empty.
 */
class Stencil {
  private readonly ring = stencilRing();
  /** Each bucket's first link. */
  private readonly heads = new Int16Array(STENCIL_BUCKETS);
  /** For each link, a slot and the next link of the chain, or `NONE`. */
  private readonly slots = new Int16Array(STENCIL_LINKS);
  private readonly nextLinks = new Int16Array(STENCIL_LINKS);
  private cellsPerUnit = 0.5;

  /** Readies it for `many`, which has no large rows. Fails if the rows of `few` lie too far out, or cover too many cells. */
  paint(few: Slots, many: Slots): boolean {
    const { ring, heads, slots, nextLinks } = this;
    const { fields } = few;
    const { hasRadii } = few.capture;
    const distance = probe[PROBE_DISTANCE];
    const theirRadius = many.radiusLimit.largestSmall[0];
    const cellsPerUnit = Math.fround(1 / (CELL_SHARE * (distance + (few.radiusLimit.largestSmall[0] + theirRadius))));
    if (!(cellsPerUnit > 0)) return false;
    this.cellsPerUnit = cellsPerUnit;
    heads.fill(NONE);
    let link = 0;
    for (let slot = few.count - 1; slot >= 0; slot--) {
      const reach = distance + ((hasRadii ? fields[SLOT_FIELDS * slot + SLOT_RADIUS] : 0) + theirRadius);
      if (reach < 0) continue;
      const cells = reach * cellsPerUnit + STENCIL_SLACK;
      const x = fields[SLOT_FIELDS * slot + SLOT_X] * cellsPerUnit;
      const y = fields[SLOT_FIELDS * slot + SLOT_Y] * cellsPerUnit;
      if (!(Math.abs(x) + Math.abs(y) < FARTHEST_CELL && 2 * cells + 2 <= ring.span)) return false;
      const left = (x - cells + ROUNDER) | 0;
      const top = (y - cells + ROUNDER) | 0;
      const width = ((x + cells + ROUNDER) | 0) - left + 1;
      const height = ((y + cells + ROUNDER) | 0) - top + 1;
      if (link + width * height > STENCIL_LINKS) return false;
      for (let down = 0; down < height; down++) {
        for (let right = 0; right < width; right++) {
          const bucket = ring.beside(0, left + right, top + down);
          slots[link] = slot;
          nextLinks[link] = heads[bucket];
          heads[bucket] = link++;
        }
      }
    }
    return true;
  }

  /** Adds to `hits` the pairs of some captured rows, by row and then by the painted one's slot. Returns where it stopped. */
  stream(from: number, many: Capture, few: Slots): number {
    const to = Math.min(from + ROWS_PER_BATCH, many.count);
    const { ring, heads, slots, nextLinks, cellsPerUnit } = this;
    const distance = probe[PROBE_DISTANCE];
    for (let index = from; index < to; index++) {
      const x = many.x[index];
      const y = many.y[index];
      const bucket = ring.beside(0, (x * cellsPerUnit + ROUNDER) | 0, (y * cellsPerUnit + ROUNDER) | 0);
      for (let link = heads[bucket]; link !== NONE; link = nextLinks[link]) {
        const row = few.aimAt(slots[link]);
        const dx = probe[PROBE_X] - x;
        const dy = probe[PROBE_Y] - y;
        const reach = distance + (probe[PROBE_RADIUS] + (many.hasRadii ? many.radii[index] : 0));
        if (reach >= 0 && dx * dx + dy * dy <= reach * reach) hits.add(many.rows[index], row);
      }
    }
    return to;
  }
}

let stencil: Stencil | undefined;

/** Shared by all queries, which never nest. */
export const heapStencil = (): Stencil => (stencil ??= new Stencil());
