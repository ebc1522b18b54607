import { type Code, i8x16, i32, i32x4, load, operator, simd, v128 } from '../../wasm/index.js';
import type { Frame } from './frame.js';
import { argument, argumentInEachLane, Word } from './workspace.js';

/** Adding this to a whole number leaves it, modulo 2^32, in the low word of the sum. */
export const TO_INTEGER = 1.5 * 2 ** 52;

/** `Buckets.locate` for four points. */
export function bucketsCode(frame: Frame): (x: Code, y: Code) => Code {
  const f64x2 = {
    load_splat: load(simd(0x0a)),
    promote_low_f32x4: operator(simd(0x5f)),
    floor: operator(simd(0x75)),
    neg: operator(simd(0xed)),
    add: operator(simd(0xf0)),
    mul: operator(simd(0xf2)),
    pmin: operator(simd(0xf6)),
    pmax: operator(simd(0xf7)),
  };
  const cellsPerUnit = frame.vector(f64x2.load_splat(4 * Word.cellsPerUnit));
  const highestCell = frame.vector(f64x2.load_splat(4 * Word.farthestCell));
  const lowestCell = frame.vector(f64x2.neg(highestCell));
  const toInteger = frame.vector(f64x2.load_splat(4 * Word.toInteger));
  const stride = frame.vector(argumentInEachLane('stride'));
  const ringMask = frame.vector(i32x4.splat(i32.sub(argument('bucketCount'), 1)));

  const twoCells = (coordinates: Code): Code => {
    const cells = f64x2.mul(f64x2.promote_low_f32x4(coordinates), cellsPerUnit);
    return f64x2.add(f64x2.floor(f64x2.pmin(f64x2.pmax(cells, lowestCell), highestCell)), toInteger);
  };
  const fourCells = (coordinates: Code): Code =>
    pickLanes(twoCells(coordinates), twoCells(pickLanes(coordinates, coordinates, [2, 3, 2, 3])), [0, 2, 4, 6]);
  return (x, y) => v128.and(i32x4.add(fourCells(x), i32x4.mul(fourCells(y), stride)), ringMask);
}

/** Four of the eight 32-bit lanes of two vectors. */
export const pickLanes = (first: Code, second: Code, lanes: number[]): Code =>
  i8x16.shuffle(
    first,
    second,
    lanes.flatMap((lane) => [4 * lane, 4 * lane + 1, 4 * lane + 2, 4 * lane + 3]),
  );
