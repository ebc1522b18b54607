// One player's machine in the rollback example.
import { FrameMemory, History, NONE } from 'framemem';
import { buildDuel, STILL } from './duel.js';

/** A game waits rather than run further than this past the other player's last known input. */
const MAX_GUESSED_TICKS = 30;
/** Neither game can lack more inputs than twice that, so a packet that repeats this many makes up for any loss. */
const KEPT_TICKS = 64;
const slotOf = (tick: number): number => tick & (KEPT_TICKS - 1);

// A packet is an Int32Array: three words, and then the sender's latest inputs.
const TICK = 0;
const CONFIRMED_TICK = 1;
const CHECKSUM = 2;
const INPUTS = 3;
export const PACKET_WORDS = INPUTS + KEPT_TICKS;

export class Peer {
  readonly memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: 1 << 20 });
  readonly duel = buildDuel(this.memory);
  readonly history = new History(this.memory.level, { bytes: 4 << 20 });
  /** The next tick to run. `memory.ticks` would not do, because it counts the replays too. */
  tick = 0;
  /** The other player's inputs are known for the ticks before this one. */
  heard = 0;
  /** The last tick at which both checksums were equal, and the first at which they were not. */
  agreedTick = NONE;
  differedTick = NONE;
  /** This game gives its player a point in that tick, which the other game knows nothing of. */
  cheatTick = NONE;
  private readonly mine = new Uint8Array(KEPT_TICKS);
  /** Known inputs, and from `heard` on the guesses that the ticks were run with. */
  private readonly theirs = new Uint8Array(KEPT_TICKS).fill(STILL);
  private readonly packet = new Int32Array(PACKET_WORDS);

  constructor(readonly player: number) {
    this.history.save(0);
  }

  get isWaiting(): boolean {
    return this.tick - this.heard >= MAX_GUESSED_TICKS;
  }

  /** Runs the next tick if it may, and returns the packet to send. */
  advance(input: number): Int32Array {
    const { packet } = this;
    if (!this.isWaiting) {
      this.mine[slotOf(this.tick)] = input;
      this.run(this.tick++);
    }
    // No guess has gone into this tick's save, so both games must have the same one.
    const confirmedTick = Math.min(this.tick, this.heard);
    packet[TICK] = this.tick;
    packet[CONFIRMED_TICK] = confirmedTick;
    packet[CHECKSUM] = this.history.checksum(confirmedTick);
    packet.set(this.mine, INPUTS);
    return packet;
  }

  /** Takes the other game's packet, and returns how many ticks had to be run again. */
  receive(packet: Int32Array): number {
    if (packet[TICK] < this.heard) return 0; // A later one has overtaken it.
    let firstWrong = this.tick;
    for (; this.heard < packet[TICK]; this.heard++) {
      const slot = slotOf(this.heard);
      if (this.theirs[slot] !== packet[INPUTS + slot]) firstWrong = Math.min(firstWrong, this.heard);
      this.theirs[slot] = packet[INPUTS + slot];
    }
    if (firstWrong < this.tick) this.history.restore(firstWrong);
    for (let tick = firstWrong; tick < this.tick; tick++) this.run(tick);
    this.compare(packet[CONFIRMED_TICK], packet[CHECKSUM]);
    return this.tick - firstWrong;
  }

  private run(tick: number): void {
    const { duel, mine, theirs, player } = this;
    const slot = slotOf(tick);
    // The guess is that the other player still holds the same keys.
    if (tick >= this.heard) theirs[slot] = theirs[slotOf(this.heard - 1)];
    if (tick === this.cheatTick) duel.ships.columns.score[player]++;
    if (player === 0) duel.step(tick, mine[slot], theirs[slot]);
    else duel.step(tick, theirs[slot], mine[slot]);
    this.history.save(tick + 1); // The state that the next tick starts from.
  }

  /** The packet that brings a checksum also brings every input before its tick, so that tick is confirmed here too. */
  private compare(tick: number, checksum: number): void {
    if (this.differedTick !== NONE) return;
    if (this.history.checksum(tick) === checksum) this.agreedTick = Math.max(this.agreedTick, tick);
    else this.differedTick = tick;
  }
}
