// The loop around every kernel. It works on blocks of 16 rows, one cache line of a column; columns are padded to that.
//
// A kernel takes the row count, then byte addresses: the pool's scratch rows and kill flags, the row list to append
// to, and the columns a and b. It returns how many rows it appended. Its float operands lie at addresses 0 to
// 15, because a float passed as an argument is boxed.

import { advance, eachVector, get, int, type PerVector, set } from './wat.js';

export interface Kernel {
  /** The columns that are loaded into the locals of the same names. */
  reads: 'a' | 'ab';
  /** The new value of a, which the expressions below then see. */
  update?: string;
  /** Picks the rows to kill. */
  kill?: string;
  /** Picks the rows to list. */
  collect?: string;
}

const COLUMNS = ['a', 'b'];
/** Loaded from the first addresses, in this order. V8 would rebuild a v128.const on each turn of a loop. */
const CONSTANTS = ['operand0', 'operand1', 'operand2', 'operand3', 'zero', 'evenBytes', 'evenHalves'];
const CONSTANT_DATA = String.raw`(data (i32.const 16) "\00\00\00\00" "\ff\00\ff\00" "\ff\ff\00\00")`;

const ROWS_LEFT = `(i32.sub ${get('rows')} ${get('row')})`;
const BLOCKS = `(i32.shr_u (i32.add ${get('rows')} ${int(15)}) ${int(4)})`;

const isInUse: PerVector = (vector) => {
  const rows = [0, 1, 2, 3].map((lane) => 4 * vector + lane).join(' ');
  return `(i32x4.lt_s (v128.const i32x4 ${rows}) (i32x4.splat ${ROWS_LEFT}))`;
};

/** One block. In the last, partial one, rows past the count are neither changed nor picked. */
function block({ reads, update, kill, collect }: Kernel, partial: boolean): string {
  const pick = kill ?? collect;
  const vectors = eachVector((vector) => {
    const place = (column: string): string => `offset=${16 * vector} ${get(`${column}At`)}`;
    const inUse = (value: string, otherwise: string): string =>
      partial ? `(v128.bitselect ${value} ${otherwise} ${isInUse(vector)})` : value;
    return [
      ...[...reads].map((column) => set(column, `(v128.load ${place(column)})`)),
      update ? `(v128.store ${place('a')} (local.tee $a ${inUse(update, get('a'))}))` : '',
      pick ? set(`picks${vector}`, inUse(pick, get('zero'))) : '',
    ].join('\n');
  });
  return pick ? vectors + NOTE_PICKS : vectors;
}

const NOTE_BYTES = 20;
const merge = (first: string, second: string, mask: string): string =>
  `(v128.bitselect ${first} ${second} ${get(mask)})`;
const pair = (first: number): string => merge(get(`picks${first}`), get(`picks${first + 1}`), 'evenBytes');

/**
 * Notes the block's picks, a byte each, and its first row; the note is kept only if it has a pick. There is no branch,
 * because picks cannot be predicted, and the costly step from bytes to bits is left to the few notes that are kept.
 */
const NOTE_PICKS = `
  (v128.store ${get('notesEnd')} (local.tee $picks0 ${merge(pair(0), pair(2), 'evenHalves')}))
  (i32.store offset=16 ${get('notesEnd')} ${get('row')})
  ${advance('notesEnd', `(i32.mul (v128.any_true ${get('picks0')}) ${int(NOTE_BYTES)})`)}`;

/** Notes go at the end of the scratch blocks, where a row list that grows from the start cannot catch them up. */
const NOTES_START = `(i32.add ${get('scratch')} (i32.mul ${BLOCKS} ${int(64 - NOTE_BYTES)}))`;

/** A note's bytes are ordered by lane and then by vector; this orders them by row. */
const BY_ROW = '0 4 8 12 1 5 9 13 2 6 10 14 3 7 11 15';
const FLAG = `(i32.add ${get('flags')} ${get('row')})`;

/** Appends the noted rows that are still alive, in ascending order. */
const appendPicks = (kills: boolean): string => `
  (block $done (loop $note
    (br_if $done (i32.eq ${get('note')} ${get('notesEnd')}))
    ${set('bits', `(i8x16.bitmask (i8x16.shuffle ${BY_ROW} (local.tee $a (v128.load ${get('note')})) ${get('a')}))`)}
    ${set('firstRow', `(i32.load offset=16 ${get('note')})`)}
    (loop $bit
      ${set('row', `(i32.add ${get('firstRow')} (i32.ctz ${get('bits')}))`)}
      (if (i32.eqz (i32.load8_u ${FLAG})) (then
        ${kills ? `(i32.store8 ${FLAG} ${int(1)})` : ''}
        (i32.store (i32.add ${get('list')} (i32.shl ${get('appended')} ${int(2)})) ${get('row')})
        ${advance('appended', int(1))}))
      (br_if $bit (local.tee $bits (i32.and ${get('bits')} (i32.sub ${get('bits')} ${int(1)})))))
    ${advance('note', int(NOTE_BYTES))}
    (br $note)))`;

const declare = (kind: string, type: string, names: string[]): string =>
  names.map((name) => `(${kind} $${name} ${type})`).join(' ');

function kernelFunction(name: string, kernel: Kernel): string {
  const picks = kernel.kill ?? kernel.collect;
  return `(func (export "${name}")
    ${declare('param', 'i32', ['rows', 'scratch', 'flags', 'list', ...COLUMNS.map((column) => `${column}At`)])}
    (result i32)
    ${declare('local', 'i32', ['row', 'wholeRows', 'firstRow', 'bits', 'appended', 'note', 'notesEnd'])}
    ${declare('local', 'v128', [...COLUMNS, ...CONSTANTS, 'picks0', 'picks1', 'picks2', 'picks3'])}
    ${CONSTANTS.map((constant, index) => set(constant, `(v128.load32_splat ${int(4 * index)})`)).join(' ')}
    ${picks ? set('notesEnd', `(local.tee $note ${NOTES_START})`) : ''}
    ;; The test is at the loop's end, where Node 20 compiles it a quarter faster.
    (if (local.tee $wholeRows (i32.and ${get('rows')} ${int(-16)})) (then (loop $block
      ${block(kernel, false)}
      ${[...kernel.reads].map((column) => advance(`${column}At`, int(64))).join(' ')}
      ${advance('row', int(16))}
      (br_if $block (i32.ne ${get('row')} ${get('wholeRows')})))))
    (if ${ROWS_LEFT} (then ${block(kernel, true)}))
    ${picks ? appendPicks(kernel.kill !== undefined) : ''}
    ${get('appended')})`;
}

export const kernelModule = (kernels: Record<string, Kernel>): string => `(module
  (import "env" "memory" (memory 1))
  ${CONSTANT_DATA}
  ${Object.entries(kernels)
    .map(([name, kernel]) => kernelFunction(name, kernel))
    .join('\n')})`;
