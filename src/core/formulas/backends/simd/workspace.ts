// How SIMD loops use the scratch bytes at the start of a WebAssembly memory.

import { INPUT_WORDS } from '../../program/inputs.js';
import { BATCH_ROWS } from '../backend.js';

/** A mask of 16 picked rows, and the first of those rows. */
export const NOTE_BYTES = 20;

export const PICKED_AT = 0;
/** At most one note for each four rows, and room for one that is written and not kept. */
export const NOTES_AT = PICKED_AT + 4 * BATCH_ROWS;
export const INPUTS_AT = NOTES_AT + NOTE_BYTES * (BATCH_ROWS / 4 + 4);
/** One vector. */
export const SCRATCH_AT = INPUTS_AT + 4 * INPUT_WORDS;
/** Room for the results of one branch. A cell holds four vectors. */
export const CELLS_AT = SCRATCH_AT + 16;
export const CELL_BYTES = 64;
export const MAX_CELLS = 64;
/** The address of the row states, and then of each column. */
export const ADDRESSES_AT = CELLS_AT + MAX_CELLS * CELL_BYTES;
