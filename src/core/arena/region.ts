/** The start of a WebAssembly memory belongs to no arena. SIMD code uses it for the length of one call. */
export const WORKSPACE_BYTES = 65536;

const WASM_PAGE_BYTES = 65536;

/** What follows an arena's bytes. A formula keeps its copies and lists there for one call, and touches only what it needs. */
const scratchBytes = (arenaBytes: number): number => (4 << 20) + Math.min(arenaBytes, 60 << 20);

/** The memory behind an arena. */
export interface Region {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** @internal Its type would make the published types need the DOM's. */
  readonly wasm?: WebAssembly.Memory;
}

export const plainRegion = (bytes: number): Region => ({ bytes: new Uint8Array(bytes) });

/** Memory that SIMD code can reach, where that is possible. It may read a little past the end. */
export function simdRegion(bytes: number): Region {
  if (bytes === 0) return plainRegion(0);
  const pages = Math.ceil((WORKSPACE_BYTES + bytes + scratchBytes(bytes)) / WASM_PAGE_BYTES);
  try {
    const wasm = new WebAssembly.Memory({ initial: pages, maximum: pages });
    return { bytes: new Uint8Array(wasm.buffer, WORKSPACE_BYTES, bytes), wasm };
  } catch {
    // WebAssembly is switched off, or the page holds too many memories. Formulas then run as JavaScript.
    return plainRegion(bytes);
  }
}
