import { OutOfMemoryError, requireCount } from '../errors.js';
import type { FrameMemory } from '../frame-memory.js';
import { Gauge } from '../gauge.js';

export interface FrameObjectsOptions<Item extends object> {
  name?: string;
  /** The most objects that may be out at once. 4,096 by default. */
  capacity?: number;
  create: () => Item;
  /** Runs on each object as it is handed out. Without it, an object keeps its values from an earlier tick. */
  reset?: (item: Item) => void;
}

/** Scratch objects of your own class, all taken back at `endTick()`. Make it once: it lives as long as the memory. */
export class FrameObjects<Item extends object> extends Gauge {
  private readonly items: Item[] = [];
  private taken = 0;
  private readonly create: () => Item;
  private readonly reset: ((item: Item) => void) | undefined;

  constructor(memory: FrameMemory, { name = 'scratch', capacity = 4096, create, reset }: FrameObjectsOptions<Item>) {
    super('FrameObjects', name, capacity);
    requireCount(this.label, 'capacity', capacity);
    if (!memory?.addResident) throw new TypeError(`${this.label} needs a FrameMemory as its first argument.`);
    if (typeof create !== 'function') throw new TypeError(`${this.label} needs a create function.`);
    this.create = create;
    this.reset = reset;
    memory.addResident(this);
  }

  get used(): number {
    return this.taken;
  }

  /** An object that is yours until `endTick()`. Throws `OutOfMemoryError` when `capacity` are out. */
  take(): Item {
    if (this.taken === this.items.length) this.addItem();
    const item = this.items[this.taken++];
    this.reset?.(item);
    return item;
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
