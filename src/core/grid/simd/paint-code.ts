import {
  block,
  brIf,
  type Code,
  doWhile,
  f32,
  f64,
  f64x2,
  i32,
  i32x4,
  memory,
  v128,
  type WasmFunction,
  when,
  whileTrue,
} from '../../wasm/index.js';
import { SLOT_RADIUS } from '../slots.js';
import { CELL_SHARE, FARTHEST_CELL, STENCIL_BUCKETS, STENCIL_LINKS, STENCIL_SLACK } from '../stencil.js';
import { BucketsCode } from './buckets-code.js';
import { LANES } from './lanes.js';
import { RunsCode } from './runs-code.js';
import { add, kernel, SLOT_BYTES } from './variables.js';
import { addressOf, argument, doubleArgument, HEADS, LINKS } from './workspace.js';

/**
 * `Stencil.paint`, for this grid's slots, given the address of the other grid's largest radius. A head, and the low half of a
 * link, is a link's address or 0. The high half is a slot's offset.
 */
export const paintCode = (hasRadii: boolean): WasmFunction =>
  kernel({ parameters: 1, returns: true }, (variables, theirLargest) => {
    const buckets = new BucketsCode(variables);
    const fields = variables.argument('fields');
    const stride = variables.argument('stencilStride');
    const distance = variables.double(doubleArgument('probeDistance'));
    const theirRadius = variables.double(f64.load(theirLargest));
    const span = variables.double(f64.convert_i32_s(argument('stencilSpan')));
    const slot = variables.integer(i32.sub(new RunsCode(variables).end, fields));
    const link = variables.integer(LINKS);
    const [cellsPerUnit, reach, cells] = variables.doubles(3);
    const [centre, box] = variables.vectors(2);
    const [line, width, height, bucket, head, isDone] = variables.integers(6);
    const [left, top, right, bottom] = LANES.map((lane) => i32x4.extract_lane(box, lane));
    const reachOf = (radius: Code): Code => f64.add(distance, f64.add(radius, theirRadius));

    const cellSize = f64.mul(f64.const(CELL_SHARE), reachOf(f64.load(argument('largestSmall'))));
    const radius = hasRadii ? f64.promote_f32(f32.load(i32.add(fields, slot), 4 * SLOT_RADIUS)) : f64.const(0);
    const [farX, farY] = [0, 1].map((lane) => f64x2.extract_lane(f64x2.abs(centre), lane));
    const fits = i32.and(
      f64.lt(f64.add(farX, farY), f64.const(FARTHEST_CELL)),
      f64.le(f64.add(f64.add(cells, cells), f64.const(2)), span),
    );
    const paintCell = [
      head.set(i32.add(i32.shl(i32.and(bucket, STENCIL_BUCKETS - 1), 1), HEADS)),
      i32.store(link, i32.or(i32.shl(slot, 16), i32.load16_u(head))),
      i32.store16(head, link),
      add(link, 4),
    ];
    const paintLine = [
      bucket.set(line),
      doWhile(paintCell, i32.ne(bucket.tee(i32.add(bucket, 1)), i32.add(line, width))),
      add(line, stride),
    ];
    const paintAll = block((fail) => [
      brIf(fail, i32.eqz(f64.gt(cellsPerUnit, f64.const(0)))),
      memory.fill(HEADS, 0, 2 * STENCIL_BUCKETS),
      whileTrue(slot, [
        add(slot, -SLOT_BYTES),
        when(i32.eqz(f64.lt(reach.tee(reachOf(radius)), f64.const(0))), [
          cells.set(f64.add(f64.mul(reach, cellsPerUnit), f64.const(STENCIL_SLACK))),
          centre.set(
            f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(i32.add(fields, slot))), f64x2.splat(cellsPerUnit)),
          ),
          brIf(fail, i32.eqz(fits)),
          box.set(buckets.rounded(f64x2.sub(centre, f64x2.splat(cells)), f64x2.add(centre, f64x2.splat(cells)))),
          line.set(i32.add(left, i32.mul(top, stride))),
          width.set(i32.add(i32.sub(right, left), 1)),
          height.set(i32.add(i32.sub(bottom, top), 1)),
          brIf(fail, i32.gt_s(i32.add(link, i32.shl(i32.mul(width, height), 2)), LINKS + 4 * STENCIL_LINKS)),
          doWhile(paintLine, height.tee(i32.sub(height, 1))),
        ]),
      ]),
      isDone.set(1),
    ]);
    const stored = addressOf('stencilCellsPerUnit');
    return [
      f32.store(stored, f32.demote_f64(f64.div(f64.const(1), cellSize))),
      cellsPerUnit.set(f64.promote_f32(f32.load(stored))),
      paintAll,
      isDone,
    ];
  });
