import { block, brIf, type Code, doWhile, f32x4, i32, type Local, v128, whileTrue } from '../../wasm/index.js';
import { Packer } from './packing.js';
import { add, bytesOf, type Variables } from './variables.js';
import { addressOf, argumentInEachLane, BATCH_LENGTH, FOUND, SEEKERS } from './workspace.js';

// This code tests in 32-bit floats, four at a time. Its comparison's two sides have eleven roundings of 2^-24 in all, so
// it agrees with the 64-bit test unless they are closer than this share, or so small that they lose bits.
export const DOUBTFUL_SHARE = 2 ** -20;
export const DOUBTFUL_SQUARE = 1e-30;

/** What the search around one seeker is made of. Slots are counted in bytes. */
export interface Tester {
  /** The seeker's slot. */
  readonly seeker: Local;
  /** Its place, in each lane. */
  readonly x: Local;
  readonly y: Local;
  readonly radius: Local;
  /** Leaves this seeker to JavaScript. */
  stopIf(condition: Code): Code;
  /** `Search.testRuns` for one run. */
  testRun(from: Code, to: Code): Code;
  /** The same for a line of cells. */
  testLine(leftBucket: Local, width: Local, from?: Code): Code;
  startOf(bucket: Code): Code;
}

interface Search {
  seekersHaveRadii: boolean;
  foundHaveRadii: boolean;
  firstSlot: Local;
  endSlot: Local;
  around(tester: Tester): Code;
}

/**
 * Fills the batch with the pairs of one seeker after another. The result is the slot at which it stopped: the end, or a
 * seeker with a doubtful pair, with cells across the end of the ring, or with no room left in the batch.
 */
export function seekPairs(variables: Variables, search: Search): Code {
  const { seekersHaveRadii, foundHaveRadii } = search;
  const starts = variables.argument('starts');
  const bucketCount = variables.argument('bucketCount');
  const seeker = variables.integer(bytesOf(search.firstSlot));
  const end = variables.integer(bytesOf(search.endSlot));
  const [from, to, written, settled] = variables.integers(4);
  const distance = variables.vector(argumentInEachLane('distance'));
  const doubtfulShare = variables.vector(argumentInEachLane('doubtfulShare'));
  const doubtfulSquare = variables.vector(argumentInEachLane('doubtfulSquare'));
  const [row, x, y, radius, term, squared, margin, surelyIn, maybeIn, isHit, doubts] = variables.vectors(11);
  const packer = new Packer(variables);

  const square = (value: Code): Code => f32x4.mul(term.tee(value), term);
  const setReach = (reach: Code): Code => [
    term.set(square(reach)),
    margin.set(f32x4.add(f32x4.mul(term, doubtfulShare), doubtfulSquare)),
    surelyIn.set(f32x4.sub(term, margin)),
    maybeIn.set(f32x4.add(term, margin)),
  ];
  const radiusOffset = i32.and(seeker, variables.argument('seekerRadiusMask'));
  const aim = [
    row.set(v128.load32_splat(i32.add(variables.argument('seekerRows'), seeker))),
    x.set(v128.load32_splat(i32.add(variables.argument('seekerX'), seeker))),
    y.set(v128.load32_splat(i32.add(variables.argument('seekerY'), seeker))),
    seekersHaveRadii ? radius.set(v128.load32_splat(i32.add(variables.argument('seekerRadii'), radiusOffset))) : [],
    seekersHaveRadii && !foundHaveRadii ? setReach(f32x4.add(distance, radius)) : [],
  ];
  const four = (array: 'rows' | 'x' | 'y' | 'radii'): Code => v128.load(i32.add(variables.argument(array), from));
  const testFour = [
    foundHaveRadii ? setReach(f32x4.add(f32x4.add(distance, radius), four('radii'))) : [],
    squared.set(f32x4.add(square(f32x4.sub(four('x'), x)), square(f32x4.sub(four('y'), y)))),
    isHit.set(f32x4.le(squared, maybeIn)),
    doubts.set(v128.or(doubts, v128.xor(isHit, f32x4.le(squared, surelyIn)))),
    packer.choose(isHit, i32.sub(to, from)),
    v128.store(written, row, SEEKERS),
    v128.store(written, packer.packed(four('rows')), FOUND),
    add(written, packer.packedBytes),
  ];

  const seekAll = block((stop) => {
    const stopIf = (condition: Code): Code => brIf(stop, condition);
    const startOf = (bucket: Code): Code => bytesOf(i32.load(i32.add(starts, bytesOf(bucket))));
    const testRun = (first: Code, last: Code): Code => [
      from.set(first),
      to.set(last),
      stopIf(i32.gt_s(i32.add(written, i32.sub(to, from)), 4 * BATCH_LENGTH)),
      doWhile(testFour, i32.lt_s(from.tee(i32.add(from, 16)), to)),
    ];
    const testLine = (leftBucket: Local, width: Local, first = startOf(leftBucket)): Code => [
      stopIf(i32.gt_s(i32.add(leftBucket, width), bucketCount)),
      testRun(first, startOf(i32.add(leftBucket, width))),
    ];
    return whileTrue(i32.lt_s(seeker, end), [
      aim,
      search.around({ seeker, x, y, radius, stopIf, testRun, testLine, startOf }),
      stopIf(v128.any_true(doubts)),
      settled.set(written),
      add(seeker, 4),
    ]);
  });
  return [setReach(distance), seekAll, i32.store(addressOf('pairCount'), i32.shr_u(settled, 2)), i32.shr_u(seeker, 2)];
}
