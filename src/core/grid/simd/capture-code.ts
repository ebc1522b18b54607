import { ROW_ALIVE } from '../../pool/rows.js';
import {
  type Code,
  f32x4,
  f64,
  i16x8,
  i32,
  i32x4,
  memory,
  v128,
  type WasmFunction,
  when,
  whileTrue,
} from '../../wasm/index.js';
import { LANES, pickLanes } from './lanes.js';
import { Packer } from './packing.js';
import { add, bytesOf, kernel } from './variables.js';
import { addressOf, argumentInEachLane } from './workspace.js';

const COPIES = [
  ['x', 'columnX'],
  ['y', 'columnY'],
  ['radii', 'columnRadius'],
] as const;

const nans = (): Code => i32x4.splat(-1);

/**
 * `Capture.take`, which returns the count. Four NaNs follow each array, so that no later loop needs a special last turn.
 * If `isNumbered`, all rows are alive, and `rows` has their numbers from an earlier call.
 */
export const captureCode = (hasRadii: boolean): WasmFunction =>
  kernel({ parameters: 4, returns: true }, (variables, row, endRow, liveCount, isNumbered) => {
    const copies = COPIES.slice(0, hasRadii ? 3 : 2).map((names) => names.map((name) => variables.argument(name)));
    const rows = variables.argument('rows');
    const bytes = variables.integer();
    const fourRows = variables.vector(i32x4.add(i32x4.splat(row), v128.const(...LANES)));
    const fours = variables.fixed(i32x4.splat(4));
    const nextRows = fourRows.set(i32x4.add(fourRows, fours));
    const copyAll = [
      bytes.set(bytesOf(liveCount)),
      copies.map(([target, column]) => memory.copy(target, i32.add(column, bytesOf(row)), bytes)),
      when(
        i32.eqz(isNumbered),
        variables.forOffsets(bytes, 16, (offset) => [v128.store(i32.add(rows, offset), fourRows), nextRows]),
      ),
    ];

    const packer = new Packer(variables);
    const endRows = variables.fixed(i32x4.splat(endRow));
    const alive = variables.fixed(i32x4.splat(ROW_ALIVE));
    const stateBytes = v128.load32_zero(i32.add(variables.argument('rowStates'), row));
    const states = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(stateBytes));
    const append = (target: Code, values: Code): Code => v128.store(i32.add(target, bytes), packer.packed(values));
    const copyLive = whileTrue(i32.lt_s(row, endRow), [
      packer.choose(v128.and(i32x4.eq(states, alive), i32x4.lt_s(fourRows, endRows))),
      copies.map(([target, column]) => append(target, v128.load(i32.add(column, bytesOf(row))))),
      append(rows, fourRows),
      add(bytes, packer.packedBytes),
      add(row, 4),
      nextRows,
    ]);
    return [
      when(i32.eq(liveCount, i32.sub(endRow, row)), copyAll, copyLive),
      copies.map(([target]) => v128.store(i32.add(target, bytes), nans())),
      i32.shr_u(bytes, 2),
    ];
  });

/** `RadiusLimit.survey`. It also notes whether a radius is negative, or too long for 32-bit floats. */
export const surveyCode = (): WasmFunction =>
  kernel({ parameters: 1, returns: true }, (variables, cells) => {
    const limit = variables.fixed(f32x4.mul(f32x4.convert_i32x4_s(i32x4.splat(cells)), argumentInEachLane('cellSize')));
    const longest = variables.vector(argumentInEachLane('longestTerm'));
    const [zeros, radii, isLarge, largeCounts, largestSmall, odd] = variables.vectors(6);
    const foldLanes = (lanes: number[]): Code => [
      largeCounts.set(i32x4.add(largeCounts, pickLanes(largeCounts, largeCounts, lanes))),
      largestSmall.set(f32x4.pmax(largestSmall, pickLanes(largestSmall, largestSmall, lanes))),
    ];
    return [
      variables.forOffsets(bytesOf(variables.argument('count')), 16, (offset) => [
        radii.set(v128.load(i32.add(variables.argument('radii'), offset))),
        isLarge.set(f32x4.gt(radii, limit)),
        largeCounts.set(i32x4.sub(largeCounts, isLarge)),
        largestSmall.set(i32x4.max_s(largestSmall, v128.and(radii, f32x4.le(radii, limit)))),
        odd.set(v128.or(odd, v128.or(f32x4.lt(radii, zeros), f32x4.gt(radii, longest)))),
      ]),
      foldLanes([2, 3, 0, 1]),
      foldLanes([1, 0, 3, 2]),
      f64.store(variables.argument('largestSmall'), f64.promote_f32(f32x4.extract_lane(largestSmall, 0))),
      i32.store(addressOf('hasOddRadius'), v128.any_true(odd)),
      i32x4.extract_lane(largeCounts, 0),
    ];
  });
