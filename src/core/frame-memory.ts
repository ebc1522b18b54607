import { Arena, check } from './arena/arena.js';
import { type CheckOptions, MAX_ARENA_BYTES, spanBytes } from './arena/options.js';
import { TwoTickArena } from './arena/two-tick-arena.js';
import { attempt, type Failures, OutOfMemoryError, requireCount, throwFailures } from './errors.js';
import type { Gauge, Resident } from './gauge.js';
import type { SimdKernels } from './kernels/simd.js';
import { alignUp, MAX_ALIGN } from './numbers.js';

export interface FrameMemoryOptions extends CheckOptions {
  frameBytes: number;
  levelBytes: number;
  persistentBytes?: number;
  /** What one tick may allocate from `twoTick`. */
  twoTickBytes?: number;
}

const WASM_PAGE_BYTES = 65536;
/** Kernels take their operands from the start of the memory. */
const RESERVED_BYTES = MAX_ALIGN;

const sweep = (resident: Resident): void => resident.sweep?.();
const reset = (arena: Arena): void => arena.reset();
const flip = (arena: TwoTickArena): void => arena.flip();

function createWasmMemory(bytes: number): WebAssembly.Memory | undefined {
  const pages = Math.ceil(bytes / WASM_PAGE_BYTES);
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch {
    // WebAssembly is switched off, or the page holds too many memories. Kernels then run as JavaScript.
    return undefined;
  }
}

/** A game's arenas, one for each lifetime, in one buffer that never moves. */
export class FrameMemory {
  /** Scratch that `endTick()` frees. */
  readonly frame: Arena;
  /** Pools, worlds and level data, which `unloadLevel()` frees. */
  readonly level: Arena;
  /** What outlives levels. */
  readonly persistent: Arena;
  /** How many ticks have ended. */
  ticks = 0;
  /** @internal */
  readonly wasm: WebAssembly.Memory | undefined;
  /** @internal Compiled on first use; `null` if that is not possible. */
  kernels: SimdKernels | null | undefined = undefined;
  /** Replaced and never edited, so that a sweep may add or remove residents. */
  private residents: readonly Resident[] = [];
  private readonly doubleBuffered: TwoTickArena | undefined;

  constructor({ frameBytes, levelBytes, persistentBytes = 0, twoTickBytes = 0, checked, tracker }: FrameMemoryOptions) {
    for (const [option, bytes] of Object.entries({ frameBytes, levelBytes, persistentBytes, twoTickBytes })) {
      requireCount('FrameMemory', option, bytes, MAX_ARENA_BYTES);
    }
    const sizes = [frameBytes, levelBytes, persistentBytes, 2 * alignUp(twoTickBytes, MAX_ALIGN)];
    const starts = [RESERVED_BYTES];
    for (const [index, bytes] of sizes.entries()) {
      starts.push(starts[index] + alignUp(spanBytes(bytes, checked), MAX_ALIGN));
    }
    this.wasm = createWasmMemory(starts[4]);
    const buffer = this.wasm?.buffer ?? new ArrayBuffer(starts[4]);

    const open = <Kind extends Arena>(kind: typeof Arena | typeof TwoTickArena, index: number, name: string): Kind => {
      const arena = new kind({ name, buffer, byteOffset: starts[index], bytes: sizes[index], checked, tracker });
      arena.memory = this;
      arena.dirtyTo = 0;
      arena.shortLived = name === 'frame' || name === 'twoTick';
      if (arena.capacity > 0) this.addResident(arena);
      return arena as Kind;
    };
    this.frame = open(Arena, 0, 'frame');
    this.level = open(Arena, 1, 'level');
    this.persistent = open(Arena, 2, 'persistent');
    this.doubleBuffered = twoTickBytes > 0 ? open<TwoTickArena>(TwoTickArena, 3, 'twoTick') : undefined;
  }

  /** Data that lives through the next tick. Throws unless `twoTickBytes` was given. */
  get twoTick(): Arena {
    if (!this.doubleBuffered) throw new OutOfMemoryError('FrameMemory has no twoTick arena. Set twoTickBytes.');
    return this.doubleBuffered;
  }

  /** Every arena and live pool. It is a new array whenever one comes or goes, and the same one otherwise. */
  get gauges(): readonly Gauge[] {
    return this.residents;
  }

  /**
   * Sweeps every pool and resets the frame arena, which invalidates rows and scratch. Makes no garbage.
   * Errors from destructors, observers and checked mode are thrown once all of that is done.
   */
  endTick(): void {
    const { residents, frame, doubleBuffered } = this;
    let failures: Failures;
    for (let index = 0; index < residents.length; index++) {
      const resident = residents[index];
      if (residents === this.residents || this.residents.includes(resident)) {
        failures = attempt(failures, sweep, resident);
      }
    }
    failures = attempt(failures, reset, frame);
    if (doubleBuffered) failures = attempt(failures, flip, doubleBuffered);
    if (frame.checked) for (const resident of this.residents) failures = attempt(failures, check, resident);
    this.ticks++;
    throwFailures(failures);
  }

  /** Runs the level's destructors and resets the level arena. Its pools and worlds die. */
  unloadLevel(): void {
    this.level.reset();
  }

  /** @internal */
  addResident(resident: Resident): void {
    this.residents = [...this.residents, resident];
  }

  /** @internal */
  removeResident(resident: Resident): void {
    this.residents = this.residents.filter((other) => other !== resident);
  }
}
