import type { Arena } from '../arena/arena.js';
import { beginLifetime, register, requireLasting } from '../arena/claim.js';
import { attempt, type Failures, LifetimeError, OutOfMemoryError, requireCount, throwFailures } from '../errors.js';
import { Gauge } from '../gauge.js';
import { requireKnownOptions } from '../options.js';

export interface ObjectPoolOptions<Item extends object> {
  name?: string;
  /** The most objects that the pool will make. */
  capacity: number;
  create: () => Item;
  /** Runs on each release. */
  reset?: (item: Item) => void;
  /** Runs once on every object when the pool ends. Without it, the objects that are still out are reset. */
  dispose?: (item: Item) => void;
  /** How many objects to make at once. */
  prewarm?: number;
  /** Ends the pool with this arena's memory, usually `memory.level`, and shows it in the HUD. */
  arena?: Arena;
}

/** Reuses objects of your own class. It makes no garbage beyond the objects themselves. */
export class ObjectPool<Item extends object> extends Gauge {
  private readonly items: Item[] = [];
  private readonly isOut: boolean[] = [];
  private readonly indexOf = new Map<Item, number>();
  /** A stack of indices. It never shrinks, so that refilling it makes no garbage. */
  private readonly idle: number[] = [];
  private idleCount = 0;
  private ended = false;
  private readonly hooks: Pick<ObjectPoolOptions<Item>, 'create' | 'reset' | 'dispose'>;

  constructor(options: ObjectPoolOptions<Item>) {
    super('ObjectPool', options?.name ?? 'objects', options?.capacity);
    requireKnownOptions(this.label, options, ['capacity', 'create', 'reset', 'dispose', 'prewarm', 'arena', 'name']);
    const { capacity, prewarm = 0, arena, create, reset, dispose } = options;
    requireCount(this.label, 'capacity', capacity);
    requireCount(this.label, 'prewarm', prewarm, capacity);
    if (typeof create !== 'function') throw new TypeError(`${this.label} needs a create function.`);
    if (arena) requireLasting(arena, this.label);
    this.hooks = { create, reset, dispose };
    try {
      this.prewarm(prewarm);
    } catch (error) {
      this.dispose();
      throw error;
    }
    if (!arena) return;
    const lifetime = beginLifetime(arena, this.label);
    lifetime.onEnd(() => this.dispose());
    register(arena, this, lifetime);
  }

  /** Objects that are out. */
  get used(): number {
    return this.items.length - this.idleCount;
  }

  /** Objects that exist, out or idle. */
  get size(): number {
    return this.items.length;
  }

  /** Makes objects until `count` exist. */
  prewarm(count: number): void {
    this.requireLive();
    requireCount(this.label, 'prewarm', count, this.capacity);
    while (this.items.length < count) this.createIdle();
  }

  /** An idle object, or a new one. Throws `OutOfMemoryError` when all `capacity` are out. */
  acquire(): Item {
    const item = this.tryAcquire();
    if (item) return item;
    throw new OutOfMemoryError(
      `${this.label} has all ${this.capacity} objects out. Raise its capacity, or call tryAcquire() to skip this one.`,
    );
  }

  /** An object, or `undefined` when all `capacity` are out. */
  tryAcquire(): Item | undefined {
    if (this.idleCount === 0) {
      this.requireLive();
      if (this.items.length >= this.capacity) {
        this.refusals++;
        return undefined;
      }
      this.createIdle();
    }
    const index = this.idle[--this.idleCount];
    this.isOut[index] = true;
    return this.items[index];
  }

  /** Resets an object and takes it back. A double release is a `LifetimeError`, and a foreign object a `RangeError`. */
  release(item: Item): void {
    const index = this.indexOf.get(item);
    if (index === undefined) {
      this.requireLive();
      throw new RangeError(`${this.label} did not make this object. Release it to the pool that it came from.`);
    }
    // A hook is releasing the objects that its own object holds. The pool's end gives each of them its hook.
    if (this.ended) return;
    if (!this.isOut[index]) throw new LifetimeError(`${this.label} already has this object back. Release it once.`);
    // Cleared first, so that a hook that releases the object again is caught.
    this.isOut[index] = false;
    try {
      this.hooks.reset?.(item);
    } catch (error) {
      this.isOut[index] = true;
      throw error;
    }
    if (this.ended) return;
    this.notePeak(this.used);
    this.idle[this.idleCount++] = index;
  }

  /** Ends the pool; its calls then throw `LifetimeError`. Every object gets its hook, even if one throws. */
  dispose(): void {
    const { reset, dispose } = this.hooks;
    const hook = dispose ?? reset;
    this.notePeak(this.used);
    const due = this.items.splice(0).filter((_, index) => dispose || this.isOut[index]);
    this.ended = true;
    this.idleCount = 0;
    let failures: Failures;
    if (hook) for (const item of due) failures = attempt(failures, hook, item);
    this.indexOf.clear();
    throwFailures(failures);
  }

  private createIdle(): void {
    const item = this.hooks.create();
    if (Object(item) !== item || this.indexOf.has(item)) {
      throw new TypeError(`${this.label}: create() must return a new object on each call.`);
    }
    const index = this.items.push(item) - 1;
    this.indexOf.set(item, index);
    this.isOut.push(false);
    this.idle.push(index);
    this.idle[this.idleCount++] = index;
  }

  private requireLive(): void {
    if (this.ended) throw new LifetimeError(`${this.label} was disposed, or died with its arena. Make a new one.`);
  }
}
