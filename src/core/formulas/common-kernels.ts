// Six common rules, built as graphs so that a game which uses only these does not ship the parser.
// The exported functions stay tiny, so that V8 inlines them and a computed float reaches `floatInputs` unboxed.

import { callApart } from '../call-apart.js';
import type { List } from '../containers/list.js';
import { pinned } from '../pinned.js';
import { requireRows } from '../pool/require-rows.js';
import type { Rows } from '../pool/rows.js';
import type { ColumnName, Schema } from '../pool/schema.js';
import { LazyModule } from '../wasm/index.js';
import { rangeLoop } from './backends/simd/range-writer.js';
import { PickCollector } from './pick-collector.js';
import { FLOAT_COLUMN } from './program/column-types.js';
import { add, and, lessOrEqual, multiply, type Node, nodeOf, not, subtract } from './program/graph.js';
import { floatInputs, indexOfNaN } from './program/inputs.js';
import { simplify } from './program/simplify.js';
import { type BackendName, RowLoop } from './row-loop.js';

export type FloatColumn<Of extends Schema> = ColumnName<Of, Float32Array>;

/** From the values of the columns and the arguments, gives the first column's new value and the rows to pick. */
type Rule = (columns: Node[], values: Node[]) => { update?: Node; picks?: Node };

class Kernel {
  private loop: RowLoop | undefined = undefined;
  /** The arguments of `perform`, on their way there. */
  private readonly call: unknown[] = [undefined, undefined];
  private readonly names = ['', ''];

  constructor(
    private readonly owner: string,
    private readonly columnCount: number,
    private readonly argumentCount: number,
    private readonly rule: Rule,
    private readonly collector?: PickCollector,
  ) {}

  /** Runs with the arguments that are in `floatInputs`. A kernel that collects fills `list`, and returns its length. */
  run(table: Rows, first: string, second: string, list?: List<Int32Array>): number {
    const { call, names } = this;
    call[0] = table;
    call[1] = list;
    names[0] = first;
    names[1] = second;
    return callApart(this.perform, this, call as [Rows, List<Int32Array>]);
  }

  compiled(): RowLoop {
    this.loop ??= this.compile();
    return this.loop;
  }

  private perform(table: Rows, list: List<Int32Array>): number {
    const { owner, call, collector } = this;
    call[0] = call[1] = undefined;
    requireRows(owner, table);
    if (indexOfNaN(this.argumentCount) >= 0) {
      throw new RangeError(`${owner} on ${table.label} was given NaN or undefined. Check its number arguments.`);
    }
    if (collector && list?.type !== Int32Array) {
      throw new TypeError(`${owner} on ${table.label} needs a List of Int32Array as its last argument.`);
    }
    this.compiled().run(table, this.names, table.firstRow, table.endRow, collector);
    return collector ? collector.moveTo(list) : 0;
  }

  private compile(): RowLoop {
    const columns = Array.from({ length: this.columnCount }, (_, index) => nodeOf('column', index));
    const values = Array.from({ length: this.argumentCount }, (_, index) => nodeOf('input', index));
    const { update, picks } = this.rule(columns, values);
    const stores = update ? [{ column: 0, value: update }] : [];
    const program = simplify({ columnTypes: columns.map(() => FLOAT_COLUMN), stores, picks });
    return new RowLoop(this.owner, program, new LazyModule(() => ({ run: rangeLoop(program) })));
  }
}

const isBetween = (value: Node, low: Node, high: Node): Node => and(lessOrEqual(low, value), lessOrEqual(value, high));
const squared = (value: Node): Node => multiply(value, value);

const NOTHING = /* @__PURE__ */ new Kernel('kernelBackend()', 0, 0, () => ({}));

const ADD_SCALED = /* @__PURE__ */ new Kernel('addScaled()', 2, 1, ([target, source], [scale]) => ({
  update: add(target, multiply(source, scale)),
}));

const ADD_CONSTANT = /* @__PURE__ */ new Kernel('addConstant()', 1, 1, ([target], [amount]) => ({
  update: add(target, amount),
}));

