// Stands in for the network in the rollback example.
import type { Random } from 'framemem';
import { PACKET_WORDS } from './peer.js';

/** More than the longest delay, in ticks. */
const SLOTS = 64;

/** One direction of a connection that delays packets and loses some. */
export class Link {
  delayTicks = 0;
  lossPercent = 0;
  /** A ring, with a slot for each coming tick. */
  private readonly slots = Array.from({ length: SLOTS }, () => new Int32Array(PACKET_WORDS));
  private readonly isFilled = new Uint8Array(SLOTS);
  private now = 0;

  constructor(private readonly random: Random) {}

  /** Call it once a tick. It sends `packet`, and returns the one that arrives in this tick, if any. */
  carry(packet: Int32Array): Int32Array | undefined {
    const { slots, isFilled, now } = this;
    if (!this.random.chance(this.lossPercent, 100)) {
      const due = (now + this.delayTicks) % SLOTS;
      slots[due].set(packet);
      isFilled[due] = 1;
    }
    const arrived = isFilled[now] ? slots[now] : undefined;
    isFilled[now] = 0;
    this.now = (now + 1) % SLOTS;
    return arrived;
  }
}
