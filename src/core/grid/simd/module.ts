/** One of the modules that assembly/grid compiles to. It is compiled at its first use, and instantiated for each grid. */
export class KernelModule {
  /** `null` once the engine has refused it. */
  private compiled: WebAssembly.Module | null | undefined = undefined;

  constructor(private readonly hex: string) {}

  /** @internal `undefined` where the caller must do the work in JavaScript. */
  instantiate(imports: WebAssembly.Imports): WebAssembly.Exports | undefined {
    if (this.compiled === undefined) this.compiled = this.compile();
    return this.compiled ? new WebAssembly.Instance(this.compiled, imports).exports : undefined;
  }

  private compile(): WebAssembly.Module | null {
    const length = this.hex.length / 2;
    // Four bytes at a time, which saves a millisecond.
    const hex = `${this.hex}000000`;
    const words = new DataView(new ArrayBuffer(length + 3));
    for (let at = 0; at < length; at += 4) words.setUint32(at, Number.parseInt(hex.slice(2 * at, 2 * at + 8), 16));
    try {
      return new WebAssembly.Module(words.buffer.slice(0, length));
    } catch {
      // The page's policy forbids WebAssembly, the engine has no SIMD, or it is Chromium before 115, whose main thread
      // compiles no more than 4 kB at once.
      return null;
    }
  }
}
