/** A function's name and script, where it begins, and where it is now. Lines and columns count from 1. */
export type ProbeFrame = [
  name: string,
  scriptHash: string,
  line: number,
  column: number,
  atLine: number,
  atColumn: number,
];

export interface BufferProbe {
  /** Returns false, so that a breakpoint with this as its condition never pauses. */
  count(bytes: unknown): false;
  /** Returns the bytes since the last call by stack, innermost function first. */
  take(): { nowMs: number; stacks: [stack: string, bytes: number][] };
  /** Puts back what it wrapped, so that a later pass does not sample the probe. */
  remove(): void;
}

/** Runs in the page, after heap bytes have been counted, so it must refer to nothing outside itself. */
export function createBufferProbe(): BufferProbe {
  const totals = new Map<string, number>();
  const describe = (_: Error, sites: NodeJS.CallSite[]): string =>
    JSON.stringify(
      sites.map((site) => [
        site.getFunctionName() ?? '',
        site.getScriptHash(),
        site.getEnclosingLineNumber(),
        site.getEnclosingColumnNumber(),
        site.getLineNumber(),
        site.getColumnNumber(),
      ]),
    );
  const count = (bytes: unknown): false => {
    const { prepareStackTrace, stackTraceLimit } = Error;
    Object.assign(Error, { prepareStackTrace: describe, stackTraceLimit: 16 });
    const stack = String(new Error().stack);
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
    if (typeof bytes === 'number' && bytes > 0) totals.set(stack, bytes + (totals.get(stack) ?? 0));
    return false;
  };

  // The browser makes these buffers without ArrayBuffer's constructor.
  const makers = [
    [TextEncoder, 'encode'],
    [CanvasRenderingContext2D, 'getImageData'],
    [CanvasRenderingContext2D, 'createImageData'],
    [OffscreenCanvasRenderingContext2D, 'getImageData'],
    [OffscreenCanvasRenderingContext2D, 'createImageData'],
  ] as const;
  const wrapped = makers.map(([{ prototype }, name]) => {
    const original = Reflect.get(prototype, name);
    Reflect.set(prototype, name, function (this: unknown, ...args: unknown[]) {
      const result = original.apply(this, args);
      count((result.data ?? result).byteLength);
      return result;
    });
    return { prototype, name, original };
  });

  return {
    count,
    remove() {
      for (const { prototype, name, original } of wrapped) Reflect.set(prototype, name, original);
    },
    take() {
      const stacks = [...totals];
      totals.clear();
      return { nowMs: performance.now(), stacks };
    },
  };
}
