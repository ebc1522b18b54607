// From masks to a list of rows. Picks cannot be predicted, so the loop over the rows has no branch on them: it writes a
// note for each block of rows, and keeps only those with a pick. The costly step from masks to row numbers comes after.

import { ROW_ALIVE } from '../../../pool/rows.js';
import { type Code, doWhile, i8x16, i32, type Local, v128, whileTrue } from '../../../wasm/index.js';
import type { Scope } from './operations.js';
import { NOTE_BYTES, NOTES_AT, PICKED_AT } from './workspace.js';

/** A note's bytes are ordered by lane and then by vector. This orders them by row. */
const BY_ROW = [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15];

export class PickNotes {
  /** How many bytes of notes are kept. */
  private readonly end: Local;
  private readonly mask: Local;

  constructor(private readonly scope: Scope) {
    this.end = scope.declare('i32');
    this.mask = scope.declare('v128');
  }

  /** Notes the masks of the one or four vectors that start at `row`. */
  note(row: Code, masks: Code[]): Code {
    const { end, mask } = this;
    const { constant } = this.scope;
    const pair = (first: number): Code => v128.bitselect(masks[first], masks[first + 1], constant(0x00ff00ff));
    const merged =
      masks.length === 4 ? v128.bitselect(pair(0), pair(2), constant(0xffff)) : v128.and(masks[0], constant(0xff));
    return [
      v128.store(end, mask.tee(merged), NOTES_AT),
      i32.store(end, row, NOTES_AT + 16),
      end.set(i32.add(end, i32.mul(v128.any_true(mask), NOTE_BYTES))),
    ];
  }

  /** Lists the noted rows that are alive, and stands for their count. */
  list(rowStates: Code): Code {
    const { end, mask } = this;
    const [note, bits, firstRow, row, count] = Array.from({ length: 5 }, () => this.scope.declare('i32'));
    const listLowestBit = [
      i32.store(i32.shl(count, 2), row.tee(i32.add(firstRow, i32.ctz(bits))), PICKED_AT),
      count.set(i32.add(count, i32.eq(i32.load8_u(i32.add(rowStates, row)), ROW_ALIVE))),
    ];
    return [
      whileTrue(i32.ne(note, end), [
        bits.set(i8x16.bitmask(i8x16.shuffle(mask.tee(v128.load(note, NOTES_AT)), mask, BY_ROW))),
        firstRow.set(i32.load(note, NOTES_AT + 16)),
        doWhile(listLowestBit, bits.tee(i32.and(bits, i32.sub(bits, 1)))),
        note.set(i32.add(note, NOTE_BYTES)),
      ]),
      count,
    ];
  }
}
