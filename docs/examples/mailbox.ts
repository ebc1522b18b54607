// Passes the latest snapshot from one thread to another. Neither ever waits, and neither sees half of a save.
import type { Snapshot } from 'framemem';

// The buffer starts with the number of the spare slot, and each slot's length. The three slots follow.
const SPARE = 0;
const LENGTHS = 1;
const HEADER_BYTES = 16;
/** Added to the spare's number while the reader has not seen its save. */
const FRESH = 4;

/**
 * A triple buffer. The writer owns one slot, the reader owns another, and the third is spare. A thread touches only its
 * own slot, and trades it for the spare in one atomic step.
 */
export class Mailbox {
  private readonly header: Int32Array;
  private readonly slots: Uint8Array[];
  private own: number;

  /** A buffer for saves of up to `slotBytes`. Make one writer and one reader over it. */
  static createBuffer(slotBytes: number): SharedArrayBuffer {
    return new SharedArrayBuffer(HEADER_BYTES + 3 * slotBytes);
  }

  constructor(buffer: SharedArrayBuffer, role: 'writer' | 'reader') {
    const slotBytes = (buffer.byteLength - HEADER_BYTES) / 3;
    this.header = new Int32Array(buffer, 0, HEADER_BYTES / 4);
    this.slots = [0, 1, 2].map((slot) => new Uint8Array(buffer, HEADER_BYTES + slot * slotBytes, slotBytes));
    this.own = role === 'writer' ? 1 : 2;
  }

  /** Replaces a save that the reader has not taken yet. */
  post(snapshot: Snapshot): void {
    const { header, slots, own } = this;
    header[LENGTHS + own] = snapshot.toBytes(slots[own]);
    this.own = Atomics.exchange(header, SPARE, own + FRESH) % FRESH;
  }

  /** Loads the latest save into `snapshot`, or returns false if there is no new one. */
  take(snapshot: Snapshot): boolean {
    const { header, slots } = this;
    if (Atomics.load(header, SPARE) < FRESH) return false;
    this.own = Atomics.exchange(header, SPARE, this.own) % FRESH;
    snapshot.fromBytes(slots[this.own].subarray(0, header[LENGTHS + this.own]));
    return true;
  }
}
