// A grid's searches, a lane at a time.

import { NONE } from '../../numbers.js';
import { ROW_ALIVE } from '../../pool/rows.js';
import {
  QUERY_DISTANCE,
  QUERY_X,
  QUERY_Y,
  QUERY_Z,
  RUN_FROM,
  RUN_TO,
  RUN_WORDS,
  type SortedRows,
} from '../../sorted-rows.js';
import { grow, type Lanes, type Turns } from '../backends/backend.js';
import { SEARCH_QUERY } from '../program/graph.js';

export function askFor({ query }: SortedRows, { floats, operands }: Lanes, lane: number): void {
  for (let index = 0; index <= QUERY_DISTANCE; index++) query[index] = floats[operands[SEARCH_QUERY + index] + lane];
}

/** Fills `Turns`, one lane after another. */
export class TurnWriter {
  /** The most turns that a lane has had. */
  count = 0;
  private turns!: Turns;
  private lanes = 0;
  private lane = 0;
  private turn = 0;

  begin(turns: Turns, lanes: number): void {
    this.turns = turns;
    this.lanes = lanes;
    this.count = 0;
  }

  beginLane(lane: number): void {
    this.lane = lane;
    this.turn = 0;
  }

  /** Lists the rows that the grid's `along` gives. False for a segment of infinite length. */
  listAlong(sorted: SortedRows, ownRow: number): boolean {
    const { rows, found } = sorted;
    const count = sorted.along();
    for (let index = 0; index < count; index++) if (rows[found[index]] !== ownRow) this.add(rows[found[index]]);
    return count !== NONE;
  }

  /** Tests the grid's candidates in 32-bit floats. */
  listWithin(sorted: SortedRows, ownRow: number): void {
    const { rows, runs, query } = sorted;
    const { x, y, z, radius } = sorted.columns;
    const { rowStates } = sorted.table;
    const { fround } = Math;
    const ownX = query[QUERY_X];
    const ownY = query[QUERY_Y];
    const ownZ = query[QUERY_Z];
    const distance = query[QUERY_DISTANCE];
    const end = sorted.around();
    for (let run = 0; run < end; run += RUN_WORDS) {
      for (let slot = runs[run + RUN_FROM]; slot < runs[run + RUN_TO]; slot++) {
        const dx = fround(x[slot] - ownX);
        const dy = fround(y[slot] - ownY);
        const dz = z ? fround(z[slot] - ownZ) : 0;
        const square = fround(fround(fround(dx * dx) + fround(dy * dy)) + fround(dz * dz));
        const reach = fround(distance + (radius ? radius[slot] : 0));
        const row = rows[slot];
        if (!(reach >= 0 && square <= fround(reach * reach)) || row === ownRow || rowStates[row] !== ROW_ALIVE)
          continue;
        const gap = this.add(row) + this.lanes;
        this.turns.floats[gap] = radius ? fround(Math.sqrt(square)) - radius[slot] : square;
      }
    }
  }

  /** Gives the lane one more turn, and returns where its row lies. */
  private add(row: number): number {
    const { turns, lanes } = this;
    const start = 2 * lanes * this.turn;
    if (++this.turn > this.count) {
      this.count++;
      if (start + 2 * lanes > turns.bits.length) grow(turns, 4 * (start + lanes));
      for (let lane = 0; lane < lanes; lane++) turns.bits[start + lane] = NONE;
    }
    turns.bits[start + this.lane] = row;
    return start + this.lane;
  }
}
