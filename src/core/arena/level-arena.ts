import { Arena } from './arena.js';
import { simdRegion } from './region.js';

/** An arena that takes fresh memory at each reset, so that nothing kept from one level can touch the next. */
export class LevelArena extends Arena {
  /** @internal Called once the new memory is in place. */
  readonly onRenewal: (() => void)[] = [];

  override reset(): void {
    try {
      super.reset();
    } finally {
      this.renew(this.u8.length);
    }
  }

  /** @internal */
  noteTickEnd(): void {
    this.core.noteBuilt();
  }

  /** @internal */
  protected renew(bytes: number): void {
    this.useRegion(simdRegion(bytes));
    this.core.checker?.followArena();
    for (const listener of this.onRenewal) listener();
  }
}
