import {
  brIf,
  type Code,
  f64,
  f64x2,
  i32,
  i32x4,
  type Local,
  loop,
  select,
  v128,
  type WasmFunction,
  when,
} from '../../wasm/index.js';
import { CELL_SLACK } from '../buckets.js';
import { NOWHERE } from '../slots.js';
import { BucketsCode } from './buckets-code.js';
import { LANES } from './lanes.js';
import { bytesOf, kernel, slotAddress, type Variables } from './variables.js';
import { argument, argumentInEachLane, doubleArgument } from './workspace.js';

/** Code for one run. `from` and `to` are the addresses of slots, and it may change `from`. */
export type Visit = (from: Local, to: Local) => Code;

const cellsIn = (reach: Code): Code => f64.add(f64.mul(reach, doubleArgument('cellsPerUnit')), f64.const(CELL_SLACK));

/** `Runs.pairCells`. */
export const pairCellsCode = (): WasmFunction =>
  kernel({ parameters: 0, returns: true }, (variables) => {
    const largestSmall = f64.load(argument('largestSmall'));
    const reach = variables.double(f64.add(doubleArgument('probeDistance'), f64.add(largestSmall, largestSmall)));
    const wholeCells = i32.trunc_sat_f64_s(f64.min(cellsIn(reach), f64.convert_i32_s(argument('span'))));
    const cells = variables.integer(select(i32.add(wholeCells, 1), 1, f64.gt(reach, f64.const(0))));
    return select(cells, 0, i32.lt_s(i32.add(cells, cells), argument('span')));
  });

/** The runs of `Runs`, visited as they are found. */
export class RunsCode {
  /** The box that `visitBox` visits: the bucket of its first cell, its width and its height, which is at least 1. */
  readonly left: Local;
  readonly width: Local;
  readonly height: Local;
  /** Whether `visitAround` left out no slot. */
  readonly coversAll: Local;
  private readonly from: Local;
  private readonly to: Local;
  private readonly bucketCount: Local;
  private readonly ringMask: Local;

  constructor(private readonly variables: Variables) {
    [this.left, this.width, this.height, this.coversAll, this.from, this.to] = variables.integers(6);
    this.bucketCount = variables.argument('bucketCount');
    this.ringMask = variables.integer(i32.sub(this.bucketCount, 1));
  }

  /** The address of a bucket's first slot. */
  startOf(bucket: Code): Code {
    return slotAddress(this.variables, i32.load(i32.add(this.variables.argument('starts'), bytesOf(bucket))));
  }

  get firstLarge(): Code {
    return this.startOf(this.bucketCount);
  }

  /** The address after the last large row. */
  get end(): Code {
    return this.startOf(i32.add(this.bucketCount, NOWHERE));
  }

  /** Makes the box one line that holds the whole ring. */
  get coverAll(): Code {
    return [this.left.set(0), this.width.set(this.bucketCount), this.height.set(1)];
  }

  /** Visits the box line by line, the first from the address `first` on. A line that passes the ring's end is two runs. */
  visitBox(first: Code, visit: Visit): Code {
    const { left, width, height, from, to, bucketCount, variables } = this;
    const right = variables.integer();
    const wraps = i32.gt_s(right, bucketCount);
    return [
      from.set(first),
      loop((again) => [
        right.set(i32.add(left, width)),
        to.set(this.startOf(select(bucketCount, right, wraps))),
        visit(from, to),
        when(wraps, [left.set(i32.sub(left, bucketCount)), from.set(variables.argument('fields')), brIf(again, 1)]),
        when(height.tee(i32.sub(height, 1)), [
          left.set(i32.and(i32.add(left, variables.argument('stride')), this.ringMask)),
          from.set(this.startOf(left)),
          brIf(again, 1),
        ]),
      ]),
    ];
  }

  /** `Runs.listAround`, in 64-bit floats: a pair for `centre`, and one each for `distance` and `radius`. */
  visitAround(centre: Code, distance: Code, radius: Code, firstLarge: Code, visit: Visit): Code {
    const { variables, left, width, height, from, to, coversAll } = this;
    const buckets = new BucketsCode(variables);
    const largestSmall = variables.double(f64.load(argument('largestSmall')));
    const span = variables.double(f64.convert_i32_s(argument('span')));
    const highest = variables.fixed(f64x2.promote_low_f32x4(argumentInEachLane('farthest')));
    const lowest = variables.fixed(f64x2.sub(v128.const(0, 0, 0, 0), highest));
    const end = variables.integer(this.end);
    const [reach, cells] = variables.doubles(2);
    const [middle, box] = variables.vectors(2);
    const [boxLeft, top, right, bottom] = LANES.map((lane) => i32x4.extract_lane(box, lane));
    const findBox = [
      middle.set(f64x2.mul(f64x2.pmin(f64x2.pmax(centre, lowest), highest), buckets.cellsPerUnit)),
      box.set(buckets.rounded(f64x2.sub(middle, f64x2.splat(cells)), f64x2.add(middle, f64x2.splat(cells)))),
      left.set(i32.and(i32.add(boxLeft, i32.mul(top, variables.argument('stride'))), this.ringMask)),
      width.set(i32.add(i32.sub(right, boxLeft), 1)),
      height.set(i32.add(i32.sub(bottom, top), 1)),
    ];
    return [
      reach.set(f64.add(distance, f64.add(radius, largestSmall))),
      cells.set(cellsIn(reach)),
      coversAll.set(f64.gt(f64.add(f64.add(cells, cells), f64.const(2)), span)),
      when(f64.ge(reach, f64.const(0)), [
        when(coversAll, this.coverAll, findBox),
        this.visitBox(this.startOf(left), visit),
      ]),
      when(i32.lt_u(from.tee(firstLarge), end), [to.set(end), visit(from, to)]),
    ];
  }
}
