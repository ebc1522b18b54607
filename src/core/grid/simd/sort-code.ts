import { ROW_ALIVE } from '../../pool/rows.js';
import {
  type Code,
  f32x4,
  i16x8,
  i32,
  i32x4,
  type Local,
  memory,
  v128,
  type WasmFunction,
  whileTrue,
} from '../../wasm/index.js';
import { BucketsCode, pickLanes } from './buckets-code.js';
import { Packer } from './packing.js';
import { add, bytesOf, kernel, type Variables } from './variables.js';
import { argumentInEachLane } from './workspace.js';

/** The rows to sort, as the addresses of two arrays, and their length. */
interface RowList {
  rows: Local;
  buckets: Local;
  bytes: Local;
}

/** `Slots.sort`. Returns the count of slots. */
export const sortCode = (hasRadii: boolean): WasmFunction =>
  kernel({ parameters: 0, returns: true }, (variables) => {
    const starts = variables.argument('starts');
    const startsBytes = variables.integer(bytesOf(i32.add(variables.argument('bucketCount'), 1)));
    // The slots' x is written last, so until then it can hold the list.
    const list = { rows: variables.argument('x'), buckets: variables.argument('scratch'), bytes: variables.integer() };
    const [counter, slot, unplaced] = variables.integers(3);
    const findCounter = (offset: Code): Code =>
      counter.set(i32.add(starts, bytesOf(i32.load(i32.add(list.buckets, offset)))));
    return [
      listRows(variables, hasRadii, list),
      memory.fill(starts, 0, startsBytes),
      variables.forOffsets(list.bytes, 4, (offset) => [
        findCounter(offset),
        i32.store(counter, i32.add(i32.load(counter), 1)),
      ]),
      runningTotals(variables, starts, startsBytes),
      unplaced.set(list.bytes),
      whileTrue(unplaced, [
        add(unplaced, -4),
        findCounter(unplaced),
        i32.store(counter, slot.tee(i32.sub(i32.load(counter), 1))),
        i32.store(i32.add(variables.argument('rows'), bytesOf(slot)), i32.load(i32.add(list.rows, unplaced))),
      ]),
      copyPlaces(variables, hasRadii, list.bytes),
      i32.shr_u(list.bytes, 2),
    ];
  });

/** Lists the live rows that are not at NaN, and their buckets. */
function listRows(variables: Variables, hasRadii: boolean, list: RowList): Code {
  const endRow = variables.argument('endRow');
  const row = variables.integer(variables.argument('firstRow'));
  const fourRows = variables.vector(i32x4.add(i32x4.splat(row), v128.const(0, 1, 2, 3)));
  const fours = variables.vector(i32x4.splat(4));
  const endRows = variables.vector(argumentInEachLane('endRow'));
  const alive = variables.vector(i32x4.splat(ROW_ALIVE));
  const largestSmall = variables.vector(argumentInEachLane('largestSmallRadius'));
  const largeBucket = variables.vector(argumentInEachLane('bucketCount'));
  const [x, y, radius, buckets, wanted] = variables.vectors(5);
  const packer = new Packer(variables);

  const stateBytes = v128.load32_zero(i32.add(variables.argument('rowStates'), row));
  const loadUnlessNaN = (value: Local, column: 'columnX' | 'columnY' | 'columnRadius'): Code => [
    value.set(v128.load(i32.add(variables.argument(column), bytesOf(row)))),
    wanted.set(v128.and(wanted, f32x4.eq(value, value))),
  ];
  const setLargeAside = buckets.set(v128.bitselect(largeBucket, buckets, f32x4.gt(radius, largestSmall)));
  return whileTrue(i32.lt_s(row, endRow), [
    wanted.set(i32x4.eq(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(stateBytes)), alive)),
    wanted.set(v128.and(wanted, i32x4.lt_s(fourRows, endRows))),
    loadUnlessNaN(x, 'columnX'),
    loadUnlessNaN(y, 'columnY'),
    buckets.set(new BucketsCode(variables).of(x, y)),
    hasRadii ? [loadUnlessNaN(radius, 'columnRadius'), setLargeAside] : [],
    packer.choose(wanted),
    v128.store(i32.add(list.rows, list.bytes), packer.packed(fourRows)),
    v128.store(i32.add(list.buckets, list.bytes), packer.packed(buckets)),
    add(list.bytes, packer.packedBytes),
    add(row, 4),
    fourRows.set(i32x4.add(fourRows, fours)),
  ]);
}

/** Adds to each element all that come before it. */
function runningTotals(variables: Variables, array: Local, bytes: Local): Code {
  const [zeros, sums, carried] = variables.vectors(3);
  return variables.forOffsets(bytes, 16, (offset) => [
    sums.set(v128.load(i32.add(array, offset))),
    sums.set(i32x4.add(sums, pickLanes(zeros, sums, [3, 4, 5, 6]))),
    sums.set(i32x4.add(sums, pickLanes(zeros, sums, [2, 3, 4, 5]))),
    v128.store(i32.add(array, offset), i32x4.add(sums, carried)),
    carried.set(i32x4.add(carried, pickLanes(sums, sums, [3, 3, 3, 3]))),
  ]);
}

/** Fetches each slot's position and radius from its row. */
function copyPlaces(variables: Variables, hasRadii: boolean, bytes: Local): Code {
  const rowOffset = variables.integer();
  return variables.forOffsets(bytes, 4, (offset) => {
    const copy = (target: 'x' | 'y' | 'radii', column: 'columnX' | 'columnY' | 'columnRadius'): Code =>
      i32.store(i32.add(variables.argument(target), offset), i32.load(i32.add(variables.argument(column), rowOffset)));
    return [
      rowOffset.set(bytesOf(i32.load(i32.add(variables.argument('rows'), offset)))),
      copy('x', 'columnX'),
      copy('y', 'columnY'),
      hasRadii ? copy('radii', 'columnRadius') : [],
    ];
  });
}
