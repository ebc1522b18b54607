import type { FieldReader, FieldWriter, Saveable, SavedArrays, SavedField } from '../../core/arena/saveable.js';
import { LifetimeError } from '../../core/errors.js';
import { restoreHandles, saveHandles } from '../../core/pool/handle-save.js';
import { withRoom } from '../internals/arrays.js';
import { isRelation } from '../internals/component-kinds.js';
import type { Host } from '../internals/host.js';
import type { QueryShape } from '../internals/tracked-query.js';
import type { WorldPool, WorldState } from '../world-state.js';
import { Adoption } from './adoption.js';
import { Decoder } from './decoder.js';
import { Encoder } from './encoder.js';
import { type Layout, makeLayout, symbolNameOf } from './layout.js';
import { StoreSaver } from './store-saver.js';

/** A world as snapshots see it, with its stores and entity pools. `makeLayout` names the fields, in the same order. */
export class WorldContent implements Saveable {
  readonly subject: object;
  private layout: Layout;
  /** Each save keeps its `fields`, and with them its layout. */
  private readonly layouts = new WeakMap<readonly SavedField[], Layout>();
  private readonly host: Host;
  private readonly encoder = new Encoder();
  private readonly storeSaver: StoreSaver;

  constructor(private readonly world: WorldState) {
    this.subject = world.world;
    this.host = world.host;
    this.storeSaver = new StoreSaver(world);
    this.layout = this.newLayout([], []);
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
    this.saveIds(writer);
    for (let at = 0; at < pools.length; at++) this.savePool(writer, pools[at]);
    this.saveShapes(writer);
    this.saveComponents(writer);
    this.saveResults(writer);
    if (!host.hierarchies.isEmpty) for (const hierarchy of host.hierarchies.describe()) encoder.hierarchy(hierarchy);
    this.flush(writer);
    for (let at = 0; at < stores.length; at++) this.storeSaver.save(writer, stores[at]);
    const symbols = encoder.finish();
    for (let number = 0; number < symbols.length; number++) {
      encoder.integer(number);
      this.flush(writer);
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
    this.restoreIds(reader);
    for (let at = 0; at < pools.length; at++) this.restorePool(reader, pools[at]);
    // The shapes' own field is for bytes and checksums.
    reader.next();
    this.restoreComponents(reader, symbols);
    this.restoreResults(reader, shapes.length);
    this.restoreHierarchies(reader, symbols, shapes.length);
    const endId = Math.max(oldIdCount, ids.count) + 1;
    for (let at = 0; at < stores.length; at++) this.storeSaver.restore(reader, stores[at], endId);
    for (let number = 0; number < symbols.length; number++) reader.next();
    ids.keepPromises();
    for (let at = 0; at < pools.length; at++) pools[at].afterRestore();
    queries.refillUnsaved();
    this.world.restoring = false;
  }

  requirePortable(fields: readonly SavedField[]): void {
    const { symbols } = this.layouts.get(fields) as Layout;
    const numbers = fields.slice(fields.length - symbols.length);
    const unnamed = numbers.findIndex(({ name }) => symbolNameOf(name) === undefined);
    if (unnamed < 0) return;
    throw new TypeError(
      `${this.world.label} cannot be written as bytes: ${this.describe(symbols[unnamed])} had no name when it was saved. ` +
        'Call nameComponents(world, { Enemy, ChildOf }) with every tag and relation, and save again.',
    );
  }

  adopt(saved: SavedArrays): SavedArrays {
    this.world.adopting = true;
    try {
      const { arrays, symbols, shapes } = new Adoption(this.world, saved);
      this.layout = this.newLayout(symbols, shapes);
      return arrays;
    } finally {
      this.world.adopting = false;
    }
  }

  private requireAtRest(done: string): void {
    if (this.host.callbacks.depth === 0) return;
    throw new LifetimeError(
      `${this.world.label} cannot be ${done} from an observer or an onTargetRemoved, because a spawn, a sweep or ` +
        'another change is half done. Set a flag there, and act on it after the tick.',
    );
  }

  /** Ends a field of what the encoder holds. */
  private flush(writer: FieldWriter): void {
    writer.copy(this.encoder.words, this.encoder.length);
    this.encoder.length = 0;
  }

  private savePool(writer: FieldWriter, { plainComponents, slots }: WorldPool): void {
    this.encoder.components(plainComponents);
    this.flush(writer);
    writer.copy(slots.ids, slots.reached);
    const { queue, queueStart, queueSize } = slots;
    const at = writer.open(queueSize);
    for (let place = 0; place < queueSize; place++) writer.words[at + place] = queue[queueStart + place];
    writer.close(at + queueSize);
    saveHandles(slots.handles, writer);
  }

  private restorePool(reader: FieldReader, { slots }: WorldPool): void {
    reader.next();
    const reached = reader.next();
    slots.ids = withRoom(slots.ids, reached);
    reader.copyTo(slots.ids);
    const queueSize = reader.next();
    reader.copyTo(slots.queue);
    slots.restore(reached, queueSize);
    restoreHandles(slots.handles, reader);
  }

  private saveIds(writer: FieldWriter): void {
    const { ids } = this.host;
    this.encoder.integer(ids.count);
    this.flush(writer);
    const { measuring } = writer;
    const { liveCount, freeCount } = ids;
    writer.copy(ids.births.log, measuring ? liveCount : ids.births.compact());
    let at = writer.open(liveCount);
    if (!measuring) ids.copyTo(writer.words, at, 0, liveCount);
    writer.close(at + liveCount);
    at = writer.open(freeCount);
    if (!measuring) ids.copyTo(writer.words, at, liveCount, freeCount);
    writer.close(at + freeCount);
  }

  private restoreIds(reader: FieldReader): void {
    const { ids } = this.host;
    let count = reader.next();
    reader.copyTo(ids.births.log);
    ids.births.restore(count);
    count = reader.next();
    ids.restore(reader.words, reader.at, count, true);
    count = reader.next();
    ids.restore(reader.words, reader.at, count, false);
  }

  private saveShapes(writer: FieldWriter): void {
    const { queries } = this.host;
    const { all } = queries;
    for (let at = 0; at < all.length; at++) if (all[at].isSaved) this.encoder.shape(queries.shapeOf(all[at]));
    this.flush(writer);
  }

  private saveResults(writer: FieldWriter): void {
    const { all } = this.host.queries;
    let length = 0;
    for (let at = 0; at < all.length; at++) {
      if (all[at].isSaved) length += 2 + all[at].members.length + all[at].leaving.length;
    }
    const start = writer.open(length);
    for (let index = 0, at = start; index < all.length && !writer.measuring; index++) {
      if (!all[index].isSaved) continue;
      at = this.writeList(writer.words, at, all[index].members);
      at = this.writeList(writer.words, at, all[index].leaving);
    }
    writer.close(start + length);
  }

  private writeList(words: Int32Array, at: number, list: readonly number[]): number {
    words[at++] = list.length;
    for (let index = 0; index < list.length; index++) words[at + index] = list[index];
    return at + list.length;
  }

  private restoreResults(reader: FieldReader, queryCount: number): void {
    const { queries } = this.host;
    reader.next();
    const { words } = reader;
    for (let index = 0, { at } = reader, restored = 0; restored < queryCount; index++) {
      const tracked = queries.all[index];
      if (!tracked.isSaved) continue;
      tracked.restore(words, at + 1, words[at]);
      at += 1 + words[at];
      for (let leaving = words[at++]; leaving > 0; leaving--) queries.dismiss(tracked.query, words[at++]);
      restored++;
    }
  }

  private saveComponents(writer: FieldWriter): void {
    const { encoder } = this;
    const { ids, components } = this.host;
    const idCount = components.touchedCount > 0 ? ids.count : 0;
    const start = writer.open(idCount + 1);
    const { words } = writer;
    let end = start;
    for (let eid = 1; eid <= idCount; eid++) {
      const held = components.setOf(eid);
      if (!held) continue;
      // Looking at an entity touches it, which must not show in a checksum.
      if (ids.ownerOf(eid)?.archetype.describes(eid)) components.forget(eid);
      else {
        while (end < start + eid) words[end++] = 0;
        words[end++] = held.size + 1;
        for (const component of held) encoder.component(component);
      }
    }
    writer.close(end);
    this.flush(writer);
    if (components.touchedCount > 0)
      for (let eid = 1; eid <= idCount; eid++) if (components.isRelated(eid)) encoder.integer(eid);
    this.flush(writer);
  }

  private restoreComponents(reader: FieldReader, symbols: readonly unknown[]): void {
    const { components } = this.host;
    const end = reader.next();
    if (end > 0) {
      const counts = reader.words.subarray(reader.at, reader.at + end);
      const decoder = this.decode(reader, reader.next(), symbols);
      for (const [eid, count] of counts.entries()) {
        if (count > 0) components.restore(eid, decoder.components(count - 1));
      }
    } else reader.next();
    const relatedCount = reader.next();
    components.restoreRelated(reader.words, reader.at, relatedCount);
  }

  private restoreHierarchies(reader: FieldReader, symbols: readonly unknown[], queryCount: number): void {
    const { hierarchies } = this.host;
    const length = reader.next();
    if (length > 0 || !hierarchies.isEmpty)
      hierarchies.restore(this.decode(reader, length, symbols).hierarchies(queryCount));
  }

  private decode({ words, at }: FieldReader, length: number, symbols: readonly unknown[]): Decoder {
    return new Decoder(words.subarray(at, at + length), symbols, this.host.ids.count, this.world.label);
  }

  private layoutFits(symbols: readonly unknown[]): boolean {
    const { layout, world } = this;
    if (layout.symbols !== symbols || layout.pools !== world.pools) return false;
    return layout.namesRevision === world.names.revision && this.host.queries.have(layout.shapes);
  }

  private newLayout(symbols: readonly unknown[], shapes: readonly QueryShape[]): Layout {
    const layout = makeLayout(this.world, symbols, shapes);
    this.layouts.set(layout.fields, layout);
    return layout;
  }

  private describe(symbol: unknown): string {
    if (Object(symbol) !== symbol) return `the relation target ${String(symbol)}`;
    if (isRelation(symbol)) return 'a relation';
    const pool = this.world.pools.find(({ plainComponents }) => plainComponents.includes(symbol));
    const keys = Object.keys(symbol as object).slice(0, 4);
    return (keys.length > 0 ? `a component with ${keys.join(', ')}` : 'a tag') + (pool ? ` of ${pool.label}` : '');
  }
}
