// Four rows in adjacent slots have nearly the same surroundings, so they seek their pairs together, as a group. They look
// only at the half that comes after them, so each pair is met once.

import { fourBuckets, span } from './ring';
import { fourAt, intAt, keys, xs, ys, zs } from './slots';

export const GROUP_SIZE = 4;

export function bucketOf(slot: i32): i32 {
  return i32x4.extract_lane(fourBuckets(fourAt(xs, slot), fourAt(ys, slot), fourAt(AXES === 3 ? zs : ys, slot)), 0);
}

function endsOfTwoGroups(array: usize, group: i32): v128 {
  return i32x4.shuffle(fourAt(array, group), fourAt(array, group + GROUP_SIZE), 0, 3, 4, 7);
}

/** Writes the buckets of each group's first and last row to `keys`. */
export function findBuckets(count: i32): void {
  let group = 0;
  do {
    const x = endsOfTwoGroups(xs, group);
    const y = endsOfTwoGroups(ys, group);
    v128.store(keys + 2 * group, fourBuckets(x, y, AXES === 3 ? endsOfTwoGroups(zs, group) : y));
    group += 2 * GROUP_SIZE;
  } while (group < count);
}

export function firstBucketOf(group: i32): i32 {
  return intAt(keys, group >> 1);
}

export function spreadOf(group: i32): i32 {
  return intAt(keys, (group >> 1) + 1) - firstBucketOf(group);
}

/** Whether the surroundings of all four rows fit the ring. If not, they go one by one. */
export function isWhole(group: i32, count: i32, cells: i32): bool {
  return group + GROUP_SIZE <= count && spreadOf(group) <= span - (2 * cells + 1);
}
