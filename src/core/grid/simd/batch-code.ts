import { type Code, i32, type Local } from '../../wasm/index.js';
import type { Variables } from './variables.js';
import { addressOf, FOUND, SEEKERS } from './workspace.js';

/** The pairs that one call has found. Only the settled ones count: a seeker that is given up leaves none behind. */
export class BatchCode {
  /** The bytes in use in each array. */
  readonly written: Local;
  private readonly settled: Local;

  constructor(variables: Variables) {
    [this.written, this.settled] = variables.integers(2);
  }

  // An offset in the instruction would cost Node 20 two more registers.
  get nextSeeker(): Code {
    return i32.add(this.written, SEEKERS);
  }

  get nextFound(): Code {
    return i32.add(this.written, FOUND);
  }

  get settle(): Code {
    return this.settled.set(this.written);
  }

  get discard(): Code {
    return this.written.set(this.settled);
  }

  get report(): Code {
    return i32.store(addressOf('pairCount'), i32.shr_u(this.settled, 2));
  }

  /** Whether `bytes` more would take it past `length` pairs. */
  overflows(bytes: Code, length: number): Code {
    return i32.gt_s(i32.add(this.written, bytes), 4 * length);
  }
}
