/** A place in a script as the browser runs it. Lines and columns count from 0. */
export interface Position {
  line: number;
  column: number;
}

/** A function, at the place where it begins. */
export interface ScriptFunction extends Position {
  scriptId: string;
  name: string;
}

/** Bytes or profiler ticks, and the stack that they belong to. */
export interface Weighted {
  /** Outermost first, without built-in functions. Empty for the browser's own work. */
  stack: ScriptFunction[];
  /** Where in the innermost function, if that is known. */
  site?: Position;
  /** The built-in function that the innermost one had called, such as "splice". */
  builtin?: string;
  /** For the heap sampler's bytes, the size that it reported for each of these objects. */
  size?: number;
  weight: number;
}

/** A frame as V8's profilers give it. */
export interface CallFrame {
  functionName: string;
  scriptId: string | number;
  lineNumber?: number;
  columnNumber?: number;
}

/** The stack with `frame` on top. A built-in function adds nothing, so that its caller answers for it. */
export function pushFrame(stack: ScriptFunction[], frame: CallFrame): ScriptFunction[] {
  const { functionName: name, lineNumber = 0, columnNumber = 0 } = frame;
  if (Number(frame.scriptId) === 0) return stack;
  const position = { line: Math.max(0, lineNumber), column: Math.max(0, columnNumber) };
  return [...stack, { scriptId: String(frame.scriptId), name, ...position }];
}

export const functionKey = ({ scriptId, line, column }: ScriptFunction): string => `${scriptId}:${line}:${column}/`;

export const stackKey = (stack: ScriptFunction[]): string => stack.map(functionKey).join('');

export const totalWeight = (items: { weight: number }[]): number => items.reduce((sum, { weight }) => sum + weight, 0);

export const scaled = <Item extends Weighted>(items: Item[], factor: number): Item[] =>
  items.map((item) => ({ ...item, weight: item.weight * factor }));

/** Adds up the items that have the same stack, site, built-in and size. */
export function tally(items: Iterable<Weighted>): Map<string, Weighted> {
  const totals = new Map<string, Weighted>();
  for (const item of items) {
    const key = `${stackKey(item.stack)}${item.site?.line}:${item.site?.column} ${item.builtin} ${item.size}`;
    totals.set(key, { ...item, weight: item.weight + (totals.get(key)?.weight ?? 0) });
  }
  return totals;
}
