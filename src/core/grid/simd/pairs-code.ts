// Both searches fill the batch with the pairs of one seeker, or group, after another. The result is where they stopped: at
// the end, or at a seeker whose pairs might not fit the batch.

import {
  block,
  brIf,
  type Code,
  f32,
  f64,
  f64x2,
  i32,
  i32x4,
  type Local,
  select,
  v128,
  type WasmFunction,
  when,
  whileTrue,
} from '../../wasm/index.js';
import { GROUP_SIZE } from '../scalar-search.js';
import { SLOT_RADIUS } from '../slots.js';
import { BatchCode } from './batch-code.js';
import { BucketsCode } from './buckets-code.js';
import { firstLaneWeights, LANE_WEIGHTS } from './packing.js';
import { RunsCode } from './runs-code.js';
import { type Test, TesterCode } from './tester-code.js';
import { add, kernel, SLOT_BYTES, slotAddress } from './variables.js';
import { BATCH_LENGTH, doubleArgument } from './workspace.js';

/** `ScalarSearch.seekAfter`, from `slot` on. The group stays in the lanes, and meets one slot after another. */
export const seekAfterCode = (hasRadii: boolean): WasmFunction =>
  kernel({ parameters: 3, returns: true }, (variables, slot, pairCells, widestGroup) => {
    const batch = new BatchCode(variables);
    const runs = new RunsCode(variables);
    const tester = new TesterCode(variables, batch, { one: hasRadii, four: hasRadii });
    const { one, four } = tester;
    const seeker = variables.integer(slotAddress(variables, slot));
    const end = variables.integer(runs.firstLarge);
    const boxSide = variables.integer(i32.add(i32.add(pairCells, pairCells), 1));
    const [first, spread, groupBytes, groupWeights, metLanes] = variables.integers(5);
    const buckets = hasRadii ? variables.vector() : four.radii;

    const isGroup = i32.and(i32.le_s(i32.add(seeker, GROUP_SIZE * SLOT_BYTES), end), i32.le_s(spread, widestGroup));
    const takeGroup = [
      four.loadFour(seeker),
      hasRadii ? buckets.set(new BucketsCode(variables).of(four.x, four.y)) : [],
      first.set(i32x4.extract_lane(buckets, 0)),
      spread.set(i32.sub(i32x4.extract_lane(buckets, GROUP_SIZE - 1), first)),
      when(
        isGroup,
        [groupBytes.set(GROUP_SIZE * SLOT_BYTES), groupWeights.set(LANE_WEIGHTS)],
        [groupBytes.set(SLOT_BYTES), groupWeights.set(LANE_WEIGHTS & 0xff), spread.set(0)],
      ),
      metLanes.set(0),
    ];
    const findBox = [
      runs.left.set(i32.sub(first, pairCells)),
      runs.width.set(i32.add(boxSide, spread)),
      runs.height.set(i32.add(pairCells, 1)),
    ];
    const meet = (found: Local, test: Test): Code => [
      one.loadOne(found),
      metLanes.set(i32.or(i32.shl(metLanes, 8), 0xff)),
      test(i32.and(groupWeights, metLanes)),
    ];
    const seekAll = block((stop) =>
      whileTrue(i32.lt_u(seeker, end), [
        takeGroup,
        when(pairCells, findBox, runs.coverAll),
        runs.visitBox(i32.add(seeker, SLOT_BYTES), (from, to) => [
          // A slot's bytes are also those of the four pairs that it can make.
          brIf(stop, batch.overflows(i32.sub(to, from), BATCH_LENGTH)),
          tester.loop(four, (test) => whileTrue(i32.lt_u(from, to), [meet(from, test), add(from, SLOT_BYTES)])),
        ]),
        tester.finishSeeker(add(seeker, groupBytes)),
      ]),
    );
    const stoppedAt = i32.shr_u(i32.sub(seeker, variables.argument('fields')), Math.log2(SLOT_BYTES));
    return [seekAll, batch.report, stoppedAt];
  });

/**
 * `ScalarSearch.seekAround`, for the slots from `index` to `end` of the array at `seekers`. Each meets four slots at a time.
 * They are another grid's, or else this grid's large rows, which meet only the large rows after them.
 */
export const seekAroundCode = (hasRadii: boolean, seekersHaveRadii: boolean): WasmFunction =>
  kernel({ parameters: 4, returns: true }, (variables, index, end, seekers, areOwn) => {
    const batch = new BatchCode(variables);
    const runs = new RunsCode(variables);
    const tester = new TesterCode(variables, batch, { one: seekersHaveRadii, four: hasRadii });
    const { one, four } = tester;
    const distance = variables.double(doubleArgument('probeDistance'));
    const allLarge = variables.integer(runs.firstLarge);
    const seeker = variables.integer();

    const aim = [seeker.set(i32.add(seekers, i32.mul(index, SLOT_BYTES))), one.loadOne(seeker)];
    const centre = f64x2.promote_low_f32x4(v128.load64_zero(seeker));
    const radius = seekersHaveRadii ? f64.promote_f32(f32.load(seeker, 4 * SLOT_RADIUS)) : f64.const(0);
    const firstLarge = select(i32.add(seeker, SLOT_BYTES), allLarge, areOwn);
    const seekAll = block((stop) =>
      whileTrue(i32.lt_s(index, end), [
        aim,
        runs.visitAround(centre, distance, radius, firstLarge, (from, to) => {
          const pairBytes = i32.shr_u(i32.sub(to, from), 2);
          return [
            brIf(stop, batch.overflows(pairBytes, BATCH_LENGTH)),
            tester.loop(one, (test) => [
              whileTrue(i32.gt_s(i32.sub(to, from), 4 * SLOT_BYTES), [
                four.loadFour(from),
                test(),
                add(from, 4 * SLOT_BYTES),
              ]),
              four.loadFour(from),
              test(firstLaneWeights(pairBytes)),
            ]),
          ];
        }),
        tester.finishSeeker(add(index, 1)),
      ]),
    );
    return [seekAll, batch.report, index];
  });
