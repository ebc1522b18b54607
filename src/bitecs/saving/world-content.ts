import { LifetimeError } from '../../core/errors.js';
import type { HandleTable } from '../../core/pool/handle-table.js';
import type {
  FieldReader,
  FieldWriter,
  Load,
  Saveable,
  SavedArrays,
  SavedField,
} from '../../core/snapshots/saveable.js';
import type { Table } from '../../core/snapshots/tables.js';
import { isEntityId, isRelation, relationOf } from '../internals/component-kinds.js';
import type { Host } from '../internals/host.js';
import type { QueryShape } from '../internals/tracked-query.js';
import type { WorldState } from '../world-state.js';
import { adoptWorld } from './adoption/adopt-world.js';
import { ComponentSaver } from './component-saver.js';
import { Encoder, type Symbols } from './encoder.js';
import { IdSaver } from './id-saver.js';
import { type Layout, makeLayout, symbolNameOf } from './layout.js';
import { QuerySaver } from './query-saver.js';
import { StoreSaver } from './store-saver.js';
import { poolTables, storeTables } from './tables.js';

/** A world as snapshots see it, with its stores and entity pools. `makeLayout` names the fields, in the same order. */
export class WorldContent implements Saveable {
  readonly subject: object;
  private layout: Layout;
  /** Each save keeps its `fields`, and with them its layout. */
  private readonly layouts = new WeakMap<readonly SavedField[], Layout>();
  private readonly host: Host;
  private readonly encoder = new Encoder();
  private readonly idSaver: IdSaver;
  private readonly querySaver: QuerySaver;
  private readonly componentSaver: ComponentSaver;
  private readonly storeSaver: StoreSaver;

  constructor(private readonly world: WorldState) {
    this.subject = world.world;
    this.host = world.host;
    this.idSaver = new IdSaver(world.host, this.encoder);
    this.querySaver = new QuerySaver(world.host, this.encoder);
    this.componentSaver = new ComponentSaver(world.host, this.encoder);
    this.storeSaver = new StoreSaver(world);
    this.layout = this.newLayout(this.encoder.finish(), []);
  }

  get fields(): readonly SavedField[] {
    return this.layout.fields;
  }

  save(writer: FieldWriter): void {
    const { host, encoder } = this;
    const { pools, stores } = this.world;
    this.requireAtRest('saved');
    host.endCascade();
    encoder.restart();
    this.idSaver.saveIds(writer);
    for (let at = 0; at < pools.length; at++) this.idSaver.savePool(writer, pools[at]);
    this.componentSaver.saveComponents(writer);
    encoder.startQueries();
    this.querySaver.saveShapes(writer);
    this.querySaver.saveResults(writer);
    this.componentSaver.saveHierarchies(writer);
    for (let at = 0; at < stores.length; at++) this.storeSaver.save(writer, stores[at]);
    this.saveKeptIds(writer);
    const symbols = encoder.finish();
    for (let number = 0; number < symbols.all.length; number++) {
      encoder.integer(number);
      encoder.flush(writer);
    }
    if (!this.layoutFits(symbols)) this.layout = this.newLayout(symbols, host.queries.shapes());
  }

  requireRestorable(): void {
    this.requireAtRest('restored');
  }

  beforeRestore(): void {
    this.world.restoring = true;
  }

  restore(reader: FieldReader): void {
    const { ids, components, queries } = this.host;
    const { pools, stores } = this.world;
    const { symbols, shapes } = this.layouts.get(reader.fields) as Layout;
    const oldIdCount = ids.count;
    this.host.endCascade();
    components.wipe();
    for (let at = 0; at < pools.length; at++) pools[at].beforeRestore();
    reader.next();
    ids.parkAll(reader.words[reader.at]);
    queries.arrange(shapes);
    this.idSaver.restoreIds(reader);
    for (let at = 0; at < pools.length; at++) this.idSaver.restorePool(reader, pools[at]);
    this.componentSaver.restoreComponents(reader, symbols.all);
    // The shapes' own field is for bytes.
    reader.next();
    this.querySaver.restoreResults(reader, shapes.length);
    this.componentSaver.restoreHierarchies(reader, symbols.all, shapes.length);
    const endId = Math.max(oldIdCount, ids.count) + 1;
    for (let at = 0; at < stores.length; at++) this.storeSaver.restore(reader, stores[at], endId);
    ids.keepPromises();
    for (let at = 0; at < pools.length; at++) pools[at].afterRestore();
    this.host.hierarchies.touchKnown();
    queries.refillUnsaved();
    this.world.restoring = false;
  }

