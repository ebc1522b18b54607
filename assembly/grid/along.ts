// A long segment is searched piece by piece, since the box around all of it would hold many rows that are far from it.

import { rank, setKey } from './ranking';
import { bucketCount, cellsPerUnit, LARGE, slotCount, startOf } from './ring';
import { addAround, coversAll, reachOf } from './runs';
import { sieve } from './sieve';
import { found, header, intAt, isAlive, NONE, radiusAt, rowAt, runs, setInt, xAt, yAt, zAt } from './slots';
import { dot, squared } from './vectors';
import { isInReach, squaredDistance } from './within';

/** A piece is this many cells longer than the search is wide. */
const PIECE_CELLS: f64 = 4;
/** A piece takes about as long as testing this many rows. */
const PIECE_COST_IN_ROWS = AXES === 3 ? 256 : 128;

/** It is 1 if that is no slower, so that no segment costs more than testing every row. */
function countPieces(length: f64, reach: f64): i32 {
  const pieceLength = PIECE_CELLS / cellsPerUnit + 2 * max(reach, 0);
  if (!(length > pieceLength) || coversAll(reach + pieceLength / 2)) return 1;
  const pieces = ceil(length / pieceLength);
  const largeCount = startOf(bucketCount + LARGE + 1) - startOf(bucketCount + LARGE);
  return pieces * (PIECE_COST_IN_ROWS + largeCount) < slotCount ? i32(pieces) : 1;
}

/** The square of the cross product. */
function crossSquared(ax: f64, ay: f64, az: f64, bx: f64, by: f64, bz: f64): f64 {
  const flat = ax * by - ay * bx;
  return AXES === 3 ? squared(flat, ay * bz - az * by, az * bx - ax * bz) : flat * flat;
}

/** `SortedRows.along`, of src/core/sorted-rows.ts. */
export function along(): i32 {
  const x = header.x;
  const y = header.y;
  const z = header.z;
  const endX = header.endX;
  const endY = header.endY;
  const endZ = header.endZ;
  const distance = header.distance;
  const dx = endX - x;
  const dy = endY - y;
  const dz = AXES === 3 ? endZ - z : 0;
  const lengthSquared = squared(dx, dy, dz);
  if (!Number.isFinite(lengthSquared)) return lengthSquared > 0 ? NONE : 0;
  const boxReach = reachOf(distance, 0);
  const pieces = countPieces(sqrt(lengthSquared), boxReach);
  const half = 0.5 / pieces;
  let count = 0;
  for (let piece = 0; piece < pieces; piece++) {
    const middle = (2 * piece + 1) * half;
    const runsEnd = addAround(
      runs,
      x + middle * dx,
      y + middle * dy,
      z + middle * dz,
      abs(half * dx),
      abs(half * dy),
      abs(half * dz),
      boxReach,
      1,
    );
    const passed = inline.always(sieve(count, runsEnd, x, y, z, dx, dy, dz, 0, distance));
    for (let index = count; index < passed; index++) {
      const slot = intAt(found, index);
      const offsetX = xAt(slot) - x;
      const offsetY = yAt(slot) - y;
      const offsetZ = zAt(slot) - z;
      const ahead = dot(offsetX, offsetY, offsetZ, dx, dy, dz);
      // Several pieces may meet a row. It belongs to the one that comes nearest to it.
      if (pieces > 1 && piece !== max(0, min(i32((ahead / lengthSquared) * pieces), pieces - 1))) continue;
      const reach = distance + radiusAt(slot);
      const room = reach * reach * lengthSquared - crossSquared(offsetX, offsetY, offsetZ, dx, dy, dz);
      const touchesStart = isInReach(squared(offsetX, offsetY, offsetZ), reach);
      const touchesEnd = isInReach(squaredDistance(slot, endX, endY, endZ), reach);
      const touchesSide = i32(reach >= 0) & i32(room >= 0) & i32(ahead > 0) & i32(ahead < lengthSquared);
      if ((i32(touchesStart) | i32(touchesEnd) | touchesSide) === 0 || !isAlive(rowAt(slot))) continue;
      const entry = room > 0 ? ahead - sqrt(room) : ahead;
      setKey(slot, entry > 0 && !touchesStart ? entry : 0);
      setInt(found, count++, slot);
    }
  }
  rank(count);
  return count;
}
