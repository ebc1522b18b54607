import { addPair, BLOCK_BYTES, batchBytes, clearBatch, dropFirstBlock, endTry, stepPairsAdded } from './batch';
import { pairQuickly, prepareLoop } from './group-loop';
import { bucketOf, findBuckets, firstBucketOf, GROUP_SIZE, isWhole, spreadOf } from './groups';
import { beside, bucketCount, LARGE, mostCells, slotCount, startOf } from './ring';
import { addBox, addLine, cellsApart, RUN_BYTES, reachOf, runFrom, runTo } from './runs';
import { floatAt, found, header, intAt, radiusAt, rowAt, runs, xAt, yAt, zAt } from './slots';
import { isInReach, sieveAround, squaredDistance } from './within';

// The query in progress.
let areOwn = false;
let seekerCount = 0;
let seekerRows: usize = 0;
let seekerXs: usize = 0;
let seekerYs: usize = 0;
let seekerZs: usize = 0;
let seekerRadii: usize = 0;
let nextSeeker = 0;
/** The first slots go in groups: a grid's own small rows, if the ring is large enough for that. */
let groupedCount = 0;
/** How many cells apart two of those can be. */
let cells = 0;

function testExactly(seeker: i32, slot: i32): void {
  const distanceSquared = squaredDistance(seeker, xAt(slot), yAt(slot), zAt(slot));
  const reach = header.distance + (radiusAt(seeker) + radiusAt(slot));
  addPair(rowAt(seeker), rowAt(slot), isInReach(distanceSquared, reach));
}

/** Pairs a whole group, or one row, in 64-bit floats. They lie in the buckets from `first` to `first + spread`. */
function pairExactly(group: i32, size: i32, first: i32, spread: i32): void {
  for (let pair = 0; size > 1 && pair < 6; pair++) {
    testExactly(group + (pair & 3), group + ((pair + 1 + (pair >> 2)) & 3));
  }
  const side = 2 * cells + 1;
  let end = addLine(runs, group + size, first + spread + cells + 1, 0);
  end = addBox(end, beside(first, -cells, 1, 0), side + spread, cells, 1, 0);
  if (AXES === 3) end = addBox(end, beside(first, -cells, -cells, 1), side + spread, side, cells, 0);
  for (let run = runs; run < end; run += RUN_BYTES) {
    for (let slot = runFrom(run); slot < runTo(run); slot++) {
      for (let seeker = group; seeker < group + size; seeker++) testExactly(seeker, slot);
    }
  }
}

function pairGroup(group: i32): void {
  if (isWhole(group, groupedCount, cells)) {
    pairExactly(group, GROUP_SIZE, firstBucketOf(group), spreadOf(group));
    return;
  }
  const end = min(group + GROUP_SIZE, groupedCount);
  for (let slot = group; slot < end; slot++) pairExactly(slot, 1, bucketOf(slot), 0);
}

/** Pairs one seeker with this grid's rows. One of its own meets only the slots before it. */
function seek(seeker: i32): void {
  const x = floatAt(seekerXs, seeker);
  const y = floatAt(seekerYs, seeker);
  const z = AXES === 3 ? floatAt(seekerZs, seeker) : 0;
  const radius = seekerRadii ? floatAt(seekerRadii, seeker) : 0;
  const row = intAt(seekerRows, seeker);
  const before = areOwn ? seeker : slotCount;
  const distance = header.distance;
  const passed = sieveAround(x, y, z, radius, distance);
  for (let index = 0; index < passed; index++) {
    const slot = intAt(found, index);
    const isHit = isInReach(squaredDistance(slot, x, y, z), distance + (radius + radiusAt(slot)));
    inline.always(addPair(row, rowAt(slot), bool(i32(isHit) & i32(slot < before))));
  }
}

/** The seekers are the `count` slots of another grid's sorted arrays, or of this one's if they are its `own`. */
export function beginPairs(own: bool, count: i32, rows: usize, xs: usize, ys: usize, zs: usize, radii: usize): void {
  areOwn = own;
  seekerCount = count;
  seekerRows = rows;
  seekerXs = xs;
  seekerYs = ys;
  seekerZs = zs;
  seekerRadii = radii;
  nextSeeker = 0;
  clearBatch();
  cells = cellsApart(reachOf(header.distance, header.largestSmallRadius));
  groupedCount = own && cells <= mostCells ? startOf(bucketCount + LARGE) : 0;
  if (groupedCount === 0) return;
  prepareLoop();
  findBuckets(groupedCount);
}

/** Puts the next pairs at the start of the batch, and returns their count. Only the last block is not full. */
export function nextBlock(): i32 {
  if (batchBytes >= BLOCK_BYTES) dropFirstBlock();
  while (batchBytes < BLOCK_BYTES && nextSeeker < seekerCount) {
    const seeker = nextSeeker;
    if (seeker >= groupedCount) {
      seek(seeker);
      nextSeeker += i32(endTry());
      continue;
    }
    // The SIMD loop does what it can, and leaves the odd group to exact code.
    if (stepPairsAdded === 0) nextSeeker = pairQuickly(seeker, groupedCount, cells);
    if (nextSeeker > seeker) continue;
    pairGroup(seeker);
    if (endTry()) nextSeeker = min(seeker + GROUP_SIZE, groupedCount);
  }
  return min(batchBytes, BLOCK_BYTES) / 4;
}
