import { restoreHandles, saveHandles } from '../../core/snapshots/parts/handle-fields.js';
import type { FieldReader, FieldWriter } from '../../core/snapshots/saveable.js';
import { withRoom } from '../internals/arrays.js';
import type { Host } from '../internals/host.js';
import type { WorldPool } from '../world-state.js';
import type { Encoder } from './encoder.js';

/** Saves which ids are live, which are free, and which are in each pool. */
export class IdSaver {
  constructor(
    private readonly host: Host,
    private readonly encoder: Encoder,
  ) {}

  saveIds(writer: FieldWriter): void {
    const { ids } = this.host;
    this.encoder.integer(ids.count);
    this.encoder.flush(writer);
    const { measuring } = writer;
    const { liveCount, freeCount } = ids;
    writer.copy(ids.births.sorted, measuring ? liveCount : ids.births.sort());
    let at = writer.open(liveCount);
    if (!measuring) ids.copyTo(writer.words, at, 0, liveCount);
    writer.close(at + liveCount);
    at = writer.open(freeCount);
    if (!measuring) ids.copyTo(writer.words, at, liveCount, freeCount);
    writer.close(at + freeCount);
  }

  restoreIds(reader: FieldReader): void {
    const { ids } = this.host;
    let count = reader.next();
    reader.copyTo(ids.births.sorted);
    ids.births.restore(count);
    count = reader.next();
    ids.restore(reader.words, reader.at, count, true);
    count = reader.next();
    ids.restore(reader.words, reader.at, count, false);
  }

  savePool(writer: FieldWriter, { plainComponents, slots }: WorldPool): void {
    this.encoder.components(plainComponents);
    this.encoder.flush(writer);
    writer.copy(slots.ids, slots.reached);
    const { queue, queueStart, queueSize } = slots;
    const at = writer.open(queueSize);
    for (let place = 0; place < queueSize; place++) writer.words[at + place] = queue[queueStart + place];
    writer.close(at + queueSize);
    saveHandles(slots.handles, writer);
  }

  restorePool(reader: FieldReader, { slots }: WorldPool): void {
    reader.next();
    const reached = reader.next();
    slots.ids = withRoom(slots.ids, reached);
    reader.copyTo(slots.ids);
    const queueSize = reader.next();
    reader.copyTo(slots.queue);
    slots.restore(reached, queueSize);
    restoreHandles(slots.handles, reader);
  }
}
