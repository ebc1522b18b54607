import { MemPool } from '@thi.ng/malloc';
import { Arena, BlockPool, FrameMemory, List, ObjectPool, TextBuilder } from 'framemem';
import type { Run } from '../harness/workload.js';

const OPERATIONS = 10_000;
const LIVE = 1000;
const BLOCK_BYTES = 64;

/** Visits the live slots in a scattered order. */
const slotOf = (operation: number): number => (operation * 617) % LIVE;

function churnBlocks(i32: Int32Array, alloc: () => number, free: (offset: number) => void): Run {
  const live = Int32Array.from({ length: LIVE }, alloc);
  return {
    tick() {
      for (let operation = 0; operation < LIVE; operation++) {
        const slot = slotOf(operation);
        free(live[slot]);
        live[slot] = alloc();
        i32[live[slot] >> 2] += operation;
      }
    },
    checksum: () => live.reduce((sum, offset) => sum + i32[offset >> 2], 0),
  };
}

export function blockPool(): Run {
  const arena = new Arena({ bytes: 1 << 20 });
  const pool = new BlockPool(arena, { blockBytes: BLOCK_BYTES, capacity: LIVE });
  return churnBlocks(
    arena.i32,
    () => pool.alloc(),
    (offset) => pool.free(offset),
  );
}

/** Links in the free blocks, and no check of any kind. */
export function freeList(): Run {
  const words = BLOCK_BYTES / 4;
  const i32 = new Int32Array(LIVE * words);
  let firstFree = 0;
  for (let block = 0; block < LIVE; block++) i32[block * words] = (block + 1) * words;
  return churnBlocks(
    i32,
    () => {
      const start = firstFree;
      firstFree = i32[start];
      for (let word = 0; word < words; word++) i32[start + word] = 0;
      return start << 2;
    },
    (offset) => {
      i32[offset >> 2] = firstFree;
      firstFree = offset >> 2;
    },
  );
}

export function mallocBlocks(): Run {
  // Blocks of one size need no merging or splitting, and these cost time.
  const pool = new MemPool({ size: 1 << 20, compact: false, split: false });
  return churnBlocks(
    new Int32Array(pool.buf),
    () => pool.calloc(BLOCK_BYTES),
    (offset) => pool.free(offset),
  );
}

class Bullet {
  damage = 0;

  reset(): void {
    this.damage = 0;
  }
}

function churnObjects(acquire: () => Bullet, release: (bullet: Bullet) => void): Run {
  const live = Array.from({ length: LIVE }, acquire);
  return {
    tick() {
      for (let operation = 0; operation < OPERATIONS; operation++) {
        const slot = slotOf(operation);
        release(live[slot]);
        live[slot] = acquire();
        live[slot].damage += operation;
      }
    },
    checksum: () => live.reduce((sum, bullet) => sum + bullet.damage, 0),
  };
}

export function objectPool(): Run {
  const pool = new ObjectPool({ capacity: LIVE, create: () => new Bullet(), reset: (bullet) => bullet.reset() });
  return churnObjects(
    () => pool.acquire(),
    (bullet) => pool.release(bullet),
  );
}

export async function pixiPool(): Promise<Run> {
  // Pixi reads this when it loads, and Node 20 has none.
  globalThis.navigator ??= { userAgent: '' } as Navigator;
  const pool = new (await import('pixi.js')).Pool(Bullet);
  return churnObjects(
    () => pool.get(),
    (bullet) => pool.return(bullet),
  );
}

const scrambled = (index: number): number => (index * 7919) % OPERATIONS;
const isLow = (value: number): boolean => value < OPERATIONS / 10;

export function list(): Run {
  const memory = new FrameMemory({ frameBytes: 1 << 20, levelBytes: 0 });
  const values = new List(Int32Array, memory.frame);
  let total = 0;
  return {
    tick() {
      for (let index = 0; index < OPERATIONS; index++) values.push(scrambled(index));
      values.retain(isLow);
      values.sort();
      total += values.length + values.get(100);
      memory.endTick();
    },
    checksum: () => total,
  };
}

export function arrays(): Run {
  const ascending = (a: number, b: number): number => a - b;
  let total = 0;
  return {
    tick() {
      const values: number[] = [];
      for (let index = 0; index < OPERATIONS; index++) values.push(scrambled(index));
      const low = values.filter(isLow).sort(ascending);
      total += low.length + low[100];
    },
    checksum: () => total,
  };
}

/** Like a label's setter, it compares each line with the one shown. */
function showLines(format: (score: number) => string): Run {
  let shown = '';
  let changes = 0;
  return {
    tick() {
      for (let line = 0; line < 1000; line++) {
        const text = format((line / 60) | 0);
        if (text !== shown) changes++;
        shown = text;
      }
    },
    checksum: () => changes + shown.length,
  };
}

export function textBuilder(): Run {
  const builder = new TextBuilder();
  return showLines((score) =>
    builder
      .clear()
      .text('Score ')
      .int(score * 125)
      .text('  x')
      .fixed(score / 8, 2)
      .toString(),
  );
}

export function templateStrings(): Run {
  let lastScore = -1;
  let line = '';
  return showLines((score) => {
    if (score !== lastScore) line = `Score ${score * 125}  x${(score / 8).toFixed(2)}`;
    lastScore = score;
    return line;
  });
}
