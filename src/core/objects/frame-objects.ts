import type { Arena } from '../arena/arena.js';
import { OutOfMemoryError, requireCount } from '../errors.js';
import type { FrameMemory } from '../frame-memory.js';
import { Gauge } from '../gauge.js';
import { requireKnownOptions } from '../options.js';
import { Registration } from '../registration.js';

export interface FrameObjectsOptions<Item extends object> {
  name?: string;
  /** The most objects that may be out at once. 4,096 by default. */
  capacity?: number;
  create: () => Item;
  /** Runs on each object as it is handed out. Without it, an object keeps its values from an earlier tick. */
  reset?: (item: Item) => void;
  /** Disposes it with this arena's memory, usually `memory.level`. */
  arena?: Arena;
}

/** Scratch objects of your own class, all taken back at `endTick()`. */
export class FrameObjects<Item extends object> extends Gauge {
  private readonly items: Item[] = [];
  private taken = 0;
  private readonly create: () => Item;
  private readonly reset: ((item: Item) => void) | undefined;
  private readonly registration: Registration;

  constructor(memory: FrameMemory, options: FrameObjectsOptions<Item>) {
    super('FrameObjects', options?.name ?? 'scratch', options?.capacity ?? 4096);
    requireKnownOptions(this.label, options, ['create', 'reset', 'capacity', 'arena', 'name']);
    requireCount(this.label, 'capacity', this.capacity);
    this.registration = new Registration(this.label, memory);
    if (typeof options.create !== 'function') throw new TypeError(`${this.label} needs a create function.`);
    this.create = options.create;
    this.reset = options.reset;
    this.registration.begin([this], options.arena, () => {
      this.sweep();
      this.items.length = 0;
    });
  }

  get used(): number {
    return this.taken;
  }

  /** An object that is yours until `endTick()`. Throws `OutOfMemoryError` when `capacity` are out. */
  take(): Item {
    if (this.taken === 0) this.registration.renew();
    if (this.taken === this.items.length) this.addItem();
    const item = this.items[this.taken++];
    this.reset?.(item);
    return item;
  }

  /** Lets go of the objects. `take()` then throws `LifetimeError`. */
  dispose(): void {
    this.registration.end();
  }

  /** @internal */
  sweep(): void {
    this.notePeak(this.taken);
    this.taken = 0;
  }

  private addItem(): void {
    if (this.taken < this.capacity) {
      const item = this.create();
      if (Object(item) !== item || item === this.items[this.items.length - 1]) {
        throw new TypeError(`${this.label}: create() must return a new object on each call.`);
      }
      this.items.push(item);
      return;
    }
    this.refusals++;
    throw new OutOfMemoryError(
      `${this.label} has all ${this.capacity} objects out. Raise its capacity, and check that endTick() is called.`,
    );
  }
}
