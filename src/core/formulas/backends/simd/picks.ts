// From masks to a list of rows. Picks cannot be predicted, so the loop over the rows has no branch on them: it writes a
// note for each block of rows, and keeps only those with a pick. The costly step from masks to row numbers comes after.

import { ROW_ALIVE } from '../../../pool/rows.js';
import { type Code, doWhile, i8x16, i32, type Local, v128, when, whileTrue } from '../../../wasm/index.js';
import type { Scope } from './operations.js';
import { NOTE_BYTES, NOTES_AT, PICKED_AT } from './workspace.js';

/** Packs two masks into one whose lanes are half as wide: of `bytes` each. Arm has one instruction for these shuffles. */
function pack(bytes: number, first: Code, second: Code): Code {
  const lowHalves = Array.from({ length: 16 }, (_, index) => 2 * index - (index % bytes));
  return i8x16.shuffle(first, second, lowHalves);
}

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
    const [a, b, c, d] = [0, 1, 2, 3].map((vector) => masks[vector] ?? this.scope.constant(0));
    return [
      v128.store(end, mask.tee(pack(1, pack(2, a, b), pack(2, c, d))), NOTES_AT),
      i32.store(end, row, NOTES_AT + 16),
      end.set(i32.add(end, i32.mul(v128.any_true(mask), NOTE_BYTES))),
    ];
  }

  /** Lists the noted rows that are alive, and stands for their count. */
  list(rowStates: Code): Code {
    const { end } = this;
    const [note, bits, firstRow, row, count] = Array.from({ length: 5 }, () => this.scope.declare('i32'));
    const listLowestBit = [
      row.set(i32.add(firstRow, i32.ctz(bits))),
      when(i32.eq(i32.load8_u(i32.add(rowStates, row)), ROW_ALIVE), [
        i32.store(i32.shl(count, 2), row, PICKED_AT),
        count.set(i32.add(count, 1)),
      ]),
    ];
    return [
      whileTrue(i32.ne(note, end), [
        bits.set(i8x16.bitmask(v128.load(note, NOTES_AT))),
        firstRow.set(i32.load(note, NOTES_AT + 16)),
        doWhile(listLowestBit, bits.tee(i32.and(bits, i32.sub(bits, 1)))),
        note.set(i32.add(note, NOTE_BYTES)),
      ]),
      count,
    ];
  }
}