  requirePortable(fields: readonly SavedField[]): void {
    const { symbols, stores } = this.layouts.get(fields) as Layout;
    const ofPair = stores.find(({ component }) => relationOf(component));
    if (ofPair) {
      throw new TypeError(
        `${this.world.label} cannot be written as bytes: a relation made ${ofPair.lifetime.label} for one of its pairs, ` +
          'and a new level would not have it. Keep those values in an ordinary store.',
      );
    }
    const numbers = fields.slice(fields.length - symbols.all.length);
    const unnamed = numbers.findIndex(({ name }) => symbolNameOf(name) === undefined);
    if (unnamed < 0) return;
    const symbol = symbols.all[unnamed];
    const wanted = isEntityId(symbol)
      ? '{ orc, boss }) with every prefab that the level is built with'
      : '{ Enemy, ChildOf }) with every tag and relation';
    throw new TypeError(
      `${this.world.label} cannot be written as bytes: ${this.describe(symbol)} had no name when it was saved. ` +
        `Call nameComponents(world, ${wanted}, and save again.`,
    );
  }

  handleTables(): HandleTable[] {
    return this.world.pools.map(({ slots }) => slots.handles);
  }

  tablesIn(fields: readonly SavedField[]): Table[] {
    return (this.layouts.get(fields) as Layout).tables;
  }

  adopt(saved: SavedArrays, load: Load): SavedArrays {
    this.world.adopting = true;
    try {
      const { arrays, symbols, shapes } = adoptWorld(this.world, saved, load);
      this.layout = this.newLayout(symbols, shapes);
      return arrays;
    } finally {
      this.world.adopting = false;
    }
  }

  private saveKeptIds(writer: FieldWriter): void {
    const { encoder } = this;
    const { builtPrefabs, names } = this.world;
    for (let at = 0; at < builtPrefabs.length; at++) encoder.integer(builtPrefabs[at]);
    encoder.flush(writer);
    // Only names can tell two prefabs that have changed places from two whose values have changed.
    for (let at = 0; builtPrefabs.length > 1 && at < builtPrefabs.length; at++) {
      if (names.nameOf(builtPrefabs[at]) === undefined) encoder.namedId(builtPrefabs[at]);
    }
    for (let at = 0; at < names.ids.length; at++) encoder.namedId(names.ids[at]);
    encoder.flush(writer);
  }

  private requireAtRest(done: string): void {
    if (this.host.callbacks.depth === 0) return;
    throw new LifetimeError(
      `${this.world.label} cannot be ${done} from an observer or an onTargetRemoved, because a spawn, a sweep or ` +
        'another change is half done. Set a flag there, and act on it after the tick.',
    );
  }

  private layoutFits(symbols: Symbols): boolean {
    const { layout, world } = this;
    if (layout.symbols !== symbols || layout.pools !== world.pools) return false;
    return layout.namesRevision === world.names.revision && this.host.queries.have(layout.shapes);
  }

  private newLayout(symbols: Symbols, shapes: readonly QueryShape[]): Layout {
    const { world } = this;
    const layout = makeLayout(world, symbols, shapes, [...storeTables(world), ...poolTables(world)]);
    this.layouts.set(layout.fields, layout);
    return layout;
  }

  private describe(symbol: unknown): string {
    if (isEntityId(symbol)) return `the prefab with the id ${symbol}`;
    if (Object(symbol) !== symbol) return `the relation target ${String(symbol)}`;
    if (isRelation(symbol)) return 'a relation';
    const pool = this.world.pools.find(({ plainComponents }) => plainComponents.includes(symbol));
    const keys = Object.keys(symbol as object).slice(0, 4);
    return (keys.length > 0 ? `a component with ${keys.join(', ')}` : 'a tag') + (pool ? ` of ${pool.label}` : '');
  }
}
