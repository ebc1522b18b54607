// How SIMD loops use the bytes at the start of a WebAssembly memory.

import { MOST_RUNS, RUN_WORDS } from '../../../sorted-rows.js';
import { INPUT_WORDS } from '../../program/inputs.js';
import { BATCH_ROWS } from '../backend.js';

/** A mask of 16 picked rows, and the first of those rows. */
export const NOTE_BYTES = 20;
/** A cell holds four vectors. */
export const CELL_BYTES = 64;
export const MAX_CELLS = 64;

export const PICKED_AT = 0;
/** A cell for the result of a step that the host does, and one for each operand. Rows are picked only at the end. */
export const STAGE_AT = PICKED_AT;
/** At most one note for each four rows, and room for one that is written and not kept. */
export const NOTES_AT = PICKED_AT + 4 * BATCH_ROWS;
export const INPUTS_AT = NOTES_AT + NOTE_BYTES * (BATCH_ROWS / 4 + 4);
/** One vector. */
export const VECTOR_AT = INPUTS_AT + 4 * INPUT_WORDS;
/** Room for the results of one branch. */
export const CELLS_AT = VECTOR_AT + 16;
/** The address of the row states, those of the columns, and then the host's. */
export const ADDRESSES_AT = CELLS_AT + MAX_CELLS * CELL_BYTES;

// The host's addresses are those of the sources, then `GRID_ARRAYS` for each grid, then that of the list of rows, and
// then that of a list for each depth of loop.
export const GRID_ARRAYS = ['rows', 'rowStates', 'x', 'y', 'z', 'radius'] as const;

/** A listed turn of a loop: for `along`, a vector of rows and one of gaps; for `within`, a mask and a slot. */
export const TURN_BYTES = 32;
/** The list of a `within` loop starts with the runs for four lanes. Its turns follow, and are run in batches. */
export const RUNS_BYTES = 4 * MOST_RUNS * RUN_WORDS * 4;
/** A batch takes no further run once it has this many. One run may hold every row. */
export const BATCH_TURNS = 256;

/** Enough for either kind of loop, over a table of this capacity. */
export const listBytes = (capacity: number): number => RUNS_BYTES + (BATCH_TURNS + capacity) * TURN_BYTES;
