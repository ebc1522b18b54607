import { Arena } from './arena.js';
import { simdRegion } from './region.js';
import { ViewCache } from './view-cache.js';

/** An arena that takes fresh memory at each reset, so that nothing kept from one level can touch the next. */
export class LevelArena extends Arena {
  /** Called once the new memory is in place. */
  readonly onRenewal: (() => void)[] = [];

  override reset(): void {
    try {
      super.reset();
    } finally {
      this.useRegion(simdRegion(this.u8.length));
      this.views = new ViewCache(this.u8, this.viewMisses);
      this.checker?.followArena();
      for (const listener of this.onRenewal) listener();
    }
  }
}
