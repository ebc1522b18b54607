import type { Ledger } from '../checked/ledger.js';
import { attempt, throwFailures } from '../errors.js';
import { Arena } from './arena.js';
import type { ArenaOptions } from './options.js';
import { UnwindStack } from './unwind-stack.js';

export const flip = (arena: TwoTickArena): void => arena.flip();

/**
 * An arena with two sides that take turns, so that data lives through the next tick. Both are behind the same views,
 * so an offset reads the same way in both ticks. `capacity`, `used` and marks belong to the current side.
 */
export class TwoTickArena extends Arena {
  private restingOffset = this.capacity;
  private restingStack = new UnwindStack();
  private restingLedger = this.core.checker?.openSide(this.capacity);

  /** `options.bytes` covers both sides. */
  constructor(options: ArenaOptions) {
    super(options, { sides: 2 });
  }

  /** Frees the previous tick's side and makes it the current one. */
  flip(): void {
    const { core, restingLedger } = this;
    const { offset, stack, checker } = core;
    core.moveTo(this.restingOffset);
    this.restingOffset = offset;
    core.origin = this.capacity - core.origin;
    core.stack = this.restingStack;
    this.restingStack = stack;
    for (let index = 0; index < stack.borrowerCount; index++) stack.borrowers[index]?.expire(stack);
    if (checker) {
      this.restingLedger = checker.ledger;
      checker.ledger = restingLedger as Ledger;
    }
    super.reset();
  }

  /** Frees both sides. */
  override reset(): void {
    throwFailures(attempt(attempt(undefined, flip, this), flip, this));
  }
}
