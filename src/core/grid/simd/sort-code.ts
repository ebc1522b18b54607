import { type Code, f32x4, i32, i32x4, type Local, memory, v128, type WasmFunction, when } from '../../wasm/index.js';
import { NOWHERE } from '../slots.js';
import { BandsCode } from './bands-code.js';
import { BucketsCode } from './buckets-code.js';
import { inEachLane, LANES, pickLanes, transpose } from './lanes.js';
import { bytesOf, kernel, slotAddress, type Variables } from './variables.js';
import { argumentInEachLane, type WordName } from './workspace.js';

/** `Slots.sort`. Without radii, a slot has room for its bucket, which spares later steps working it out again. */
export const sortCode = (hasRadii: boolean): WasmFunction =>
  kernel({ parameters: 0 }, (variables) => {
    const starts = variables.argument('starts');
    const startsBytes = variables.integer(bytesOf(i32.add(variables.argument('bucketCount'), NOWHERE + 3)));
    const bytes = variables.integer(bytesOf(variables.argument('count')));
    const [counted, filled] = [2, 1].map((ahead) => variables.integer(i32.add(starts, 4 * ahead)));
    const fields = variables.vectors(4);
    const [x, y, radii, rows] = fields;
    const buckets = variables.vector();
    const [counter, slot] = variables.integers(2);

    const at = (array: WordName, offset: Code): Code => i32.add(variables.argument(array), offset);
    const loadCircles = (offset: Code): Code => [
      x.set(v128.load(at('x', offset))),
      y.set(v128.load(at('y', offset))),
      hasRadii ? radii.set(v128.load(at('radii', offset))) : [],
    ];
    const count = (counters: Code, index: Code): Code => [
      counter.set(i32.add(counters, bytesOf(index))),
      i32.store(counter, i32.add(slot.tee(i32.load(counter)), 1)),
    ];
    const place = (counters: Code, index: Code, row: Code): Code => [
      count(counters, index),
      v128.store(slotAddress(variables, slot), row),
    ];
    const placeAll = (counters: Code, indexOf: (bucket: Code) => Code): Code =>
      variables.forOffsets(bytes, 16, (offset) => [
        loadCircles(offset),
        rows.set(v128.load(at('rows', offset))),
        buckets.set(v128.load(at('scratch', offset))),
        hasRadii ? [] : radii.set(buckets),
        transpose(fields, variables.vectors(4)),
        LANES.map((lane) => place(counters, indexOf(i32x4.extract_lane(buckets, lane)), fields[lane])),
      ]);
    const placeAtOnce = placeAll(filled, (bucket) => bucket);
    const placeByBands = (bands: BandsCode): Code => [
      bands.prepare,
      when(
        bands.areWorthIt,
        [
          placeAll(bands.counters, (bucket) => bands.of(bucket)),
          bands.forEachRow((bucket, row) => place(filled, bucket, row)),
        ],
        placeAtOnce,
      ),
    ];
    return [
      variables.forOffsets(bytes, 16, (offset) => [
        loadCircles(offset),
        v128.store(at('scratch', offset), bucketsOf(variables, x, y, hasRadii ? radii : undefined)),
      ]),
      memory.fill(starts, 0, startsBytes),
      variables.forOffsets(bytes, 16, (offset) => [
        buckets.set(v128.load(at('scratch', offset))),
        LANES.map((lane) => count(counted, i32x4.extract_lane(buckets, lane))),
      ]),
      runningTotals(variables, starts, startsBytes),
      hasRadii ? placeAtOnce : placeByBands(new BandsCode(variables, filled)),
    ];
  });

/** Large rows, and those at NaN, get the buckets after the ring's. */
function bucketsOf(variables: Variables, x: Local, y: Local, radii: Local | undefined): Code {
  const large = variables.vector(argumentInEachLane('bucketCount'));
  const nowhere = variables.fixed(i32x4.add(large, i32x4.splat(NOWHERE)));
  const inRing = new BucketsCode(variables).of(x, y);
  const isSomewhere = v128.and(f32x4.eq(x, x), f32x4.eq(y, y));
  if (!radii) return v128.bitselect(inRing, nowhere, isSomewhere);
  const limit = variables.vector(f32x4.demote_f64x2_zero(v128.load64_splat(variables.argument('largestSmall'))));
  const limits = variables.fixed(inEachLane(limit, 0));
  const somewhere = v128.bitselect(large, inRing, f32x4.gt(radii, limits));
  return v128.bitselect(somewhere, nowhere, v128.and(isSomewhere, f32x4.eq(radii, radii)));
}

/** Adds to each element all that come before it. */
function runningTotals(variables: Variables, array: Local, bytes: Local): Code {
  const [zeros, sums, carried] = variables.vectors(3);
  return variables.forOffsets(bytes, 16, (offset) => [
    sums.set(v128.load(i32.add(array, offset))),
    sums.set(i32x4.add(sums, pickLanes(zeros, sums, [3, 4, 5, 6]))),
    sums.set(i32x4.add(sums, pickLanes(zeros, sums, [2, 3, 4, 5]))),
    v128.store(i32.add(array, offset), i32x4.add(sums, carried)),
    carried.set(i32x4.add(carried, inEachLane(sums, 3))),
  ]);
}
