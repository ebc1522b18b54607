import { pinned } from '../pinned.js';

/** As in `Ring`. */
interface Strides {
  readonly strideY: number;
  readonly strideZ: number;
  readonly span: number;
}

// Shares of a ring whose multiples spread most evenly: the golden section, and for two strides, the plastic ratio's.
const GOLDEN_SECTION = 0.6180339887;
const PLASTIC_Y = 0.7548776662;
const PLASTIC_Z = 0.569840291;

const STRIDES_TRIED = 8;

/** By axes and size. A table whose count hovers at the edge between two sizes would otherwise search in every tick. */
const known = /* @__PURE__ */ new Map<number, Strides>();

/** Grows a square or cube until two of its lines of cells would overlap in the ring. */
function spanOf(bucketCount: number, strideY: number, strideZ: number): number {
  const gap = (y: number, z: number): number => {
    const offset = (Math.imul(y, strideY) + Math.imul(z, strideZ)) & (bucketCount - 1);
    return Math.min(offset, bucketCount - offset);
  };
  let leastGap = bucketCount;
  for (let side = 1; ; side++) {
    leastGap = Math.min(leastGap, gap(side, 0));
    for (let other = -side; strideZ !== 0 && other <= side; other++) {
      leastGap = Math.min(leastGap, gap(side, other), gap(other, side));
    }
    if (leastGap <= side) return side;
  }
}

function bestStrides(axes: 2 | 3, bucketCount: number): Strides {
  const oddNear = (share: number): number[] =>
    Array.from({ length: STRIDES_TRIED }, (_, index) => ((bucketCount * share) | 1) + 2 * index - STRIDES_TRIED);
  let best: Strides = { strideY: 0, strideZ: 0, span: 0 };
  for (const strideY of oddNear(axes === 3 ? PLASTIC_Y : GOLDEN_SECTION)) {
    for (const strideZ of axes === 3 ? oddNear(PLASTIC_Z) : [0]) {
      const span = spanOf(bucketCount, strideY, strideZ);
      if (span > best.span) best = { strideY, strideZ, span };
    }
  }
  return best;
}

/** The strides with the widest span, among those near the ideal shares. `bucketCount` is a power of two. */
export const stridesFor = /* @__PURE__ */ pinned((axes: 2 | 3, bucketCount: number): Strides => {
  const key = bucketCount + axes;
  if (!known.has(key)) known.set(key, bestStrides(axes, bucketCount));
  return known.get(key) as Strides;
});
