import { call, doWhile, drop, i32, LazyModule, type Signature, type WasmFunction } from '../wasm/index.js';
import type { LoopExports } from './backends/simd/backend.js';
import { rangeLoop } from './backends/simd/range-writer.js';
import { searchLoop } from './backends/simd/search-writer.js';
import { HOST, needsHost } from './backends/simd/step-writer.js';
import { isLoop } from './program/graph.js';
import { mapResults, type Program } from './program/program.js';

/** A game that builds new formulas without end must not fill the heap. */
const MAX_CACHED = 512;

const HOST_CALL: Signature = { parameters: 2, returns: 'i32' };
/** `SortedRowsKernels.around` */
const AROUND: Signature = { parameters: ['v128', 'v128', 'v128', 'v128', 'i32', 'i32'], returns: 'i32' };

/** V8 makes garbage in an instance's first 1,000 calls of an import, so they are spent at once, on no lanes. */
const WARM_UP: WasmFunction = {
  parameters: 0,
  body(declare) {
    const calls = declare('i32');
    return doWhile(drop(call(HOST, 0, 0)), i32.lt_s(calls.tee(i32.add(calls, 1)), 1024));
  },
};

/** The least recently used comes first. */
const cache = /* @__PURE__ */ new Map<string, LazyModule<LoopExports>>();

/** A program's WebAssembly, which is compiled once for all levels. */
export function moduleFor(program: Program): LazyModule<LoopExports> {
  const steps = program.steps.map(({ kind, detail, operands }) => `${kind} ${detail} ${operands.map(({ id }) => id)}`);
  const key = JSON.stringify({ ...mapResults(program, ({ id }) => id), steps });
  const loop = program.steps.some(isLoop) ? searchLoop : rangeLoop;
  const imports = [HOST_CALL, ...(program.grids ?? []).map(() => AROUND)];
  const callsHost = program.steps.some((step) => needsHost(step, program));
  const module =
    cache.get(key) ?? new LazyModule(() => ({ run: loop(program), ...(callsHost && { warmUp: WARM_UP }) }), imports);
  cache.delete(key);
  cache.set(key, module);
  if (cache.size > MAX_CACHED) cache.delete(cache.keys().next().value as string);
  return module;
}
