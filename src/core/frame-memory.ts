import { Arena, check } from './arena/arena.js';
import { type CheckOptions, MAX_ARENA_BYTES, spanBytes } from './arena/options.js';
import { flip, TwoTickArena } from './arena/two-tick-arena.js';
import { attempt, type Failures, requireCount, throwFailures } from './errors.js';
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
  /** Data that lives through the next tick. It has no room, and costs nothing, unless `twoTickBytes` is given. */
  readonly twoTick: Arena;
  /** How many ticks have ended. */
  ticks = 0;
  /** @internal */
  readonly wasm: WebAssembly.Memory | undefined;
  /** @internal Compiled on first use; `null` if that is not possible. */
  kernels?: SimdKernels | null;
  /** Replaced and never edited, so that a sweep may add or remove residents. */
  #residents: readonly Resident[] = [];

  constructor({ frameBytes, levelBytes, persistentBytes = 0, twoTickBytes = 0, checked, tracker }: FrameMemoryOptions) {
    const sizes = { frame: frameBytes, level: levelBytes, persistent: persistentBytes, twoTick: twoTickBytes };
    let end = RESERVED_BYTES;
    const regions = Object.entries(sizes).map(([name, size]) => {
      requireCount('FrameMemory', `${name}Bytes`, size, MAX_ARENA_BYTES);
      const bytes = name === 'twoTick' ? 2 * alignUp(size, MAX_ALIGN) : size;
      const byteOffset = end;
      end += alignUp(spanBytes(bytes, checked), MAX_ALIGN);
      return { name, bytes, byteOffset, checked, tracker };
    });
    this.wasm = createWasmMemory(end);
    const buffer = this.wasm?.buffer ?? new ArrayBuffer(end);

    [this.frame, this.level, this.persistent, this.twoTick] = regions.map((region) => {
      const arena = new (region.name === 'twoTick' ? TwoTickArena : Arena)({ ...region, buffer, memory: this });
      if (region.bytes > 0) this.addResident(arena);
      return arena;
    });
    this.frame.shortLived = this.twoTick.shortLived = true;
  }

  /** Every arena and live pool. It is a new array whenever one comes or goes, and the same one otherwise. */
  get gauges(): readonly Gauge[] {
    return this.#residents;
  }

  /**
   * Sweeps every pool and resets the frame arena, which invalidates rows and scratch. Makes no garbage.
   * Errors from destructors, observers and checked mode are thrown once all of that is done.
   */
  endTick(): void {
    const residents = this.#residents;
    let failures: Failures;
    for (let index = 0; index < residents.length; index++) {
      const resident = residents[index];
      if (residents === this.#residents || this.#residents.includes(resident)) {
        failures = attempt(failures, sweep, resident);
      }
    }
    failures = attempt(failures, reset, this.frame);
    if (this.twoTick.capacity > 0) failures = attempt(failures, flip, this.twoTick as TwoTickArena);
    if (this.frame.checked) for (const resident of this.#residents) failures = attempt(failures, check, resident);
    this.ticks++;
    throwFailures(failures);
  }

  /** Runs the level's destructors and resets the level arena. Its pools and worlds die. */
  unloadLevel(): void {
    this.level.reset();
  }

  /** @internal Returns the call that removes it again. */
  addResident(resident: Resident): () => void {
    this.#residents = [...this.#residents, resident];
    return () => {
      this.#residents = this.#residents.filter((other) => other !== resident);
    };
  }
}
