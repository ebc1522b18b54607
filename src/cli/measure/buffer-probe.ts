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
  take(): [stack: string, bytes: number][];
  /** Puts back what it wrapped, for a page that runs on. */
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

  // The browser makes these buffers without ArrayBuffer's constructor. A worker has only the offscreen canvas.
  const canvases = [globalThis.CanvasRenderingContext2D ?? [], OffscreenCanvasRenderingContext2D].flat();
  const makers = [
    [TextEncoder, 'encode'] as const,
    ...canvases.flatMap((canvas) => ['getImageData', 'createImageData'].map((name) => [canvas, name] as const)),
  ];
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
      return stacks;
    },
  };
}
