import { heapAllocator, List, ROW_ALIVE, type Rows } from '../core/index.js';
import type { RoleArrays } from './columns.js';
import { INPUT_NAMES, Input, type InputBuffer } from './inputs.js';

const MIN_ROOM = 256;
/** Bursts come and go, so buffers shrink only after this many draws in a row have left them three quarters empty. */
const DRAWS_BEFORE_SHRINKING = 300;

/** Picks a table's live rows, sorts them, and copies their values side by side. */
class Gatherer {
  readonly bytes: Uint8Array;
  private readonly halves: Uint16Array;
  private readonly words: Int32Array;
  private readonly rows: Int32Array;
  private readonly sorted = new List(Int32Array, heapAllocator);
  private count = 0;

  constructor(room: number) {
    this.rows = new Int32Array(room);
    this.words = new Int32Array(room);
    this.halves = new Uint16Array(this.words.buffer);
    this.bytes = new Uint8Array(this.words.buffer);
  }

  pick({ rowStates, firstRow, endRow }: Rows): void {
    const { rows } = this;
    let count = 0;
    for (let row = firstRow; row < endRow; row++) if (rowStates[row] === ROW_ALIVE) rows[count++] = row;
    this.count = count;
  }

  sortBy(keys: Float32Array): void {
    const { rows, sorted, count } = this;
    sorted.assign(rows, count);
    sorted.sortBy(keys);
    for (let index = 0; index < count; index++) rows[index] = sorted.get(index);
  }

  /** Leaves the picked rows' values at the start of `bytes`. */
  gather({ bits, bytesPerRow }: Input): void {
    const { rows, count } = this;
    const target = bytesPerRow === 4 ? this.words : bytesPerRow === 2 ? this.halves : this.bytes;
    for (let index = 0; index < count; index++) target[index] = bits[rows[index]];
  }
}

/**
 * The instances of one draw. Usually they are the table's whole range of rows, uploaded as they lie, and the shader
 * hides those that are not alive. With an `order`, or when most of the range is not alive, they are gathered first.
 */
export class Batch {
  readonly inputs: readonly Input[];
  count = 0;
  /** How many instances the GPU's buffers should hold: a power of two. */
  room = MIN_ROOM;
  /** Whether some instances are not alive, so that the shader has to read their states. */
  hidesRows = false;
  private readonly order: Float32Array | undefined;
  private gathers = false;
  private gatherer: Gatherer | undefined = undefined;
  private roomyDraws = 0;

  constructor(
    private readonly table: Rows,
    arrays: RoleArrays,
  ) {
    this.order = arrays.order;
    this.inputs = INPUT_NAMES.flatMap((name) => {
      const column = name === 'state' ? table.rowStates : arrays[name];
      return column ? new Input(name, column) : [];
    });
  }

  /** Catches up with the table. It remembers no row from the last draw, so a sweep or a restore needs no notice. */
  prepare(): void {
    const { table, order } = this;
    const { liveCount } = table;
    const range = table.endRow - table.firstRow;
    this.gathers = order !== undefined || liveCount * 2 < range;
    this.count = this.gathers ? liveCount : range;
    this.hidesRows = this.count > liveCount;
    this.fitRoom();
    if (!this.gathers || liveCount === 0) return;
    this.gatherer ??= new Gatherer(this.room);
    this.gatherer.pick(table);
    if (order) this.gatherer.sortBy(order);
  }

  upload(buffers: readonly InputBuffer[]): void {
    const gatherer = this.gathers ? this.gatherer : undefined;
    for (let index = 0; index < buffers.length; index++) {
      const buffer = buffers[index];
      const { input } = buffer;
      if (input.name === 'state' && !this.hidesRows) continue;
      const byteLength = this.count * input.bytesPerRow;
      if (gatherer) {
        gatherer.gather(input);
        buffer.write(gatherer.bytes, 0, byteLength);
      } else {
        buffer.write(input.bytes, this.table.firstRow * input.bytesPerRow, byteLength);
      }
    }
  }

  private fitRoom(): void {
    const { count, room } = this;
    this.roomyDraws = room > MIN_ROOM && count * 4 <= room ? this.roomyDraws + 1 : 0;
    if (count <= room && this.roomyDraws < DRAWS_BEFORE_SHRINKING) return;
    this.room = MIN_ROOM;
    while (this.room < count) this.room *= 2;
    this.roomyDraws = 0;
    this.gatherer = undefined;
  }
}
