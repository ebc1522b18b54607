import type { Arena } from '../core/arena/arena.js';
import type { Lifetime } from '../core/arena/lifetime.js';
import { Inspectable } from '../core/inspectable.js';
import type { Handle, Row } from '../core/pool/handle.js';
import { rowObjects, summarizeRows } from '../core/pool/row-objects.js';
import type { RowObject, Rows } from '../core/pool/rows.js';
import { type Columns, emptyColumns, giveColumns, type Schema } from '../core/pool/schema.js';
import type { ArrayType, TypedArray } from '../core/typed-arrays.js';
import type { EntitySlots } from './entity-slots.js';
import type { StoreRecord } from './store-record.js';

/** The schema of a view, from its columns. */
export type SchemaOf<Of extends Record<string, TypedArray>> = { [Name in keyof Of]: ArrayType<Of[Name]> };

/** What a view passes on from its entity pool. */
type ViewedPool = Pick<Rows, 'name' | 'label' | 'arena' | 'capacity' | 'kill' | 'killMany' | 'handle'> & {
  entityOf(handle: Handle): number;
  trySpawn(): number;
};

/** Throws a `TypeError` unless each column is a different one of `stores`. */
export function requireViewColumns(
  owner: string,
  columns: Record<string, TypedArray>,
  stores: readonly StoreRecord[],
): void {
  if (Object(columns) !== columns || Array.isArray(columns) || ArrayBuffer.isView(columns)) {
    throw new TypeError(`${owner}: view() takes an object of columns, such as { x: Position.x }.`);
  }
  const entries = Object.entries(columns);
  for (const [name, column] of entries) {
    if (!stores.some(({ views }) => views.includes(column))) {
      const own = stores.map(({ lifetime }) => lifetime.label).join(', ') || 'it has none';
      throw new TypeError(`${owner}: "${name}" is not a column of the pool's own stores (${own}).`);
    }
    const [first] = entries.find(([, other]) => other === column) ?? [];
    if (first !== name)
      throw new TypeError(`${owner}: "${first}" and "${name}" are the same column. Give it one name.`);
  }
}

/** An entity pool as a table, whose row numbers are entity ids. Make one with `entityPool.view(columns)`. */
export class EntityView<Of extends Schema = Schema> extends Inspectable implements Rows<Of> {
  readonly name: string;
  readonly label: string;
  readonly arena: Arena;
  readonly capacity: number;
  readonly lifetime: Lifetime;
  readonly columns!: Columns<Of>;

  /** @internal */
  constructor(
    private readonly pool: ViewedPool,
    private readonly slots: EntitySlots,
    columns: Record<string, TypedArray>,
  ) {
    super();
    this.name = pool.name;
    this.label = pool.label;
    this.arena = pool.arena;
    this.capacity = pool.capacity;
    this.lifetime = slots.lifetime;
    giveColumns(this, Object.keys(columns), Object.values(columns));
    this.lifetime.onEnd(() => emptyColumns(this.columns));
  }

  get [Symbol.toStringTag](): string {
    return 'EntityView';
  }

  get firstRow(): number {
    return this.slots.firstRow;
  }

  get endRow(): number {
    return this.slots.endRow;
  }

  get count(): number {
    return this.slots.count;
  }

  get liveCount(): number {
    return this.slots.liveCount;
  }

  get rowStates(): Uint8Array {
    return this.slots.states;
  }

  get rowVersion(): number {
    return this.slots.rowVersion;
  }

  /** The pool's `trySpawn`. */
  trySpawn(): number {
    return this.pool.trySpawn();
  }

  handle(row: Row): Handle {
    return this.pool.handle(row);
  }

  rowOf(handle: Handle): number {
    return this.pool.entityOf(handle);
  }

  kill(row: Row): void {
    this.pool.kill(row);
  }

  killMany(rows: Int32Array, count: number): void {
    this.pool.killMany(rows, count);
  }

  toObjects(): RowObject<Of>[] {
    this.lifetime.requireLive();
    return rowObjects(this);
  }

  protected summarize(mostItems: number): object {
    return { name: this.name, capacity: this.capacity, ...summarizeRows(this, mostItems) };
  }

  /** @internal Whether it has just these columns. */
  shows(columns: Record<string, TypedArray>): boolean {
    const own = Object.entries(this.columns);
    return own.length === Object.keys(columns).length && own.every(([name, column]) => columns[name] === column);
  }
}
