import type { FrameMemory } from '../frame-memory.js';
import { MODULE_BASE64 } from './module-bytes.js';
import type { KernelName } from './twins.js';

type SimdKernel = (rows: number, scratch: number, flags: number, list: number, a: number, b: number) => number;

export interface SimdKernels {
  readonly exports: Record<KernelName, SimdKernel>;
  readonly operands: Float32Array;
}

let compiled: WebAssembly.Module | null | undefined;

function compile(): WebAssembly.Module | null {
  try {
    return new WebAssembly.Module(Uint8Array.from(atob(MODULE_BASE64), (char) => char.charCodeAt(0)));
  } catch {
    // The page's policy forbids WebAssembly, or the engine has no SIMD.
    return null;
  }
}

function instantiate(memory: WebAssembly.Memory): SimdKernels | null {
  if (compiled === undefined) compiled = compile();
  if (!compiled) return null;
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  return { exports: exports as SimdKernels['exports'], operands: new Float32Array(memory.buffer, 0, 4) };
}

/** @internal The kernels over this memory, or `null` where the twins must run. */
export function simdKernels(memory: FrameMemory | undefined): SimdKernels | null {
  if (!memory?.wasm) return null;
  if (memory.kernels === undefined) memory.kernels = instantiate(memory.wasm);
  return memory.kernels;
}
