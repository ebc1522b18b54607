import { SavedWords } from '../arena/saved-words.js';
import { hashOf } from '../numbers.js';
import type { Rows } from '../pool/rows.js';
import { inputs, RANDOM_KEY, RANDOM_OFFSET } from './program/inputs.js';
import { takeSeed } from './seeds.js';

const POSITION = 0;
const KEY = 1;
/** Where the position wraps and the key moves on. Sums with a row's number stay small integers. */
const SEQUENCE_LENGTH = 1 << 29;

/** A formula's place in its sequence of random numbers, which lies in its table's arena. */
export class RandomState extends SavedWords {
  /** Without a `seed`, one follows from `text`. */
  constructor(role: string, table: Rows, seed: number | undefined, text: string) {
    // Saved bytes know the state by this label, so it leaves out the formula's name.
    super(table.arena, `random() of ${role} on ${table.label}`, 2, table.lifetime);
    this.words[KEY] = seed === undefined ? takeSeed(table.arena, this.lifetime, table.name + text) : hashOf(`${seed}`);
  }

  /** Sets the inputs from which the rows from `from` on get their numbers. */
  offer(from: number): void {
    inputs[RANDOM_OFFSET] = this.words[POSITION] - from;
    inputs[RANDOM_KEY] = this.words[KEY];
  }

  advance(rows: number): void {
    const { words } = this;
    const position = words[POSITION] + rows;
    words[POSITION] = position % SEQUENCE_LENGTH;
    if (position >= SEQUENCE_LENGTH) words[KEY]++;
  }
}
