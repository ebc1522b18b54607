import type { FieldReader, FieldWriter } from '../../core/snapshots/saveable.js';
import type { Host } from '../internals/host.js';
import { Decoder } from './decoder.js';
import type { Encoder } from './encoder.js';

/** Saves what untouched pooled entities do not have: components of their own, pairs, and places in hierarchies. */
export class ComponentSaver {
  constructor(
    private readonly host: Host,
    private readonly encoder: Encoder,
  ) {}

  saveComponents(writer: FieldWriter): void {
    const { encoder } = this;
    const { ids, components, hierarchies } = this.host;
    const idCount = components.touchedCount > 0 ? ids.count : 0;
    const start = writer.open(idCount + 1);
    const { words } = writer;
    let end = start;
    for (let eid = 1; eid <= idCount; eid++) {
      const held = components.setOf(eid);
      if (!held) continue;
      // Looking at an entity touches it, which must not show in a checksum.
      if (!ids.ownerOf(eid)?.archetype.describes(eid)) {
        while (end < start + eid) words[end++] = 0;
        words[end++] = held.size + 1;
        for (const component of held) encoder.component(component);
      } else if (!hierarchies.knows(eid)) components.forget(eid);
    }
    writer.close(end);
    this.encoder.flush(writer);
    for (let eid = 1; eid <= idCount; eid++) if (components.isRelated(eid)) encoder.integer(eid);
    this.encoder.flush(writer);
  }

  restoreComponents(reader: FieldReader, symbols: readonly unknown[]): void {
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

  saveHierarchies(writer: FieldWriter): void {
    const { hierarchies } = this.host;
    if (!hierarchies.isEmpty) for (const hierarchy of hierarchies.describe()) this.encoder.hierarchy(hierarchy);
    this.encoder.flush(writer);
  }

  restoreHierarchies(reader: FieldReader, symbols: readonly unknown[], queryCount: number): void {
    const { hierarchies } = this.host;
    const length = reader.next();
    if (length === 0 && hierarchies.isEmpty) return;
    hierarchies.restore(this.decode(reader, length, symbols).hierarchies(queryCount));
  }

  private decode({ words, at }: FieldReader, length: number, symbols: readonly unknown[]): Decoder {
    return new Decoder(words.subarray(at, at + length), symbols, this.host.ids.count, 'a world');
  }
}
