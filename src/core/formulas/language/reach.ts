// The graphs for all that lies beyond a formula's own row: arrays, other rows, searches and effects.

import { NONE } from '../../numbers.js';
import { ROW_ABSENT, ROW_ALIVE, type Rows } from '../../pool/rows.js';
import { QUERY_DISTANCE, QUERY_END_X, type SpatialIndex } from '../../sorted-rows.js';
import { isArrayType, type TypedArray, typeOf } from '../../typed-arrays.js';
import { type Effect, haveSameRows, type Links, type Source } from '../links.js';
import {
  ALWAYS,
  and,
  apply,
  float,
  integer,
  less,
  lessOrEqual,
  NEVER,
  type Node,
  nodeOf,
  not,
  select,
} from '../program/graph.js';
import { Mistake } from './error.js';
import type { Flow } from './flow.js';
import { bitsOf, floatOf, isInt32, isLarge, mayBeLargeInteger, whole } from './numbers.js';
import type { Place } from './syntax.js';
import { asHandle, asNumber, type Data, type Placed, packed, type RowValue } from './values.js';

/** An element of an array, or a column of another row. */
export interface Element {
  readonly source: Source;
  /** It is 0 where the element does not exist. */
  readonly index: Node;
  readonly exists: Node;
}

const OWN_ROW = /* @__PURE__ */ nodeOf('row');
const hasState = (state: number): Node => apply('equalBits', nodeOf('state'), integer(state));

function placeIn<Item>(items: Item[], item: Item): number {
  return items.includes(item) ? items.indexOf(item) : items.push(item) - 1;
}

/** The outside thing that a value names, if `isRight` accepts it. */
function thingOf<Right>({ value, at }: Placed, isRight: (thing: Right) => unknown, what: string): Right {
  if (value.kind === 'thing' && isRight(Object(value.thing))) return value.thing as Right;
  throw new Mistake(at, `This must be ${what} from outside the formula.`);
}

/** A row from a number that may be `NONE`. */
function rowOrNull(table: Rows, number: Node): RowValue {
  const exists = apply('lessUnsigned', number, integer(NONE));
  return { kind: 'row', table, node: and(number, exists), exists };
}

/** A value as two words, from which an effect works out all of its digits. */
export function wordsOf(placed: Placed): Node[] {
  const { value } = placed;
  const number = value.kind === 'packed' ? whole(value.node) : asNumber(placed);
  return [floatOf(number), bitsOf(number)];
}

export class Reach {
  readonly links: Links;
  readonly ownRow: RowValue;
  /** By effect, where it was written. */
  readonly places: Place[] = [];
  usesHandles = false;

  constructor(
    private readonly table: Rows,
    private readonly flow: Flow,
  ) {
    this.links = { sources: [], tables: [table], grids: [], searches: [], effects: [] };
    this.ownRow = { kind: 'row', table, node: OWN_ROW, exists: ALWAYS };
  }

  arrayOf(placed: Placed): Source {
    const isArray = (thing: TypedArray): boolean => ArrayBuffer.isView(thing) && isArrayType(typeOf(thing));
    const array = thingOf(placed, isArray, 'a typed array');
    if (Object(array.buffer).resizable) throw new Mistake(placed.at, 'A formula cannot use a resizable buffer.');
    return { name: Object(placed.value).name, array };
  }

  /** An index is rounded down. */
  element(source: Source, placed: Placed): Element {
    const number = asNumber(placed);
    const node = floatOf(number);
    const hasLowDigits = number.isWide || mayBeLargeInteger(number);
    const isExact = hasLowDigits && number.bits && and(isLarge(node), less(node, 2 ** 31));
    const truncated = apply('saturate', node);
    const index = isInt32(number) ? bitsOf(number) : isExact ? select(isExact, bitsOf(number), truncated) : truncated;
    const isBelowEnd = apply('lessUnsigned', index, integer(source.array.length));
    const exists = isInt32(number) ? isBelowEnd : and(isBelowEnd, lessOrEqual(0, node));
    return { source, index: and(index, exists), exists };
  }

  /** The element's bits, or 0. */
  read({ source, index, exists }: Element): Node {
    const { sources } = this.links;
    const known = sources.find(({ array, table }) => array === source.array && table === source.table);
    return and(nodeOf('read', placeIn(sources, known ?? source), index), exists);
  }

  /** Adds an effect for the live rows that get here, and that `exists` picks. */
  defer(effect: Effect, at: Place, exists: Node, target: Node, words: Node[] = []): void {
    const { flow, links } = this;
    const mask = and(and(flow.rows, exists), hasState(ROW_ALIVE));
    this.places.push(at);
    flow.effects.push(nodeOf('effect', links.effects.push(effect) - 1, mask, OWN_ROW, target, ...words));
  }

  follow(table: Placed, handle: Placed): RowValue {
    const rows = thingOf(table, (thing: Rows) => thing.rowStates && thing.rowOf, 'a table');
    const bits = asHandle(handle);
    // A parameter's row is the same for all, and is looked up once.
    const mask = bits.kind === 'input' ? ALWAYS : this.presentRows();
    return rowOrNull(rows, this.lookUp('rowOf', rows, mask, bits));
  }

  handleOf({ table, node, exists }: RowValue): Data {
    const mask = and(this.presentRows(), exists);
    return packed(table ? this.lookUp('handleOf', table, mask, node) : NEVER, 'This is a handle');
  }

  /** How many numbers follow the grid in the arguments of a search, apart from the distance. */
  axesOf(grid: Placed): number {
    return this.gridOf(grid).sortedRows().axes;
  }

  /** `numbers` are a point or two, and then the distance. */
  search(kind: 'within' | 'along' | 'nearest', placed: Placed, numbers: Node[]): { node: Node; found: RowValue } {
    const { links, flow } = this;
    const grid = this.gridOf(placed);
    const { table, axes } = grid.sortedRows();
    placeIn(links.tables, table);
    const query = Array.from({ length: QUERY_DISTANCE + 1 }, () => float(0));
    for (const [index, number] of numbers.slice(0, -1).entries())
      query[index < axes ? index : QUERY_END_X + index - axes] = number;
    query[QUERY_DISTANCE] = numbers[numbers.length - 1];
    // The loop around it is an operand, so that it stays there even if its mask turns out to be a constant.
    const outer = flow.loops.slice(-1).map(({ search }) => search);
    const skipped = haveSameRows(table, this.table) ? OWN_ROW : integer(NONE);
    const detail = links.searches.push(placeIn(links.grids, grid)) - 1;
    const node = nodeOf(kind, detail, this.presentRows(), skipped, ...query, ...outer);
    const found: RowValue = { kind: 'row', table, node: apply('other', node), exists: ALWAYS };
    return { node, found: kind === 'nearest' ? rowOrNull(table, node) : found };
  }

  private lookUp(kind: 'rowOf' | 'handleOf', table: Rows, mask: Node, key: Node): Node {
    this.usesHandles = true;
    return nodeOf(kind, placeIn(this.links.tables, table), mask, key);
  }

  private gridOf(placed: Placed): SpatialIndex {
    return thingOf(placed, (thing: SpatialIndex) => thing.sortedRows, 'a grid');
  }

  /** Absent rows hold anything, which must not reach a table or a grid. */
  private presentRows(): Node {
    return and(this.flow.rows, not(hasState(ROW_ABSENT)));
  }
}
