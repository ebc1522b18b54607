import type { ComponentRef, QueryTerm } from 'bitecs';
import type { FieldWriter } from '../../core/snapshots/saveable.js';
import { withRoom } from '../internals/arrays.js';
import { isCurrentPair, isEntityId, relationOf, targetOf } from '../internals/component-kinds.js';
import type { Hierarchy } from '../internals/hierarchies.js';
import { OPERATORS, operandsOf, operatorOf } from '../internals/terms.js';
import type { QueryShape } from '../internals/tracked-query.js';

export const BUFFERED = 1;
export const REPLACED = 2;

/** The components, relations, targets and prefabs that a save mentions, by number. */
export interface Symbols {
  readonly all: readonly unknown[];
  /** How many of them a pool or an entity has. The rest are named ids, or only queries mention them. */
  readonly essential: number;
}

/**
 * Writes a world's records as integers, as docs/snapshot-format.md lays them out. Components and relations become symbols, numbered
 * by first mention, so that the numbers depend on the state alone. Writing the same again makes no garbage.
 */
export class Encoder {
  private words = new Int32Array(0);
  private length = 0;
  private symbols: unknown[] = [];
  private readonly numbers = new Map<unknown, number>();
  /** How many of `symbols` this save has mentioned so far. The rest are the previous save's. */
  private mentioned = 0;
  private essential = 0;
  private published: Symbols | undefined = undefined;

  /** What is first mentioned from here on is not essential. */
  startQueries(): void {
    if (this.essential !== this.mentioned) this.published = undefined;
    this.essential = this.mentioned;
  }

  /** Ends a save, and returns its symbols: the same object as last time, if they are the same. */
  finish(): Symbols {
    this.dropUnmentioned();
    this.restart();
    this.published ??= { all: [...this.symbols], essential: this.essential };
    return this.published;
  }

  /** Starts a save. */
  restart(): void {
    this.mentioned = this.length = 0;
  }

  /** Ends a field of what has been written since the last one. */
  flush(writer: FieldWriter): void {
    writer.copy(this.words, this.length);
    this.length = 0;
  }

  /** The same, as a new array. */
  take(): Int32Array {
    const field = this.words.slice(0, this.length);
    this.length = 0;
    return field;
  }

  integer(value: number): void {
    this.words = withRoom(this.words, this.length + 1);
    this.words[this.length++] = value;
  }

  list(values: readonly number[]): void {
    this.integer(values.length);
    for (let at = 0; at < values.length; at++) this.integer(values[at]);
  }

  component(component: ComponentRef): void {
    const isPair = isCurrentPair(component);
    const target = targetOf(component);
    this.integer(this.numberOf(isPair ? relationOf(component) : component));
    if (isPair) this.integer(isEntityId(target) ? target : ~this.numberOf(target));
    else this.integer(0);
  }

  components(components: readonly ComponentRef[]): void {
    for (let at = 0; at < components.length; at++) this.component(components[at]);
  }

  /** The id as it is, and then as a symbol, which bytes hold by its name. */
  namedId(eid: number): void {
    this.integer(eid);
    this.integer(this.numberOf(eid));
  }

  shape({ terms, buffered, replaced }: QueryShape): void {
    this.integer((buffered ? BUFFERED : 0) | (replaced ? REPLACED : 0));
    this.terms(terms);
  }

  hierarchy({ relation, maxDepth, depths, dirty, levels, sorted, view }: Hierarchy): void {
    this.integer(this.numberOf(relation));
    this.integer(maxDepth);
    this.list(depths);
    this.list(dirty);
    this.integer(levels.length);
    for (const [depth, entities] of levels) {
      this.integer(depth);
      this.list(entities);
    }
    this.integer(sorted);
    this.list(view);
  }

  private terms(terms: readonly QueryTerm[]): void {
    this.integer(terms.length);
    for (let at = 0; at < terms.length; at++) {
      const operator = operatorOf(terms[at]);
      if (operator) {
        this.integer(~OPERATORS.indexOf(operator));
        this.terms(operandsOf(terms[at]));
      } else this.component(terms[at]);
    }
  }

  private numberOf(symbol: unknown): number {
    const known = this.numbers.get(symbol);
    if (known !== undefined && known < this.mentioned) return known;
    if (known !== this.mentioned) {
      this.dropUnmentioned();
      this.numbers.set(symbol, this.symbols.push(symbol) - 1);
      this.published = undefined;
    }
    return this.mentioned++;
  }

  private dropUnmentioned(): void {
    while (this.symbols.length > this.mentioned) {
      this.numbers.delete(this.symbols.pop());
      this.published = undefined;
    }
  }
}
