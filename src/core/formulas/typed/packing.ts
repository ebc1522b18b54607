// A function's tree as it lies in a bundle. As plain JSON it would be twice the size, and compress badly.

import type { Expression, Name, Place, Statement } from '../language/syntax.js';

/**
 * How an outside name may change.
 *
 * - `fixed`: a `const`.
 * - `steady`: an import or an enum's member, whose declaration the plugin cannot see. A number counts as a constant
 *   until it is seen to change.
 * - `changing`: any other.
 */
export type Stability = 'fixed' | 'steady' | 'changing';

/** A name or a path from outside the function, such as `WIDTH` or `scene.enemies`, and where it first appears. */
export interface Capture extends Name {
  readonly stability: Stability;
}

/** In the body, each capture is one name, dots and all. */
export interface FunctionTree {
  readonly parameters: readonly Name[];
  readonly body: Statement;
  readonly captures: readonly Capture[];
}

export interface PackedTree {
  /** JSON of the parameters and the body, in which a node is its kind and then its `FIELDS`. The default seed comes from it. */
  readonly code: string;
  /** The same for the captures. */
  readonly captures: string;
  /** For each node but a link, in order, how many lines and columns it lies after the one before. */
  readonly steps: readonly number[];
}

type Kind = Expression['kind'] | Statement['kind'] | 'link';

/** A `Name` and a `Capture` count as the kind "name". A function has `parameters` and `body`, or as a statement the other two. */
const FIELDS: Record<Kind, string[]> = {
  number: ['digits'],
  name: ['name', 'stability'],
  call: ['name', 'operands'],
  member: ['object', 'name'],
  element: ['array', 'index'],
  unary: ['operator', 'operand'],
  chain: ['first', 'links'],
  link: ['operator', 'operand'],
  choice: ['test', 'ifTrue', 'ifFalse'],
  function: ['parameters', 'body', 'name', 'value'],
  const: ['name', 'value'],
  let: ['name', 'value'],
  assign: ['targets', 'value', 'operator'],
  if: ['test', 'ifTrue', 'ifFalse'],
  for: ['name', 'search', 'body'],
  block: ['body'],
  return: ['value'],
  break: [],
  continue: [],
};

export function pack({ parameters, body, captures }: FunctionTree): PackedTree {
  const steps: number[] = [];
  let last: Place = { line: 0, column: 0 };
  function packed(value: unknown): unknown {
    if (typeof value !== 'object') return value;
    if (Array.isArray(value)) return value.map(packed);
    const { at, kind = at ? 'name' : 'link' } = value as { at?: Place; kind?: Kind };
    if (at) steps.push(at.line - last.line, at.column - last.column);
    last = at ?? last;
    const fields = FIELDS[kind].map((field) => packed(Object(value)[field]));
    while (fields.length > 0 && fields.at(-1) === undefined) fields.pop();
    return [kind, ...fields];
  }
  return { code: JSON.stringify(packed([parameters, body])), captures: JSON.stringify(packed(captures)), steps };
}

export function unpack({ code, captures, steps }: PackedTree, file: string): FunctionTree {
  let at: Place = { line: 0, column: 0 };
  let next = 0;
  function unpacked(value: unknown): unknown {
    if (!Array.isArray(value)) return value ?? undefined;
    const [kind, ...fields] = value;
    if (typeof kind !== 'string') return value.map(unpacked);
    if (kind !== 'link') at = { file, line: at.line + steps[next++], column: at.column + steps[next++] };
    const node: Record<string, unknown> = { kind, at };
    for (const [index, field] of fields.entries()) node[FIELDS[kind as Kind][index]] = unpacked(field);
    return node;
  }
  const [parameters, body] = unpacked(JSON.parse(code)) as [Name[], Statement];
  return { parameters, body, captures: unpacked(JSON.parse(captures)) as Capture[] };
}
