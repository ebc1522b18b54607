import {
  block,
  brIf,
  type Code,
  doWhile,
  f32,
  f32x4,
  i32,
  i32x4,
  type Local,
  v128,
  type WasmFunction,
  whileTrue,
} from '../../wasm/index.js';
import { bucketsCode } from './buckets-code.js';
import { add, bytesOf, Frame } from './frame.js';
import { argumentInEachLane, BATCH_LENGTH, FOUND, packed, packedBytes, SEEKERS, Word } from './workspace.js';

// This code tests in 32-bit floats, four at a time. Each side of its comparison has at most five roundings of 2^-24, so
// it agrees with the 64-bit test unless the sides are closer than this share, or so small that they lose bits.
const DOUBTFUL_SHARE = 2 ** -20;
const DOUBTFUL_SQUARE = 1e-30;

/** Writes the bucket of each of the first `count` slots to the scratch array. */
export const findBucketsCode = (): WasmFunction => ({
  parameters: 1,
  body(declare, count) {
    const frame = new Frame(declare);
    const x = frame.argument('x');
    const y = frame.argument('y');
    const scratch = frame.argument('scratch');
    const bucketsOf = bucketsCode(frame);
    const steps = frame.forOffsets(bytesOf(count), 16, (offset) =>
      v128.store(i32.add(scratch, offset), bucketsOf(v128.load(i32.add(x, offset)), v128.load(i32.add(y, offset)))),
    );
    return [frame.setup, steps];
  },
});

/**
 * `Runs.after` and `Search.testRuns` for the slots from the first parameter to below the second. It returns the slot at
 * which it stopped: one with a doubtful pair, with cells across the end of the ring, or with no room left in the batch.
 */
export const pairsCode = (hasRadii: boolean): WasmFunction => ({
  parameters: 2,
  returns: true,
  body(declare, firstSlot, endSlot) {
    const frame = new Frame(declare);
    const starts = frame.argument('starts');
    const slotBuckets = frame.argument('scratch');
    const bucketCount = frame.argument('bucketCount');
    const stride = frame.argument('stride');
    const pairCells = frame.argument('pairCells');
    const ringMask = frame.integer(i32.sub(bucketCount, 1));
    const width = frame.integer(i32.add(i32.add(pairCells, pairCells), 1));
    // Slots and pairs are counted in bytes.
    const seeker = frame.integer(bytesOf(firstSlot));
    const end = frame.integer(bytesOf(endSlot));
    const [from, to, written, settled, leftBucket, linesLeft] = Array.from({ length: 6 }, () => frame.integer());
    const tester = testerCode(frame, hasRadii, written);
    const startOf = (bucket: Code): Code => bytesOf(i32.load(i32.add(starts, bytesOf(bucket))));

    const steps = block((stop) => {
      const testLine = (first: Code): Code => [
        brIf(stop, i32.gt_s(i32.add(leftBucket, width), bucketCount)),
        from.set(first),
        to.set(startOf(i32.add(leftBucket, width))),
        brIf(stop, i32.gt_s(i32.add(written, i32.sub(to, from)), 4 * BATCH_LENGTH)),
        doWhile(tester.testFour(from, to), i32.lt_s(from.tee(i32.add(from, 16)), to)),
      ];
      return whileTrue(i32.lt_s(seeker, end), [
        tester.aimAt(seeker),
        leftBucket.set(i32.sub(i32.load(i32.add(slotBuckets, seeker)), pairCells)),
        testLine(i32.add(seeker, 4)),
        linesLeft.set(pairCells),
        doWhile(
          [leftBucket.set(i32.and(i32.add(leftBucket, stride), ringMask)), testLine(startOf(leftBucket))],
          linesLeft.tee(i32.sub(linesLeft, 1)),
        ),
        brIf(stop, tester.anyDoubt),
        settled.set(written),
        add(seeker, 4),
      ]);
    });
    return [frame.setup, steps, i32.store(4 * Word.pairCount, i32.shr_u(settled, 2)), i32.shr_u(seeker, 2)];
  },
});

interface Tester {
  aimAt(seeker: Local): Code;
  /** Tests the four slots at `from`, as far as they are below `to`, and appends the hits to the batch. */
  testFour(from: Local, to: Local): Code;
  anyDoubt: Code;
}

function testerCode(frame: Frame, hasRadii: boolean, written: Local): Tester {
  const rows = frame.argument('rows');
  const x = frame.argument('x');
  const y = frame.argument('y');
  const radii = frame.argument('radii');
  const constant = (value: number): Local => frame.vector(f32x4.splat(f32.const(value)));
  const doubtfulShare = constant(DOUBTFUL_SHARE);
  const doubtfulSquare = constant(DOUBTFUL_SQUARE);
  const laneOffsets = frame.vector(v128.const(0, 4, 8, 12));
  const distance = frame.vector(argumentInEachLane('distance'));
  const [seekerRow, seekerX, seekerY, seekerReach] = Array.from({ length: 4 }, () => frame.vector());
  const [term, squared, margin, surelyIn, maybeIn, inRun, isHit, doubts] = Array.from({ length: 8 }, () =>
    frame.vector(),
  );
  const mask = frame.integer();

  const square = (value: Code): Code => f32x4.mul(term.tee(value), term);
  const setReach = (reach: Code): Code => [
    term.set(square(reach)),
    margin.set(f32x4.add(f32x4.mul(term, doubtfulShare), doubtfulSquare)),
    surelyIn.set(f32x4.sub(term, margin)),
    maybeIn.set(f32x4.add(term, margin)),
  ];
  if (!hasRadii) frame.setup.push(setReach(distance));
  return {
    aimAt: (seeker) => [
      seekerRow.set(v128.load32_splat(i32.add(rows, seeker))),
      seekerX.set(v128.load32_splat(i32.add(x, seeker))),
      seekerY.set(v128.load32_splat(i32.add(y, seeker))),
      hasRadii ? seekerReach.set(f32x4.add(distance, v128.load32_splat(i32.add(radii, seeker)))) : [],
    ],
    testFour: (from, to) => [
      hasRadii ? setReach(f32x4.add(seekerReach, v128.load(i32.add(radii, from)))) : [],
      squared.set(
        f32x4.add(
          square(f32x4.sub(v128.load(i32.add(x, from)), seekerX)),
          square(f32x4.sub(v128.load(i32.add(y, from)), seekerY)),
        ),
      ),
      inRun.set(i32x4.lt_s(laneOffsets, i32x4.splat(i32.sub(to, from)))),
      isHit.set(v128.and(inRun, f32x4.le(squared, maybeIn))),
      doubts.set(v128.or(doubts, v128.and(isHit, f32x4.gt(squared, surelyIn)))),
      mask.set(i32x4.bitmask(isHit)),
      v128.store(written, seekerRow, SEEKERS),
      v128.store(written, packed(v128.load(i32.add(rows, from)), mask), FOUND),
      add(written, packedBytes(mask)),
    ],
    anyDoubt: v128.any_true(doubts),
  };
}