const MULTIPLY_CONSTANT = /* @__PURE__ */ new Kernel('multiplyConstant()', 1, 1, ([target], [factor]) => ({
  update: multiply(target, factor),
}));

const COUNT_DOWN = /* @__PURE__ */ new Kernel('countDown()', 1, 1, ([timer], [amount]) => {
  const update = subtract(timer, amount);
  return { update, picks: lessOrEqual(update, 0) };
});

const KILL_OUTSIDE = /* @__PURE__ */ new Kernel('killOutside()', 2, 4, ([x, y], [minX, minY, maxX, maxY]) => ({
  picks: not(and(isBetween(x, minX, maxX), isBetween(y, minY, maxY))),
}));

const COLLECT_WITHIN = /* @__PURE__ */ new Kernel(
  'collectWithin()',
  2,
  3,
  ([x, y], [centreX, centreY, limit]) => ({
    picks: lessOrEqual(add(squared(subtract(x, centreX)), squared(subtract(y, centreY))), limit),
  }),
  /* @__PURE__ */ new PickCollector(),
);

/** How kernels run on this table. Both ways give the same numbers. */
export function kernelBackend(table: Rows): BackendName {
  requireRows('kernelBackend()', table);
  const inArena = Object.values(table.columns).every(({ buffer }) => buffer === table.arena.buffer);
  return inArena ? NOTHING.compiled().prepare(table, []) : 'javascript';
}

/** `target += source * scale` on every row. */
export const addScaled = /* @__PURE__ */ pinned(
  <Of extends Schema>(table: Rows<Of>, target: FloatColumn<Of>, source: FloatColumn<Of>, scale: number): void => {
    floatInputs[0] = scale;
    ADD_SCALED.run(table, target, source);
  },
);

/** `target += amount` on every row. */
export const addConstant = /* @__PURE__ */ pinned(
  <Of extends Schema>(table: Rows<Of>, target: FloatColumn<Of>, amount: number): void => {
    floatInputs[0] = amount;
    ADD_CONSTANT.run(table, target, target);
  },
);

/** `target *= factor` on every row. */
export const multiplyConstant = /* @__PURE__ */ pinned(
  <Of extends Schema>(table: Rows<Of>, target: FloatColumn<Of>, factor: number): void => {
    floatInputs[0] = factor;
    MULTIPLY_CONSTANT.run(table, target, target);
  },
);

/** `timer -= amount` on every row, and kills the rows at or below 0. */
export const countDown = /* @__PURE__ */ pinned(
  <Of extends Schema>(table: Rows<Of>, timer: FloatColumn<Of>, amount: number): void => {
    floatInputs[0] = amount;
    COUNT_DOWN.run(table, timer, timer);
  },
);

/** Kills the rows outside a rectangle. Its edges are inside, and NaN is outside. */
export const killOutside = /* @__PURE__ */ pinned(
  <Of extends Schema>(
    table: Rows<Of>,
    x: FloatColumn<Of>,
    y: FloatColumn<Of>,
    minX: number,
    minY: number,
    maxX: number,
    maxY: number,
  ): void => {
    floatInputs[0] = minX;
    floatInputs[1] = minY;
    floatInputs[2] = maxX;
    floatInputs[3] = maxY;
    KILL_OUTSIDE.run(table, x, y);
  },
);

/**
 * Replaces the content of `rows` with the live rows within a circle, edge included, in ascending order, and returns
 * how many there are. With the list in `memory.frame` it makes no garbage. Throws if the list cannot grow.
 */
export const collectWithin = /* @__PURE__ */ pinned(
  <Of extends Schema>(
    table: Rows<Of>,
    x: FloatColumn<Of>,
    y: FloatColumn<Of>,
    centreX: number,
    centreY: number,
    radius: number,
    rows: List<Int32Array>,
  ): number => {
    floatInputs[0] = centreX;
    floatInputs[1] = centreY;
    // Keeps the sign, so that a negative radius holds nothing.
    floatInputs[2] = radius * Math.abs(radius);
    return COLLECT_WITHIN.run(table, x, y, rows);
  },
);
