import { Arena } from './arena/arena.js';
import { Level, type LevelOptions } from './arena/level.js';
import { LevelArena } from './arena/level-arena.js';
import type { CheckOptions } from './arena/options.js';
import { check, type Registered, Registry } from './arena/registry.js';
import { flip, TwoTickArena } from './arena/two-tick-arena.js';
import { attempt, type Failures, requireCount, throwFailures } from './errors.js';
import type { Gauge } from './gauge.js';
import { Inspectable } from './inspectable.js';
import { alignUp, MAX_ALIGN, MAX_ARENA_BYTES, scatter } from './numbers.js';
import { requireKnownOptions } from './options.js';

export interface FrameMemoryOptions extends CheckOptions {
  frameBytes: number;
  levelBytes: number;
  persistentBytes?: number;
  /** What one tick may allocate from `twoTick`. */
  twoTickBytes?: number;
}

const SIZES = ['frameBytes', 'levelBytes', 'persistentBytes', 'twoTickBytes'] as const;

const sweep = (allocator: Registered): void => allocator.sweep?.();
const reset = (arena: Arena): void => arena.reset();

/** A game's arenas, one for each lifetime. */
export class FrameMemory extends Inspectable {
  /** Scratch that `endTick()` frees. */
  readonly frame: Arena;
  /** Pools, worlds and level data, which `unloadLevel()` frees. Each level gets fresh memory. */
  readonly level: Arena;
  /** What outlives levels. */
  readonly persistent: Arena;
  /** Data that lives through the next tick. It has no room, and costs nothing, unless `twoTickBytes` is given. */
  readonly twoTick: Arena;
  /** How many ticks have ended. */
  ticks = 0;
  /** @internal */
  readonly registry = new Registry();
  private createdLevels = 0;

  constructor(options: FrameMemoryOptions) {
    super();
    requireKnownOptions('FrameMemory', options, [...SIZES, 'checked', 'tracker']);
    const { frameBytes, levelBytes, persistentBytes = 0, twoTickBytes = 0, checked, tracker } = options;
    const sizes = { frameBytes, levelBytes, persistentBytes, twoTickBytes };
    for (const size of SIZES) requireCount('FrameMemory', size, sizes[size], MAX_ARENA_BYTES);

    const { registry } = this;
    this.level = new LevelArena({ name: 'level', bytes: levelBytes, checked, tracker }, { registry });
    this.persistent = new Arena({ name: 'persistent', bytes: persistentBytes, checked, tracker }, { registry });
    this.frame = new Arena({ name: 'frame', bytes: frameBytes, checked, tracker }, {});
    this.twoTick = new TwoTickArena({ name: 'twoTick', bytes: 2 * alignUp(twoTickBytes, MAX_ALIGN), checked, tracker });
    for (const arena of [this.frame, this.level, this.persistent, this.twoTick])
      if (arena.capacity) registry.add(arena);
  }

  get [Symbol.toStringTag](): string {
    return 'FrameMemory';
  }

  /** Every arena and live pool. It is a new array whenever one comes or goes, and the same one otherwise. */
  get gauges(): readonly Gauge[] {
    return this.registry.list;
  }

  /**
   * Sweeps every pool and resets the frame arena, which invalidates rows and scratch. Makes no garbage.
   * Errors from destructors, observers and checked mode are thrown once all of that is done.
   */
  endTick(): void {
    const { registry } = this;
    const { list } = registry;
    let failures: Failures;
    for (let index = 0; index < list.length; index++) {
      const allocator = list[index];
      if (list === registry.list || registry.list.includes(allocator)) failures = attempt(failures, sweep, allocator);
    }
    failures = attempt(failures, reset, this.frame);
    if (this.twoTick.capacity > 0) failures = attempt(failures, flip, this.twoTick as TwoTickArena);
    if (this.frame.checked) {
      const remaining = registry.list;
      for (let index = 0; index < remaining.length; index++) {
        const allocator = remaining[index];
        // Those two have just checked themselves.
        if (allocator !== this.frame && allocator !== this.twoTick) failures = attempt(failures, check, allocator);
      }
    }
    for (let index = 0; index < list.length; index++) list[index].noteTickEnd?.();
    this.ticks++;
    throwFailures(failures);
  }

  /** Runs the level's destructors and gives the level arena fresh memory. Its pools and worlds die. */
  unloadLevel(): void {
    this.level.reset();
  }

  /** An arena like `level`, beside it, for a scene that comes and goes by itself. It lasts until its `dispose()`. */
  createLevel(options: LevelOptions): Level {
    requireKnownOptions('createLevel()', options, ['bytes', 'name']);
    const { registry, frame } = this;
    const { bytes, name = 'scene' } = options;
    const level = new Level({ name, bytes, checked: frame.checked, tracker: frame.tracker }, { registry });
    // A scene that starts again must not repeat its handles.
    level.internals.handleTables = scatter(++this.createdLevels) >>> 1;
    registry.add(level);
    return level;
  }

  protected summarize(): object {
    return {
      ticks: this.ticks,
      gauges: this.gauges.map(({ label, used, capacity }) => `${label}: ${used} of ${capacity}`),
    };
  }
}
