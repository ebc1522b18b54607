/** How far before its parameters a function's name is looked for. */
const REACH = 200;
const IDENTIFIER = /^[\p{ID_Continue}$#]+$/u;

/** Stack traces place a function at its first word, and profilers at its parameters. This gives the latter. */
export function parametersColumn(line: string, column: number): number {
  const head = /^(?:(?:static|async|get|set|function)\b\s*)*\*?\s*[\p{ID_Continue}$#]*\s*(?=\()/u;
  return column + (head.exec(line.slice(column, column + REACH))?.[0].length ?? 0);
}

/**
 * The column at which the built code gives a function its name, or -1. A source map has the original name there,
 * and not at the parameters, where the function is said to begin.
 */
export function nameColumn(line: string, parameters: number, name: string): number {
  if (!IDENTIFIER.test(name)) return -1;
  const word = `(?<![\\p{ID_Continue}$])${name.replaceAll('$', '\\$')}`;
  const from = Math.max(0, parameters - REACH);
  const before = line.slice(from, parameters);
  const near = before.search(new RegExp(`${word}\\s*(?:[=:]\\s*(?:async\\s*)?(?:function\\s*\\*?\\s*)?)?$`, 'u'));
  if (near >= 0) return from + near;
  if (!/constructor\s*$/.test(before) && !line.startsWith('class', parameters)) return -1;
  const className = new RegExp(`(?<=class\\s+)${word}(?![\\p{ID_Continue}$])|${word}(?=\\s*=\\s*class\\b)`, 'gu');
  const upToHere = line.slice(0, parameters + 'class '.length + name.length + 1);
  return [...upToHere.matchAll(className)].at(-1)?.index ?? -1;
}

/**
 * The name with which the original source declares the function at `column`, if it plainly does. A minifier moves a
 * function with one caller into that call, and then neither the build nor its map has a name for it.
 */
export function declaredName(line: string, column: number): string | undefined {
  const before = line.slice(Math.max(0, column - REACH), column);
  const match =
    /^(?:async\s+)?function\b[\s*]*([\p{ID_Continue}$]+)/u.exec(line.slice(column, column + REACH)) ??
    /\bfunction\b[\s*]*([\p{ID_Continue}$]+)\s*(?:<[^(]*>)?$/u.exec(before) ??
    /\b(?:const|let|var)\s+([\p{ID_Continue}$]+)\s*(?::[^=;,]*)?=\s*(?:async\s*)?$/u.exec(before);
  return match?.[1];
}

const DECLARATION =
  /^\s*(?:export\s+)?(?:default\s+)?(?:(?:async\s+)?function\b[\s*]*([\p{ID_Continue}$]+)|(?:const|let|var)\s+([\p{ID_Continue}$]+)[^=]*=\s*(?:async\s*)?(?:function\b|(?:\(.*?\)[^=]*|[\p{ID_Continue}$]+\s*)=>))/u;

/**
 * The named function around a place in the original source, judged by indentation and looked for below line `above`.
 * Lines count from 1.
 */
export function enclosingFunction(
  lines: string[],
  place: { line: number; column: number },
  above: number,
): { name: string; line: number } | undefined {
  let depth = Number.POSITIVE_INFINITY;
  for (let line = Math.min(place.line, lines.length); line > above && depth > 0; line--) {
    const text = lines[line - 1].slice(0, line === place.line ? Math.min(place.column, REACH) : REACH);
    const indent = lines[line - 1].search(/\S/);
    // A line that closes a long parameter list is as deep as its function's first.
    if (indent < 0 || indent >= depth || lines[line - 1][indent] === ')') continue;
    depth = indent;
    const match = DECLARATION.exec(text);
    if (match) return { name: match[1] ?? match[2], line };
  }
  return undefined;
}
