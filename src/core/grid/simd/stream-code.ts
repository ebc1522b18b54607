import {
  block,
  brIf,
  type Code,
  f32,
  f32x4,
  f64,
  f64x2,
  i8x16,
  i16x8,
  i32,
  type Local,
  select,
  v128,
  type WasmFunction,
  whileTrue,
} from '../../wasm/index.js';
import { MOST_PAINTED_ROWS, STENCIL_BUCKETS } from '../stencil.js';
import { BatchCode } from './batch-code.js';
import { ExactCode } from './exact-code.js';
import { add, bytesOf, kernel, type Variables } from './variables.js';
import {
  argument,
  argumentInEachLane,
  CHUNK_HEADS,
  CHUNK_LENGTH,
  HEADS,
  LINKS,
  STREAM_BATCH_LENGTH,
  SURVIVORS,
  type WordName,
} from './workspace.js';

/** Adding this rounds a 32-bit float to a whole number, which the sum's low bits then hold. */
export const STENCIL_ROUNDER = 1.5 * 2 ** 23;

const LOW_HALF = 0xffff;
const LOW_HALVES = Array.from({ length: 16 }, (_, byte) => 2 * byte - (byte % 2));

/** A stretch of the captured rows: its offset in their arrays, and its length. Both are in bytes. */
interface Chunk {
  start: Local;
  bytes: Local;
}

/**
 * `Stencil.stream`, from `index` on, against the slots at `paintedSlots`. Returns where it stopped, which is before the end
 * if the batch is full. Each chunk is first sifted with no branch, and then the few rows that are left follow their chains.
 */
export const streamCode = (hasRadii: boolean, paintedHaveRadii: boolean): WasmFunction =>
  kernel({ parameters: 2, returns: true }, (variables, index, paintedSlots) => {
    const batch = new BatchCode(variables);
    const exact = new ExactCode(variables);
    const chunk = { start: variables.integer(bytesOf(index)), bytes: variables.integer() };
    const end = variables.integer(bytesOf(variables.argument('count')));
    const [survivor, survivorsEnd, link, offset, row] = variables.integers(5);
    const radius = variables.double();
    const ofRow = (array: WordName): Code => i32.add(variables.argument(array), offset);

    const paintedRadius = paintedHaveRadii ? exact.radius : f64.const(0);
    // A row whose own reach is negative was not painted.
    const isHit = hasRadii ? exact.isWithin(f64.add(paintedRadius, radius)) : exact.isNear(paintedRadius);
    const meetNext = [
      link.set(i32.load(i32.and(link, LOW_HALF))),
      exact.measure(v128.load(i32.add(paintedSlots, i32.shr_u(link, 16)))),
      i32.store(batch.nextSeeker, row),
      i32.store(batch.nextFound, exact.row),
      add(batch.written, bytesOf(isHit)),
    ];
    const streamAll = block((stop) => [
      whileTrue(i32.lt_s(chunk.start, end), [
        chunk.bytes.set(i32.sub(end, chunk.start)),
        chunk.bytes.set(select(chunk.bytes, 4 * CHUNK_LENGTH, i32.lt_s(chunk.bytes, 4 * CHUNK_LENGTH))),
        findHeads(variables, chunk),
        sift(variables, chunk, survivorsEnd),
        survivor.set(SURVIVORS),
        whileTrue(i32.lt_u(survivor, survivorsEnd), [
          link.set(i32.load(survivor)),
          offset.set(i32.add(chunk.start, i32.shr_u(link, 16))),
          brIf(stop, i32.gt_s(batch.written, 4 * (STREAM_BATCH_LENGTH - MOST_PAINTED_ROWS))),
          row.set(i32.load(ofRow('rows'))),
          exact.centre.set(f64x2.promote_low_f32x4(v128.load32_lane(ofRow('y'), v128.load32_zero(ofRow('x')), 1))),
          hasRadii ? radius.set(f64.promote_f32(f32.load(ofRow('radii')))) : [],
          meetNext,
          whileTrue(i32.and(link, LOW_HALF), meetNext),
          add(survivor, 4),
        ]),
        add(chunk.start, chunk.bytes),
      ]),
      offset.set(end),
    ]);
    return [streamAll, batch.settle, batch.report, i32.shr_u(offset, 2)];
  });

/** Notes the address of each row's head, in 16 bits. */
function findHeads(variables: Variables, chunk: Chunk): Code {
  const cellsPerUnit = variables.vector(argumentInEachLane('stencilCellsPerUnit'));
  const rounder = variables.vector(argumentInEachLane('stencilRounder'));
  const stride = variables.fixed(i16x8.splat(argument('stencilStride')));
  const ringMask = variables.fixed(i16x8.splat(STENCIL_BUCKETS - 1));
  const firstHead = variables.fixed(i16x8.splat(HEADS));
  const buckets = variables.vector();
  const fourCells = (address: Code): Code => f32x4.add(f32x4.mul(v128.load(address), cellsPerUnit), rounder);
  return variables.forOffsets(chunk.bytes, 32, (offset) => {
    const eightCells = (array: WordName): Code => {
      const address = i32.add(i32.add(variables.argument(array), chunk.start), offset);
      return i8x16.shuffle(fourCells(address), fourCells(i32.add(address, 16)), LOW_HALVES);
    };
    return [
      buckets.set(v128.and(i16x8.add(eightCells('x'), i16x8.mul(eightCells('y'), stride)), ringMask)),
      v128.store(i32.add(i32.shr_u(offset, 1), CHUNK_HEADS), i16x8.add(i16x8.add(buckets, buckets), firstHead)),
    ];
  });
}

/** Lists the rows whose cell is painted. Each is a word like a link: its offset in the chunk, and its cell's first link. */
function sift(variables: Variables, chunk: Chunk, listEnd: Local): Code {
  const [head, two] = variables.integers(2);
  const keepIfPainted = (address: Code, offset: Code): Code => [
    i32.store(listEnd, i32.or(head.tee(i32.load16_u(address)), offset)),
    // The top bit is set in the address of every link.
    add(listEnd, bytesOf(i32.shr_u(head, Math.log2(LINKS)))),
  ];
  return [
    listEnd.set(SURVIVORS),
    variables.forOffsets(i32.shl(chunk.bytes, 16), 16 << 16, (offset) =>
      [0, 2].map((row) => [
        two.set(i32.load(i32.add(i32.shr_u(offset, 17), CHUNK_HEADS + 2 * row))),
        keepIfPainted(i32.and(two, LOW_HALF), i32.add(offset, (4 * row) << 16)),
        keepIfPainted(i32.shr_u(two, 16), i32.add(offset, (4 * row + 4) << 16)),
      ]),
    ),
  ];
}
