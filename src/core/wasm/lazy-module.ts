import { type Signature, type WasmFunction, writeModule } from './module.js';

/**
 * A module that is written and compiled at its first use, and instantiated once for each memory. Its methods are left out
 * of the published types, which would otherwise need the DOM's.
 */
export class LazyModule<Exports> {
  /** `null` once the engine has refused it. */
  private compiled: WebAssembly.Module | null | undefined = undefined;
  /** Weak, so that a dead level's memory can be collected. */
  private readonly instances = new WeakMap<WebAssembly.Memory, Exports>();

  constructor(
    private readonly functions: () => Record<string, WasmFunction>,
    private readonly imports: Signature[] = [],
  ) {}

  /** @internal The module's functions over `memory`, or `undefined` where the caller must do the work in JavaScript. */
  exportsFor(memory: WebAssembly.Memory | undefined): Exports | undefined {
    const exports = memory && (this.instances.get(memory) ?? this.instantiate(memory, []));
    if (exports) this.instances.set(memory, exports);
    return exports;
  }

  /** @internal Like `exportsFor`, but always a new instance. */
  instantiate(memory: WebAssembly.Memory, imports: unknown[]): Exports | undefined {
    if (this.compiled === null) return undefined;
    const source = this.compiled ?? writeModule(this.functions(), this.imports);
    try {
      this.compiled = source instanceof Uint8Array ? new WebAssembly.Module(source) : source;
      const env = { ...imports, memory } as unknown as WebAssembly.ModuleImports;
      return new WebAssembly.Instance(this.compiled, { env }).exports as Exports;
    } catch {
      // The page's policy forbids WebAssembly, the engine has no SIMD, or it is Chromium before 115, whose main thread
      // compiles no more than 4 kB at once.
      this.compiled = null;
      return undefined;
    }
  }
}
