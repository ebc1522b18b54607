import { LevelArena } from './level-arena.js';

export interface LevelOptions {
  bytes: number;
  /** How errors and the HUD name it. */
  name?: string;
}

/** An arena like `memory.level`, beside it, from `memory.createLevel()`. It lasts until `dispose()`. */
export class Level extends LevelArena {
  private isDisposing = false;

  /** True after `dispose()`. */
  get disposed(): boolean {
    return this.core.disposed;
  }

  /**
   * Ends all that lives in it, and lets go of its memory. Its calls then throw `LifetimeError`, except this one, which
   * does nothing. Errors from destructors are thrown once it is complete.
   */
  dispose(): void {
    if (this.isDisposing) return;
    this.isDisposing = true;
    this.reset();
  }

  /** @internal */
  protected override renew(bytes: number): void {
    const { core } = this;
    if (this.isDisposing) {
      core.disposed = true;
      core.checker = undefined;
      core.registry?.remove(this);
    }
    super.renew(core.disposed ? 0 : bytes);
  }
}
