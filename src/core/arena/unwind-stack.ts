import { attempt, type Failures } from '../errors.js';
import { NONE, SMALL_INTEGER_LIMIT, scatter } from '../numbers.js';

// Shared by all arenas and far from 0, so that another arena's mark, or an offset, is not taken for a mark.
let lastMark = /* @__PURE__ */ scatter(1);

const run = (destructor: () => void): void => destructor();

/** An arena's open marks and pending destructors. The arrays never shrink, so that refilling them makes no garbage. */
export class UnwindStack {
  destructorCount = 0;
  #depth = 0;
  readonly #marks: number[] = [];
  readonly #offsets: number[] = [];
  readonly #destructorCounts: number[] = [];
  readonly #destructors: ((() => void) | undefined)[] = [];

  /** Where the newest mark stands, or `NONE`. */
  get markedOffset(): number {
    return this.#depth > 0 ? this.#offsets[this.#depth - 1] : NONE;
  }

  /** How many destructors are older than the newest mark. */
  get markedDestructors(): number {
    return this.#depth > 0 ? this.#destructorCounts[this.#depth - 1] : 0;
  }

  push(destructor: () => void): void {
    this.#destructors[this.destructorCount++] = destructor;
  }

  /** Marking one position twice gives one mark, so a loop that marks and rewinds does not deepen the stack. */
  mark(offset: number): number {
    let top = this.#depth - 1;
    if (this.markedOffset !== offset || this.markedDestructors !== this.destructorCount) {
      top = this.#depth++;
      lastMark = (lastMark + 1) & (SMALL_INTEGER_LIMIT - 1);
      this.#marks[top] = lastMark;
      this.#offsets[top] = offset;
      this.#destructorCounts[top] = this.destructorCount;
    }
    return this.#marks[top];
  }

  /** How many marks are open, up to and including this one. 0 if it is not open. */
  depthOf(mark: number): number {
    let depth = this.#depth;
    while (depth > 0 && this.#marks[depth - 1] !== mark) depth--;
    return depth;
  }

  /** Drops the marks beyond `depth`, and runs the destructors that are newer than the mark that remains. */
  unwind(depth: number): Failures {
    let failures: Failures;
    this.#depth = depth;
    while (this.destructorCount > this.markedDestructors) {
      const destructor = this.#destructors[--this.destructorCount] as () => void;
      this.#destructors[this.destructorCount] = undefined;
      failures = attempt(failures, run, destructor);
      // The destructor may have set marks of its own, or reset the arena.
      depth = this.#depth = Math.min(depth, this.#depth);
    }
    return failures;
  }
}
