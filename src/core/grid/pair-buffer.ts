import { ROW_ALIVE, type Rows } from '../pool/rows.js';
import { elementsOf, type GridAnswer, overwrite, requireRoom } from './answer.js';

/** `set` copies whole arrays only, and making a view is garbage. So pairs are kept in arrays of this length. */
export const BLOCK_LENGTH = 512;
/** Unoptimised code would box the result of a division. */
const BLOCK_SHIFT = 9;

const FIRST_CHECKPOINT = 1 << 18;

const NO_ANSWER = /* @__PURE__ */ new Int32Array(0);

/** Collects pairs on the heap, so that they reach the caller only when they are whole and fit. It never shrinks. */
export class PairBuffer {
  private readonly seekerBlocks: Int32Array[] = [];
  private readonly otherBlocks: Int32Array[] = [];
  private count = 0;
  private checkpoint = 0;
  private seekerTable!: Rows;
  private otherTable!: Rows;
  private seekerAnswer!: GridAnswer;
  private otherAnswer!: GridAnswer;

  /** Each pair has a seeker, and another row that was found around it. */
  begin(seekerTable: Rows, otherTable: Rows, seekerAnswer: GridAnswer, otherAnswer: GridAnswer): void {
    this.seekerTable = seekerTable;
    this.otherTable = otherTable;
    this.seekerAnswer = seekerAnswer;
    this.otherAnswer = otherAnswer;
    this.count = 0;
    this.checkpoint = FIRST_CHECKPOINT;
  }

  /** Leaves the pair out if a row was killed after the rebuild. */
  add(seeker: number, other: number): void {
    if (this.seekerTable.rowStates[seeker] !== ROW_ALIVE || this.otherTable.rowStates[other] !== ROW_ALIVE) return;
    const index = this.count & (BLOCK_LENGTH - 1);
    const block = this.count >> BLOCK_SHIFT;
    if (index === 0) this.openBlock(block);
    this.seekerBlocks[block][index] = seeker;
    this.otherBlocks[block][index] = other;
    this.count++;
  }

  /** Adds the first `count` pairs of two blocks. Only a query's last may be short of `BLOCK_LENGTH`. */
  addBlock(seekers: Int32Array, others: Int32Array, count: number): void {
    const { seekerTable, otherTable } = this;
    if (seekerTable.liveCount < seekerTable.count || otherTable.liveCount < otherTable.count) {
      for (let index = 0; index < count; index++) this.add(seekers[index], others[index]);
      return;
    }
    const block = this.count >> BLOCK_SHIFT;
    this.openBlock(block);
    this.seekerBlocks[block].set(seekers);
    this.otherBlocks[block].set(others);
    this.count += count;
  }

  /** Returns the count. */
  deliver(): number {
    this.requireRoom();
    this.copy(this.seekerBlocks, this.seekerAnswer);
    this.copy(this.otherBlocks, this.otherAnswer);
    return this.count;
  }

  /** Lets go of the answers and the seekers' table, which may belong to a level that ends before this grid does. */
  end(): void {
    this.seekerTable = this.otherTable;
    this.seekerAnswer = this.otherAnswer = NO_ANSWER;
  }

  private openBlock(block: number): void {
    // The caller's lists or arrays refuse a runaway search early, before its pairs fill the heap.
    if (this.count >= this.checkpoint) {
      this.requireRoom();
      this.checkpoint *= 2;
    }
    if (block < this.seekerBlocks.length) return;
    this.seekerBlocks.push(new Int32Array(BLOCK_LENGTH));
    this.otherBlocks.push(new Int32Array(BLOCK_LENGTH));
  }

  private requireRoom(): void {
    requireRoom(this.seekerAnswer, this.count);
    requireRoom(this.otherAnswer, this.count);
  }

  private copy(blocks: Int32Array[], answer: GridAnswer): void {
    const { count } = this;
    const first = overwrite(answer, count);
    const elements = elementsOf(answer);
    let block = 0;
    let done = 0;
    for (; done + BLOCK_LENGTH <= count; done += BLOCK_LENGTH) elements.set(blocks[block++], first + done);
    const rest = blocks[block];
    for (let index = 0; done < count; index++) elements[first + done++] = rest[index];
  }
}
