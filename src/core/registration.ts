import type { Arena } from './arena/arena.js';
import { beginLifetime, requireLasting } from './arena/claim.js';
import { addEvictables, keepListed } from './arena/evictables.js';
import type { Registered } from './arena/registry.js';
import { LifetimeError, requireInstance } from './errors.js';
import { FrameMemory } from './frame-memory.js';

/** Lists a helper that has memory of its own, such as a `Scratch`, in a `FrameMemory` until it is disposed. */
export class Registration {
  private gauges: readonly Registered[] = [];
  /** Undefined once it has ended. */
  private cleanUp: (() => void) | undefined = undefined;

  constructor(
    private readonly owner: string,
    private readonly memory: FrameMemory,
  ) {
    requireInstance(owner, memory, FrameMemory, 'FrameMemory', 'a FrameMemory as its first argument');
  }

  /** Lists the gauges. With an `arena`, the registration ends when that memory is freed. */
  begin(gauges: readonly Registered[], arena: Arena | undefined, cleanUp: () => void): void {
    if (arena) {
      requireLasting(arena, this.owner);
      beginLifetime(arena, this.owner).onEnd(() => this.end());
    }
    this.gauges = gauges;
    this.cleanUp = cleanUp;
    addEvictables(this.memory.registry, gauges);
  }

  /** Called before each use. Throws `LifetimeError` after the end. */
  renew(): void {
    const { gauges, memory } = this;
    if (!this.cleanUp) throw new LifetimeError(`${this.owner} was disposed, or died with its arena. Make a new one.`);
    for (let index = 0; index < gauges.length; index++) keepListed(memory.registry, gauges[index]);
  }

  end(): void {
    const { cleanUp } = this;
    for (const gauge of this.gauges) this.memory.registry.remove(gauge);
    this.gauges = [];
    this.cleanUp = undefined;
    cleanUp?.();
  }
}
