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
import { bucketsCode, pickLanes } from './buckets-code.js';
import { add, bytesOf, Frame } from './frame.js';
import { argumentInEachLane, packed, packedBytes } from './workspace.js';

/** `Slots.sort`. Returns the count of slots. */
export const sortCode = (hasRadii: boolean): WasmFunction => ({
  parameters: 0,
  returns: true,
  body(declare) {
    const frame = new Frame(declare);
    const starts = frame.argument('starts');
    const rows = frame.argument('rows');
    const listedBuckets = frame.argument('scratch');
    // The x of the slots is written last, so until then it can hold the list.
    const listedRows = frame.argument('x');
    const listBytes = frame.integer();
    const startsBytes = frame.integer(bytesOf(i32.add(frame.argument('bucketCount'), 1)));
    const counter = frame.integer();
    const slot = frame.integer();
    const findCounter = (offset: Code): Code =>
      counter.set(i32.add(starts, bytesOf(i32.load(i32.add(listedBuckets, offset)))));

    const steps = [
      listRows(frame, hasRadii, listedRows, listedBuckets, listBytes),
      memory.fill(starts, 0, startsBytes),
      frame.forOffsets(listBytes, 4, (offset) => [
        findCounter(offset),
        i32.store(counter, i32.add(i32.load(counter), 1)),
      ]),
      runningTotals(frame, starts, startsBytes),
      frame.forOffsets(listBytes, 4, (done) => {
        const offset = frame.integer();
        return [
          offset.set(i32.sub(i32.sub(listBytes, 4), done)),
          findCounter(offset),
          i32.store(counter, slot.tee(i32.sub(i32.load(counter), 1))),
          i32.store(i32.add(rows, bytesOf(slot)), i32.load(i32.add(listedRows, offset))),
        ];
      }),
      copyPlaces(frame, hasRadii, rows, listBytes),
    ];
    return [frame.setup, steps, i32.shr_u(listBytes, 2)];
  },
});

/** Lists the live rows that are not at NaN, and their buckets. */
function listRows(frame: Frame, hasRadii: boolean, listedRows: Local, listedBuckets: Local, listBytes: Local): Code {
  const rowStates = frame.argument('rowStates');
  const columnX = frame.argument('columnX');
  const columnY = frame.argument('columnY');
  const columnRadius = frame.argument('columnRadius');
  const endRow = frame.argument('endRow');
  const row = frame.argument('firstRow');
  const fourRows = frame.vector(i32x4.add(i32x4.splat(row), v128.const(0, 1, 2, 3)));
  const fours = frame.vector(i32x4.splat(4));
  const endRows = frame.vector(i32x4.splat(endRow));
  const alive = frame.vector(i32x4.splat(ROW_ALIVE));
  const largestSmall = frame.vector(argumentInEachLane('largestSmallRadius'));
  const largeBucket = frame.vector(argumentInEachLane('bucketCount'));
  const bucketsOf = bucketsCode(frame);
  const [x, y, radius, buckets, wanted] = Array.from({ length: 5 }, () => frame.vector());
  const mask = frame.integer();

  const states = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(i32.add(rowStates, row))));
  const loadUnlessNaN = (value: Local, column: Local): Code => [
    value.set(v128.load(i32.add(column, bytesOf(row)))),
    wanted.set(v128.and(wanted, f32x4.eq(value, value))),
  ];
  return whileTrue(i32.lt_s(row, endRow), [
    wanted.set(v128.and(i32x4.eq(states, alive), i32x4.lt_s(fourRows, endRows))),
    loadUnlessNaN(x, columnX),
    loadUnlessNaN(y, columnY),
    buckets.set(bucketsOf(x, y)),
    hasRadii
      ? [
          loadUnlessNaN(radius, columnRadius),
          buckets.set(v128.bitselect(largeBucket, buckets, f32x4.gt(radius, largestSmall))),
        ]
      : [],
    mask.set(i32x4.bitmask(wanted)),
    v128.store(i32.add(listedRows, listBytes), packed(fourRows, mask)),
    v128.store(i32.add(listedBuckets, listBytes), packed(buckets, mask)),
    add(listBytes, packedBytes(mask)),
    add(row, 4),
    fourRows.set(i32x4.add(fourRows, fours)),
  ]);
}

/** Adds to each element all that come before it. */
function runningTotals(frame: Frame, array: Local, bytes: Local): Code {
  const [zeros, sums, carried] = Array.from({ length: 3 }, () => frame.vector());
  return frame.forOffsets(bytes, 16, (offset) => [
    sums.set(v128.load(i32.add(array, offset))),
    sums.set(i32x4.add(sums, pickLanes(zeros, sums, [3, 4, 5, 6]))),
    sums.set(i32x4.add(sums, pickLanes(zeros, sums, [2, 3, 4, 5]))),
    v128.store(i32.add(array, offset), i32x4.add(sums, carried)),
    carried.set(i32x4.add(carried, pickLanes(sums, sums, [3, 3, 3, 3]))),
  ]);
}

/** Fetches each slot's position and radius from its row. */
function copyPlaces(frame: Frame, hasRadii: boolean, rows: Local, bytes: Local): Code {
  const copies = [
    [frame.argument('x'), frame.argument('columnX')],
    [frame.argument('y'), frame.argument('columnY')],
    ...(hasRadii ? [[frame.argument('radii'), frame.argument('columnRadius')]] : []),
  ];
  const rowOffset = frame.integer();
  return frame.forOffsets(bytes, 4, (offset) => [
    rowOffset.set(bytesOf(i32.load(i32.add(rows, offset)))),
    copies.map(([target, column]) => i32.store(i32.add(target, offset), i32.load(i32.add(column, rowOffset)))),
  ]);
}
