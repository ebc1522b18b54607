/** One of the modules that assembly/grid compiles to. It is compiled at its first use, and instantiated for each grid. */
export class KernelModule {
  /** `null` once the engine has refused it. */
  private compiled: WebAssembly.Module | null | undefined = undefined;

  constructor(private readonly base64: string) {}

  /** @internal `undefined` where the caller must do the work in JavaScript. */
  instantiate(imports: WebAssembly.Imports): WebAssembly.Exports | undefined {
    if (this.compiled === undefined) this.compiled = this.compile();
    return this.compiled ? new WebAssembly.Instance(this.compiled, imports).exports : undefined;
  }

  private compile(): WebAssembly.Module | null {
    const bytes = Uint8Array.from(atob(this.base64), (character) => character.charCodeAt(0));
    try {
      return new WebAssembly.Module(bytes);
    } catch {
      // The page's policy forbids WebAssembly, the engine has no SIMD, or it is Chromium before 115, whose main thread
      // compiles no more than 4 kB at once.
      return null;
    }
  }
}
