import { block, brIf, type Code, f32x4, i32, type Local, v128, whileTrue } from '../../wasm/index.js';
import { Packer } from './packing.js';
import { add, bytesOf, type Variables } from './variables.js';
import { addressOf, argumentInEachLane, BATCH_LENGTH, FOUND, SEEKERS, SPARE, type WordName } from './workspace.js';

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
  /** `Search.testRuns` for one run. */
  testRun(from: Code, to: Code): Code;
  /** The same for a line of cells. */
  testLine(leftBucket: Local, width: Local, from?: Code): Code;
  startOf(bucket: Code): Code;
}

interface Seeking {
  /** Otherwise the seekers are another grid's, and always have a radius. */
  seeksOwnRows: boolean;
  foundHaveRadii: boolean;
  firstSlot: Local;
  endSlot: Local;
  around(tester: Tester): Code;
}

/**
 * Fills the batch with the pairs of one seeker after another. The result is the slot at which it stopped: the end, or a
 * seeker with a doubtful pair, with cells across the end of the ring, or with no room left in the batch.
 */
export function seekPairs(variables: Variables, search: Seeking): Code {
  const { seeksOwnRows, foundHaveRadii } = search;
  const seekersHaveRadii = foundHaveRadii || !seeksOwnRows;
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
  const ofSeeker = (array: WordName, offset: Code = seeker): Code =>
    v128.load32_splat(i32.add(variables.argument(array), offset));
  const aim = [
    row.set(ofSeeker(seeksOwnRows ? 'rows' : 'seekerRows')),
    x.set(ofSeeker(seeksOwnRows ? 'x' : 'seekerX')),
    y.set(ofSeeker(seeksOwnRows ? 'y' : 'seekerY')),
    seekersHaveRadii
      ? radius.set(ofSeeker('seekerRadii', i32.and(seeker, variables.argument('seekerRadiusMask'))))
      : [],
    seekersHaveRadii && !foundHaveRadii ? setReach(f32x4.add(distance, radius)) : [],
  ];
  const four = (array: 'rows' | 'x' | 'y' | 'radii'): Code => v128.load(i32.add(variables.argument(array), from));
  const testFour = (bytes?: Code): Code => [
    foundHaveRadii ? setReach(f32x4.add(f32x4.add(distance, radius), four('radii'))) : [],
    squared.set(f32x4.add(square(f32x4.sub(four('x'), x)), square(f32x4.sub(four('y'), y)))),
    isHit.set(f32x4.le(squared, maybeIn)),
    doubts.set(v128.or(doubts, v128.xor(isHit, f32x4.le(squared, surelyIn)))),
    packer.choose(isHit, bytes),
    // An offset in the instruction would cost Node 20 two more registers.
    v128.store(i32.add(written, SEEKERS), row),
    v128.store(i32.add(written, FOUND), packer.packed(four('rows'))),
    add(written, packer.packedBytes),
  ];

  const seekAll = block((stop) => {
    const stopIf = (condition: Code): Code => brIf(stop, condition);
    const startOf = (bucket: Code): Code => bytesOf(i32.load(i32.add(starts, bytesOf(bucket))));
    const testRun = (first: Code, last: Code): Code => [
      from.set(first),
      to.set(last),
      stopIf(i32.gt_s(i32.add(written, i32.sub(to, from)), 4 * BATCH_LENGTH)),
      whileTrue(i32.gt_s(i32.sub(to, from), 16), [testFour(), add(from, 16)]),
      testFour(i32.sub(to, from)),
    ];
    const testLine = (leftBucket: Local, width: Local, first = startOf(leftBucket)): Code => [
      stopIf(i32.gt_s(i32.add(leftBucket, width), bucketCount)),
      testRun(first, startOf(i32.add(leftBucket, width))),
    ];
    return whileTrue(i32.lt_s(seeker, end), [
      aim,
      search.around({ seeker, x, y, radius, testRun, testLine, startOf }),
      stopIf(v128.any_true(doubts)),
      settled.set(written),
      add(seeker, 4),
    ]);
  });
  // V8 would move the arithmetic into the loop, but it leaves a load where it is.
  const reloaded = [surelyIn, maybeIn].map((value) => [v128.store(SPARE, value), value.set(v128.load(SPARE))]);
  return [
    setReach(distance),
    reloaded,
    seekAll,
    i32.store(addressOf('pairCount'), i32.shr_u(settled, 2)),
    i32.shr_u(seeker, 2),
  ];
}
