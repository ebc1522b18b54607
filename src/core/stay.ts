import type { Arena } from './arena/arena.js';
import { beginLifetime, requireHome } from './arena/claim.js';
import { arrive, visit } from './arena/guests.js';
import type { Resident } from './arena/residents.js';
import { LifetimeError, requireInstance } from './errors.js';
import { FrameMemory } from './frame-memory.js';

/** Ties a helper that has memory of its own, such as a `Scratch`, to a `FrameMemory` until it is disposed. */
export class Stay {
  private gauges: readonly Resident[] = [];
  /** Undefined once it has ended. */
  private cleanUp: (() => void) | undefined = undefined;

  constructor(
    private readonly owner: string,
    private readonly memory: FrameMemory,
  ) {
    requireInstance(owner, memory, FrameMemory, 'FrameMemory', 'a FrameMemory as its first argument');
  }

  /** Shows the gauges. With an `arena`, the stay ends when that memory is freed. */
  begin(gauges: readonly Resident[], arena: Arena | undefined, cleanUp: () => void): void {
    if (arena) {
      requireHome(arena, this.owner);
      beginLifetime(arena, this.owner).onEnd(() => this.end());
    }
    this.gauges = gauges;
    this.cleanUp = cleanUp;
    arrive(this.memory.residents, gauges);
  }

  /** Called before each use. Throws `LifetimeError` after the end. */
  renew(): void {
    const { gauges, memory } = this;
    if (!this.cleanUp) throw new LifetimeError(`${this.owner} was disposed, or died with its arena. Make a new one.`);
    for (let index = 0; index < gauges.length; index++) visit(memory.residents, gauges[index]);
  }

  end(): void {
    const { cleanUp } = this;
    for (const gauge of this.gauges) this.memory.residents.remove(gauge);
    this.gauges = [];
    this.cleanUp = undefined;
    cleanUp?.();
  }
}
