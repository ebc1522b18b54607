import { MemPool } from '@thi.ng/malloc';
import { Arena, FrameMemory } from 'framemem';
import typedArrayPool from 'typedarray-pool';
import type { Run } from '../harness/workload.js';

// Every contender takes zeroed memory, adds to its first float, and keeps a reference to it until the frame ends.

const PER_TICK = 10_000;

const frameMemory = (bytes: number): FrameMemory => new FrameMemory({ frameBytes: PER_TICK * bytes, levelBytes: 0 });
const memPool = (bytes: number): MemPool => new MemPool({ size: PER_TICK * (bytes + 32) });
const emptyViews = (): Float32Array[] => new Array(PER_TICK).fill(new Float32Array(0));

const sumOfViews = (views: Float32Array[]): number => views.reduce((sum, view) => sum + view[0] + view[1], 0);
const sumAt = (f32: Float32Array, kept: Int32Array): number => kept.reduce((sum, at) => sum + f32[at] + f32[at + 1], 0);

export function arenaOffsets(bytes: number): Run {
  const memory = frameMemory(bytes);
  const { frame } = memory;
  const { f32 } = frame;
  const kept = new Int32Array(PER_TICK);
  const length = bytes / 4;
  return {
    tick() {
      memory.endTick();
      for (let index = 0; index < PER_TICK; index++) {
        const at = frame.allocF32(length);
        f32[at] += index;
        kept[index] = at;
      }
    },
    checksum: () => sumAt(f32, kept),
  };
}

export function arenaViews(bytes: number): Run {
  const memory = frameMemory(bytes);
  const { frame } = memory;
  const kept = emptyViews();
  const length = bytes / 4;
  return {
    tick() {
      memory.endTick();
      for (let index = 0; index < PER_TICK; index++) {
        const view = frame.array(Float32Array, length);
        view[0] += index;
        kept[index] = view;
      }
    },
    checksum: () => sumOfViews(kept),
  };
}

export function newArrays(bytes: number): Run {
  const kept = emptyViews();
  const length = bytes / 4;
  return {
    tick() {
      for (let index = 0; index < PER_TICK; index++) {
        const view = new Float32Array(length);
        view[0] += index;
        kept[index] = view;
      }
    },
    checksum: () => sumOfViews(kept),
  };
}

export function mallocOffsets(bytes: number): Run {
  const pool = memPool(bytes);
  const f32 = new Float32Array(pool.buf);
  const kept = new Int32Array(PER_TICK);
  return {
    tick() {
      pool.freeAll();
      for (let index = 0; index < PER_TICK; index++) {
        const at = pool.calloc(bytes) >> 2;
        f32[at] += index;
        kept[index] = at;
      }
    },
    checksum: () => sumAt(f32, kept),
  };
}

export function mallocViews(bytes: number): Run {
  const pool = memPool(bytes);
  const kept = emptyViews();
  const length = bytes / 4;
  return {
    tick() {
      pool.freeAll();
      for (let index = 0; index < PER_TICK; index++) {
        const view = pool.callocAs('f32', length) as Float32Array;
        view[0] += index;
        kept[index] = view;
      }
    },
    checksum: () => sumOfViews(kept),
  };
}

export function pooledViews(bytes: number): Run {
  const length = bytes / 4;
  const kept = emptyViews().map(() => typedArrayPool.mallocFloat32(length));
  return {
    tick() {
      for (let index = 0; index < PER_TICK; index++) typedArrayPool.freeFloat32(kept[index]);
      for (let index = 0; index < PER_TICK; index++) {
        const view = typedArrayPool.mallocFloat32(length).fill(0);
        view[0] += index;
        kept[index] = view;
      }
    },
    checksum: () => sumOfViews(kept),
  };
}

/** One `fill` of as many bytes, with no allocator and no writes. */
export function zeroing(bytes: number): Run {
  const memory = new Uint8Array(PER_TICK * bytes).fill(1);
  return { tick: () => void memory.fill(0), checksum: () => memory[0] };
}

export function resets(usedBytes: number): Run {
  const arena = new Arena({ bytes: 100_000_000 });
  arena.array(Uint8Array, usedBytes).fill(1);
  return {
    tick() {
      for (let index = 0; index < PER_TICK; index++) {
        arena.reset();
        arena.allocUnzeroed(usedBytes);
      }
    },
    checksum: () => arena.used / usedBytes,
  };
}

export function arenaVectors(): Run {
  const memory = frameMemory(16);
  const { frame } = memory;
  const { f64 } = frame;
  const total = new Float64Array(1);
  return {
    tick() {
      for (let index = 0; index < PER_TICK; index++) {
        const at = frame.allocF64(2);
        f64[at] = index / 2;
        f64[at + 1] = index / 4;
        total[0] += f64[at] * f64[at + 1];
      }
      memory.endTick();
    },
    checksum: () => total[0],
  };
}

export function literalVectors(): Run {
  const total = new Float64Array(1);
  return {
    tick() {
      for (let index = 0; index < PER_TICK; index++) {
        const vector = { x: index / 2, y: index / 4 };
        total[0] += vector.x * vector.y;
      }
    },
    checksum: () => total[0],
  };
}
