import type { Arena } from '../arena/arena.js';
import { doWhile, i32, i32x4, LazyModule, v128, type WasmFunction } from '../wasm/index.js';
import type { Tape } from './tape.js';

// The hash is part of the byte format: docs/snapshot-format.md defines it.

/** Words go to the lanes in turn. So many run side by side that no multiplication waits for another. */
const LANES = 16;
const LANE_BYTES = 4 * LANES;
const MULTIPLIER = 0x9e3779b1 | 0;
const SHIFT = 15;

/** Fewer words than this are not worth a copy into SIMD's memory. More than a chunk would leave the fastest cache. */
const MIN_SIMD_WORDS = 256;
const CHUNK_WORDS = 4096;

const mix = (value: number): number => Math.imul(value ^ (value >>> SHIFT), MULTIPLIER);

/** Mixes the words up to an address into the lanes, which lie before them, at address 0. */
const mixWords: WasmFunction = {
  parameters: 1,
  body(declare, end) {
    const [at, multiplier] = [declare('i32'), declare('v128')];
    const vectors = [0, 16, 32, 48].map((offset) => ({ offset, lanes: declare('v128') }));
    const step = vectors.map(({ offset, lanes }) => [
      lanes.set(v128.xor(lanes, v128.load(at, offset))),
      lanes.set(i32x4.mul(v128.xor(lanes, i32x4.shr_u(lanes, SHIFT)), multiplier)),
    ]);
    return [
      multiplier.set(i32x4.splat(MULTIPLIER)),
      vectors.map(({ offset, lanes }) => lanes.set(v128.load(offset))),
      at.set(LANE_BYTES),
      doWhile(step, i32.lt_u(at.tee(i32.add(at, LANE_BYTES)), end)),
      vectors.map(({ offset, lanes }) => v128.store(offset, lanes)),
    ];
  },
};

const simdModule = /* @__PURE__ */ new LazyModule<{ mixWords(end: number): void }>(() => ({ mixWords }));

/** The lanes at the start of each memory's workspace. Weak, so that a dead level's memory can be collected. */
const lanesByMemory = /* @__PURE__ */ new WeakMap<WebAssembly.Memory, Int32Array>();

/** A sum of 32-bit hashes. It is kept in arrays, because Chromium boxes an integer from 2^30 up that passes a call. */
export class Hasher {
  readonly total = new Int32Array(1);
  private readonly ownLanes = new Int32Array(LANES);

  /** It works in the arena's WebAssembly memory, since small devices have room for only three. */
  constructor(private readonly arena: Arena) {}

  start(): void {
    this.total[0] = 0;
  }

  /** Adds the hash of the tape's words `from..to`. `seed` is below 2^30. */
  add(tape: Tape, from: number, to: number, seed: number): void {
    const { wasm } = this.arena.internals;
    const { words } = tape;
    if (wasm && !lanesByMemory.has(wasm)) lanesByMemory.set(wasm, new Int32Array(wasm.buffer, 0, LANES));
    const lanes = (wasm && lanesByMemory.get(wasm)) ?? this.ownLanes;
    for (let lane = 0; lane < LANES; lane++) lanes[lane] = lane === 0 ? seed : lane;
    const simd = to - from >= MIN_SIMD_WORDS ? simdModule.exportsFor(wasm) : undefined;
    let at = from;
    while (simd && to - at >= LANES) {
      const count = Math.min(CHUNK_WORDS, (to - at) & -LANES);
      tape.copyOut(4 * at, lanes.buffer, LANE_BYTES, 4 * count);
      simd.mixWords(LANE_BYTES + 4 * count);
      at += count;
    }
    for (let lane = 0; at < to; at++, lane = (lane + 1) & (LANES - 1)) lanes[lane] = mix(lanes[lane] ^ words[at]);
    let hash = 0;
    for (let lane = 0; lane < LANES; lane++) hash = mix(mix(hash) ^ lanes[lane]);
    this.total[0] += hash ^ (hash >>> SHIFT);
  }
}
