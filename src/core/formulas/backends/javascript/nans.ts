import { ROW_ABSENT } from '../../../pool/rows.js';
import { NAN_BITS } from '../../program/graph.js';
import type { Job } from '../backend.js';

/** Assigning NaN stores whatever bits the engine likes, while `set` copies them. */
const STORED_NAN = /* @__PURE__ */ (() => new Float32Array(Int32Array.of(NAN_BITS).buffer))();

let isNoted = false;

/** For a loop to call when the sum of what it stored is NaN. */
export function noteNaN(): void {
  isNoted = true;
}

/** If a NaN was noted, replaces those in the rows `from..to` of the `written` columns. */
export function replaceNaNs({ columns, rowStates }: Job, written: number[], from: number, to: number): void {
  if (!isNoted) return;
  isNoted = false;
  for (let index = 0; index < written.length; index++) {
    const column = columns[written[index]];
    for (let row = from; row < to; row++) {
      if (Number.isNaN(column[row]) && rowStates[row] !== ROW_ABSENT) column.set(STORED_NAN, row);
    }
  }
}
