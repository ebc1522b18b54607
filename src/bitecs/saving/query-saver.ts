import type { FieldReader, FieldWriter } from '../../core/snapshots/saveable.js';
import type { Host } from '../internals/host.js';
import type { Encoder } from './encoder.js';

/** Saves which queries are registered, and what they hold. */
export class QuerySaver {
  constructor(
    private readonly host: Host,
    private readonly encoder: Encoder,
  ) {}

  saveShapes(writer: FieldWriter): void {
    const { queries } = this.host;
    const { all } = queries;
    for (let at = 0; at < all.length; at++) if (all[at].isSaved) this.encoder.shape(queries.shapeOf(all[at]));
    this.encoder.flush(writer);
  }

  saveResults(writer: FieldWriter): void {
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

  restoreResults(reader: FieldReader, queryCount: number): void {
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

  private writeList(words: Int32Array, at: number, list: readonly number[]): number {
    words[at++] = list.length;
    for (let index = 0; index < list.length; index++) words[at + index] = list[index];
    return at + list.length;
  }
}
