// Orders the slots in `found` by their keys, and equal keys by row.

import { found, intAt, keys, rowAt, setInt } from './slots';

export function setKey(slot: i32, key: f64): void {
  store<f64>(keys + 8 * slot, key);
}

function comesBefore(slot: i32, other: i32): bool {
  const key = load<f64>(keys + 8 * slot);
  const otherKey = load<f64>(keys + 8 * other);
  return key === otherKey ? rowAt(slot) < rowAt(other) : key < otherKey;
}

/** A Shell sort. For the few slots of a usual answer, that is one insertion sort. */
export function rank(count: i32): void {
  let step = 1;
  while (step < count >> 3) step = 3 * step + 1;
  for (; step > 0; step /= 3) {
    for (let index = step; index < count; index++) {
      const slot = intAt(found, index);
      let place = index;
      for (; place >= step && comesBefore(slot, intAt(found, place - step)); place -= step) {
        setInt(found, place, intAt(found, place - step));
      }
      setInt(found, place, slot);
    }
  }
}
