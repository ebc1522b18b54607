import type { ComponentRef, QueryTerm } from 'bitecs';
import { NONE } from '../../core/numbers.js';
import { impossibleState } from '../../core/snapshots/errors.js';
import type { Table } from '../../core/snapshots/tables.js';
import { isRelation } from '../internals/component-kinds.js';
import type { Hierarchy } from '../internals/hierarchies.js';
import { combine, OPERATORS } from '../internals/terms.js';
import type { QueryShape } from '../internals/tracked-query.js';
import { BUFFERED, REPLACED } from './encoder.js';

const MAX_INTEGER = 2 ** 31 - 1;
/** bitECS itself understands no operator inside another. */
const MAX_NESTING = 8;

/** A symbol that a file names, and the world does not. It stands in for each component or pair that mentions it. */
export class UnknownSymbol {
  constructor(
    readonly table: Table,
    /** Whether the game has asked to leave it behind. */
    readonly dropped: boolean,
    /** A pair brings wildcard pairs with it, which could not be told from other pairs'. So it cannot be dropped. */
    readonly isInPair = false,
  ) {}
}

export const isDropped = (component: ComponentRef): boolean => component instanceof UnknownSymbol && component.dropped;

/** Reads what an `Encoder` wrote, and trusts none of it. */
export class Decoder {
  private at = 0;

  constructor(
    private readonly words: Int32Array,
    private readonly symbols: readonly unknown[],
    private readonly idCount: number,
    private readonly owner: string,
  ) {}

  get isDone(): boolean {
    return this.at === this.words.length;
  }

  integer(least: number, most = MAX_INTEGER): number {
    const value = this.words[this.at++];
    if (value >= least && value <= most) return value;
    throw impossibleState(this.owner);
  }

  /** A count, and then that many of what `read` reads. */
  many<Element>(read: () => Element): Element[] {
    return Array.from({ length: this.integer(0, this.words.length - this.at) }, read);
  }

  /** What `read` reads, again and again until the end. */
  rest<Element>(read: () => Element): Element[] {
    const elements: Element[] = [];
    while (!this.isDone) elements.push(read());
    return elements;
  }

  /** A list of entity ids, none of them twice. */
  ids(): number[] {
    const ids = this.many(() => this.integer(1, this.idCount));
    if (new Set(ids).size < ids.length) throw impossibleState(this.owner);
    return ids;
  }

  component(): ComponentRef {
    const symbol = this.symbol(this.integer(0));
    const code = this.integer(-MAX_INTEGER);
    const target = code < 0 ? this.symbol(~code) : code;
    if (code !== 0 && symbol instanceof UnknownSymbol) return new UnknownSymbol(symbol.table, false, true);
    if (symbol instanceof UnknownSymbol || (code === 0 && Object(symbol) === symbol)) return symbol;
    if (code === 0 || !isRelation(symbol)) throw impossibleState(this.owner);
    return target instanceof UnknownSymbol
      ? new UnknownSymbol(target.table, false, true)
      : (symbol as (target: unknown) => ComponentRef)(target);
  }

  components(count: number): ComponentRef[] {
    if (count > this.words.length) throw impossibleState(this.owner);
    return Array.from({ length: count }, () => this.component());
  }

  /** An entity's saved id, and what its name means now. */
  namedId(): { eid: number; meaning: unknown } {
    return { eid: this.integer(1), meaning: this.symbol(this.integer(0)) };
  }

  shape(): QueryShape {
    const flags = this.integer(0, BUFFERED | REPLACED);
    return { terms: this.terms(0), buffered: (flags & BUFFERED) !== 0, replaced: (flags & REPLACED) !== 0 };
  }

  hierarchies(queryCount: number): Hierarchy[] {
    return this.rest(() => this.hierarchy(queryCount));
  }

  private hierarchy(queryCount: number): Hierarchy {
    const relation = this.symbol(this.integer(0));
    if (!isRelation(relation) && !(relation instanceof UnknownSymbol)) throw impossibleState(this.owner);
    const maxDepth = this.integer(0);
    const depths = this.many(() => this.integer(NONE));
    const dirty = this.ids();
    const levels = this.many((): Hierarchy['levels'][number] => [this.integer(0), this.ids()]);
    if (depths.length > this.idCount + 1) throw impossibleState(this.owner);
    const sorted = this.integer(NONE, queryCount - 1);
    return { relation, maxDepth, depths, dirty, levels, sorted, view: this.many(() => this.integer(0, this.idCount)) };
  }

  private terms(nesting: number): QueryTerm[] {
    if (nesting > MAX_NESTING) throw impossibleState(this.owner);
    return this.many(() => {
      if (!(this.words[this.at] < 0)) return this.component();
      return combine(OPERATORS[~this.integer(-OPERATORS.length)], this.terms(nesting + 1));
    });
  }

  private symbol(number: number): unknown {
    if (number >= this.symbols.length) throw impossibleState(this.owner);
    return this.symbols[number];
  }
}
