import { type Code, doWhile, i32, i32x4, type Local, v128, type WasmFunction, when } from '../../wasm/index.js';
import { BucketsCode, f64x2, pickLanes } from './buckets-code.js';
import { seekPairs, type Tester } from './tester-code.js';
import { bytesOf, kernel, type Variables } from './variables.js';
import { addressOf, argumentInEachLane } from './workspace.js';

/** Writes the bucket of each slot to the scratch array. */
export const findBucketsCode = (): WasmFunction =>
  kernel({ parameters: 0 }, (variables) => {
    const buckets = new BucketsCode(variables);
    return variables.forOffsets(bytesOf(variables.argument('count')), 16, (offset) => {
      const at = (array: 'x' | 'y' | 'scratch'): Code => i32.add(variables.argument(array), offset);
      return v128.store(at('scratch'), buckets.of(v128.load(at('x')), v128.load(at('y'))));
    });
  });

/** Tests `height` lines of cells, at least one, below the line that starts at `leftBucket`. */
function testLinesBelow(variables: Variables, tester: Tester, leftBucket: Local, width: Local, height: Code): Code {
  const ringMask = variables.integer(i32.sub(variables.argument('bucketCount'), 1));
  const linesLeft = variables.integer();
  const nextLine = leftBucket.set(i32.and(i32.add(leftBucket, variables.argument('stride')), ringMask));
  return [
    linesLeft.set(height),
    doWhile([nextLine, tester.testLine(leftBucket, width)], linesLeft.tee(i32.sub(linesLeft, 1))),
  ];
}

/** Pairs within a grid, in the runs of `Runs.addAfter`. */
export const pairsCode = (hasRadii: boolean): WasmFunction =>
  kernel({ parameters: 2, returns: true }, (variables, firstSlot, endSlot) => {
    const pairCells = variables.argument('pairCells');
    const width = variables.integer(i32.add(i32.add(pairCells, pairCells), 1));
    const leftBucket = variables.integer();
    const around = (tester: Tester): Code => [
      leftBucket.set(i32.sub(i32.load(i32.add(variables.argument('scratch'), tester.seeker)), pairCells)),
      tester.testLine(leftBucket, width, i32.add(tester.seeker, 4)),
      testLinesBelow(variables, tester, leftBucket, width, pairCells),
    ];
    return seekPairs(variables, { seeksOwnRows: true, foundHaveRadii: hasRadii, firstSlot, endSlot, around });
  });

/** Pairs with another grid's slots, in the runs of `Runs.addAround`. */
export const pairsWithCode = (foundHaveRadii: boolean): WasmFunction =>
  kernel({ parameters: 2, returns: true }, (variables, firstSlot, endSlot) => {
    const buckets = new BucketsCode(variables);
    const distance = variables.vector(f64x2.load_splat(addressOf('exactDistance')));
    const slack = variables.vector(f64x2.load_splat(addressOf('cellSlack')));
    const largestSmall = variables.vector(f64x2.promote_low_f32x4(argumentInEachLane('largestSmallRadius')));
    const [centre, cells, box] = variables.vectors(3);
    const [leftBucket, width, firstLarge] = variables.integers(3);
    const end = variables.integer(bytesOf(variables.argument('count')));
    const [left, top, right, bottom] = [0, 1, 2, 3].map((lane) => i32x4.extract_lane(box, lane));
    const around = (tester: Tester): Code => {
      const reach = f64x2.add(distance, f64x2.add(f64x2.promote_low_f32x4(tester.radius), largestSmall));
      return [
        cells.set(f64x2.add(f64x2.mul(reach, buckets.cellsPerUnit), slack)),
        centre.set(buckets.inCells(buckets.clamp(pickLanes(tester.x, tester.y, [0, 4, 1, 5])))),
        box.set(buckets.rounded(f64x2.sub(centre, cells), f64x2.add(centre, cells))),
        width.set(i32.add(i32.sub(right, left), 1)),
        leftBucket.set(i32.add(left, i32.mul(i32.sub(top, 1), variables.argument('stride')))),
        testLinesBelow(variables, tester, leftBucket, width, i32.add(i32.sub(bottom, top), 1)),
        firstLarge.set(tester.startOf(variables.argument('bucketCount'))),
        when(i32.lt_s(firstLarge, end), tester.testRun(firstLarge, end)),
      ];
    };
    return seekPairs(variables, { seeksOwnRows: false, foundHaveRadii, firstSlot, endSlot, around });
  });
